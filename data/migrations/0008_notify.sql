-- Who has asked to be mentioned when a lobby opens in a channel. Times are Unix times.
CREATE TABLE notify_requests (
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    until REAL, -- NULL: always
    mentioned_at REAL,
    PRIMARY KEY (channel_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX notify_requests_by_user ON notify_requests (user_id);
