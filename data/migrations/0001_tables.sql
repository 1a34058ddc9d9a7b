-- A table stays here from its lobby until its last message has been delivered.
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    session TEXT NOT NULL, -- JSON: everything but the cards
    fault TEXT -- why it was set aside
) STRICT;

CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE is_open;

-- The truth of a running game, which is rebuilt by replaying these in order.
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;

-- A table's public messages.
CREATE TABLE messages (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    slot TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    is_final INTEGER NOT NULL,
    PRIMARY KEY (table_id, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE server_settings (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL -- JSON
) STRICT;

-- What the bot remembers about itself, such as which commands it last synced.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
