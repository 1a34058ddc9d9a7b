-- A person's own table holds no channel. They have at most one open for each purpose.
ALTER TABLE tables ADD COLUMN owner INTEGER;
ALTER TABLE tables ADD COLUMN purpose TEXT;

-- In running time, which stands still while the bot is down.
ALTER TABLE tables ADD COLUMN turn_began REAL;
ALTER TABLE tables ADD COLUMN active_at REAL;

DROP INDEX one_open_table_a_channel;
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE is_open AND owner IS NULL;
CREATE UNIQUE INDEX one_open_table_a_purpose ON tables (owner, purpose) WHERE is_open AND owner IS NOT NULL;

-- Starting up reads only the shared tables, and the daily sweep only the oldest of the others.
CREATE INDEX shared_tables ON tables (guild_id) WHERE owner IS NULL;
CREATE INDEX own_tables_by_age ON tables (active_at) WHERE owner IS NOT NULL;
