-- Only people who changed something have a row.
CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    chosen TEXT NOT NULL -- JSON
) STRICT;
