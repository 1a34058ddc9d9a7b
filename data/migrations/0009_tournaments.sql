CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    organiser_id INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    is_put_away INTEGER NOT NULL, -- it is over, its threads are archived and its last messages are out
    state TEXT NOT NULL, -- JSON
    UNIQUE (guild_id, number)
) STRICT;

CREATE INDEX tournaments_in_hand ON tournaments (guild_id) WHERE NOT is_put_away;

-- A tournament's own messages: the standings, and the notices in its channel and its threads.
CREATE TABLE tournament_messages (
    tournament_id TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    slot TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, slot)
) STRICT, WITHOUT ROWID;

-- Who was given a server's role for champions, so that it can be taken back. The bot cannot list a role's members.
CREATE TABLE role_wearers (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) STRICT, WITHOUT ROWID;
