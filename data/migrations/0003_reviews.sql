-- The coach's findings, kept because they take seconds to work out. They name seats, never people.
CREATE TABLE reviews (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    review TEXT NOT NULL, -- JSON
    PRIMARY KEY (game_id, deal)
) STRICT;
