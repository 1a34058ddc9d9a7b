-- Only people who have answered a puzzle have a row.
CREATE TABLE solvers (
    user_id INTEGER PRIMARY KEY,
    rating INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    tried INTEGER NOT NULL,
    solved INTEGER NOT NULL
) STRICT;

CREATE TABLE puzzle_tries (
    user_id INTEGER NOT NULL,
    puzzle TEXT NOT NULL, -- its id in data/puzzles.jsonl
    is_right INTEGER NOT NULL, -- at the first try
    answered_at REAL NOT NULL, -- the last
    PRIMARY KEY (user_id, puzzle)
) STRICT, WITHOUT ROWID;

-- Wrong cards from games that their player has reviewed, which come back among that person's puzzles.
CREATE TABLE own_mistakes (
    member INTEGER NOT NULL,
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    move INTEGER NOT NULL, -- how many had been made before it in the deal
    due_at REAL, -- NULL: it has been answered rightly
    UNIQUE (member, game_id, deal, move)
) STRICT;

CREATE INDEX own_mistakes_by_game ON own_mistakes (game_id);
