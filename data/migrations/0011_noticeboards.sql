-- What the bot keeps on show in a server's home channel.
CREATE TABLE noticeboards (
    guild_id INTEGER PRIMARY KEY,
    has_panel INTEGER NOT NULL,
    post_since REAL, -- when a manager turned the daily post on
    post_day TEXT, -- of the latest daily post, in the server's time zone
    post_channel INTEGER
) STRICT;
