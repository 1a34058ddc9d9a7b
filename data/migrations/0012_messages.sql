-- The public messages that the bot keeps up to date: a table's, a tournament's, a server's panel.
CREATE TABLE kept_messages (
    name TEXT NOT NULL, -- of what they belong to, such as 'table <id>'
    slot TEXT NOT NULL, -- the part that they play there
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_ids TEXT NOT NULL, -- JSON: the newest is shown, and the others have yet to be deleted
    nonce TEXT, -- of a post that is under way
    is_final INTEGER NOT NULL,
    PRIMARY KEY (name, slot)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER messages_go_with_their_table AFTER DELETE ON tables BEGIN
    DELETE FROM kept_messages WHERE name = 'table ' || old.id;
END;

-- A game had a message for each deal. The latest becomes its table, and the others stay in the channel as they are.
INSERT INTO kept_messages
SELECT 'table ' || id, iif(slot LIKE 'deal %', 'table 0', slot), guild_id, channel_id, json_array(max(message_id)), NULL,
    is_final AND slot NOT LIKE 'deal %' AND slot NOT LIKE 'invitation %'
FROM messages JOIN tables ON id = table_id
GROUP BY 1, 2;

-- Any slot but these three is the id of the thread that the message stands in.
INSERT INTO kept_messages
SELECT 'tournament ' || id, slot, guild_id,
    iif(slot IN ('board', 'start', 'prizes'), json_extract(state, '$.channel_id'), CAST(slot AS INTEGER)),
    json_array(message_id), NULL, slot IN ('start', 'prizes')
FROM tournament_messages JOIN tournaments ON id = tournament_id
WHERE json_valid(state);

DROP TABLE messages;
DROP TABLE tournament_messages;
