-- What the bot is to do later. A job that is put again gets a new id.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    guild_id INTEGER NOT NULL, -- 0: no one place's
    due_at REAL NOT NULL, -- Unix time or running time, by its kind
    UNIQUE (kind, key)
) STRICT;

CREATE INDEX jobs_by_time ON jobs (kind, due_at);

-- What people are to be told. A notice stays for a while after it is sent, so that it is not sent again.
CREATE TABLE notices (
    key TEXT PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    kind TEXT NOT NULL,
    details TEXT NOT NULL, -- JSON
    people TEXT NOT NULL, -- JSON: the ids of those whom it concerns
    stale_at REAL NOT NULL,
    sent_at REAL
) STRICT, WITHOUT ROWID;

CREATE INDEX notices_by_time ON notices (guild_id, sent_at);
