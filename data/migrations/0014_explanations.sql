-- How often a person has met each of the hand's explanations, which retire after a few times.
CREATE TABLE explanations (
    user_id INTEGER PRIMARY KEY,
    met TEXT NOT NULL, -- JSON: the times, by topic
    met_at REAL NOT NULL -- when they last met one
) STRICT;
