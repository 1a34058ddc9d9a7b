-- Games played with real cards, from when they are reported until soon after they count, are rejected or lapse.
CREATE TABLE reports (
    id TEXT PRIMARY KEY, -- the game's too, once it counts
    guild_id INTEGER NOT NULL,
    reporter_id INTEGER NOT NULL,
    made_at REAL NOT NULL,
    follows TEXT UNIQUE, -- the game whose Same players again made it; NULL once it is rejected or has lapsed
    report TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX reports_by_reporter ON reports (reporter_id, made_at);
