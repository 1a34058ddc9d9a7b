-- One deal a day in each place, drawn when somebody first asks for it.
CREATE TABLE daily_deals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    day TEXT NOT NULL, -- in the place's time zone
    ends_at REAL NOT NULL,
    secret TEXT NOT NULL, -- of its shuffle
    follows INTEGER, -- the deal of the day before, if there was one
    expert_points INTEGER -- in the player's seat, once they are worked out
) STRICT;

CREATE INDEX daily_deals_by_place ON daily_deals (guild_id, id);

-- A try is stored before its cards are shown.
CREATE TABLE daily_tries (
    deal INTEGER NOT NULL REFERENCES daily_deals ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    game_id TEXT NOT NULL UNIQUE,
    ended_at REAL,
    points INTEGER,
    streak INTEGER NOT NULL DEFAULT 0, -- days in a row; 0 unless it was played out before the day was over
    is_shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (deal, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX daily_tries_by_person ON daily_tries (user_id, deal);
-- With `streak` in it, a board is counted from the index alone.
CREATE INDEX daily_boards ON daily_tries (deal, points DESC, ended_at, streak) WHERE streak > 0;

-- A hash for each try that was erased while its deal was open, so that erasing gives no second try.
CREATE TABLE daily_marks (
    deal INTEGER NOT NULL REFERENCES daily_deals ON DELETE CASCADE,
    mark BLOB NOT NULL,
    PRIMARY KEY (deal, mark)
) STRICT, WITHOUT ROWID;
