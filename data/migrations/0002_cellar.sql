-- A server's record. Everything else refers to this row, so that clearing guild_id deletes the server at a stroke
-- and its rows can be swept up at leisure.
CREATE TABLE cellars (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER UNIQUE,
    season INTEGER NOT NULL DEFAULT 1,
    stale_from INTEGER -- the game from which ratings and streaks are waiting to be recounted
) STRICT;

-- The only place for a person's id and name. Erasure clears both, which leaves other people's games whole.
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cellar INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT,
    UNIQUE (cellar, user_id)
) STRICT;

CREATE INDEX members_by_user ON members (user_id);

-- Every game that closed after Start.
CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    cellar INTEGER NOT NULL,
    season INTEGER NOT NULL,
    month TEXT NOT NULL,
    ended_at REAL NOT NULL,
    ending TEXT NOT NULL,
    kind TEXT NOT NULL,
    seats INTEGER NOT NULL,
    level TEXT NOT NULL,
    ranked INTEGER NOT NULL,
    win TEXT, -- NULL: no result
    winners TEXT NOT NULL, -- JSON: seats
    score TEXT NOT NULL, -- JSON: one entry a side
    deals INTEGER NOT NULL, -- played out
    voided INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX games_in_order ON games (cellar, number);

-- Bulky and seldom read, so kept apart from the games.
CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    setup TEXT NOT NULL, -- JSON
    record BLOB NOT NULL -- deflated JSON, without names
) STRICT;

-- One person's part in one game.
CREATE TABLE results (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    member INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    side INTEGER NOT NULL,
    credited INTEGER NOT NULL,
    forfeited INTEGER NOT NULL,
    verdict TEXT CHECK (verdict IN ('won', 'lost', 'unfinished')), -- NULL: the game does not count for them
    bottles INTEGER NOT NULL,
    points INTEGER NOT NULL,
    declarations INTEGER NOT NULL,
    -- Where the game left them. These are recounted when an earlier game is voided or restored.
    streak INTEGER NOT NULL,
    mu REAL, -- NULL: not rated
    sigma REAL,
    -- What the closing message said, which never changes.
    rating INTEGER,
    rating_change INTEGER,
    total INTEGER NOT NULL DEFAULT 0,
    casual_total INTEGER NOT NULL DEFAULT 0,
    -- Copied from the game for the indexes below.
    rated_in TEXT, -- its kind, if it is rated for them
    voided INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, member)
) STRICT, WITHOUT ROWID;

CREATE INDEX results_by_member ON results (member, game);
CREATE INDEX ratings_by_member ON results (member, rated_in, game) WHERE rated_in IS NOT NULL AND NOT voided;
CREATE INDEX streaks_by_member ON results (member, streak) WHERE streak > 0 AND NOT voided;

-- What managers did. A row without done_at is still waiting for its confirmation.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cellar INTEGER NOT NULL,
    deed TEXT NOT NULL CHECK (deed IN ('void', 'adjust', 'season')),
    actor INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    reason TEXT NOT NULL,
    season INTEGER NOT NULL,
    month TEXT NOT NULL,
    game INTEGER,
    member INTEGER,
    kind TEXT,
    bottles INTEGER,
    done_at REAL,
    undone_by INTEGER,
    undone_at REAL
) STRICT;

CREATE INDEX actions_in_order ON actions (cellar, id);
CREATE INDEX actions_unconfirmed ON actions (asked_at) WHERE done_at IS NULL;

-- The hall of fame, as it was announced.
CREATE TABLE champions (
    cellar INTEGER NOT NULL,
    season INTEGER NOT NULL,
    member INTEGER NOT NULL,
    bottles INTEGER NOT NULL,
    PRIMARY KEY (cellar, season, member)
) STRICT, WITHOUT ROWID;

-- The next three are running totals of the results and actions that stand.
CREATE TABLE tallies (
    cellar INTEGER NOT NULL,
    pairs INTEGER NOT NULL, -- a partnership's row, not a player's
    member INTEGER NOT NULL,
    partner INTEGER NOT NULL, -- 0 in a player's row
    period TEXT NOT NULL, -- 'all', a season's number or a month such as '2026-12'
    kind TEXT NOT NULL, -- 'all' or a game
    bottles INTEGER NOT NULL,
    casual INTEGER NOT NULL,
    PRIMARY KEY (cellar, pairs, member, partner, period, kind)
) STRICT, WITHOUT ROWID;

CREATE INDEX leaderboards ON tallies (cellar, pairs, period, kind, bottles DESC, casual DESC);

CREATE TABLE careers (
    member INTEGER NOT NULL,
    kind TEXT NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    unfinished INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    points INTEGER NOT NULL,
    declarations INTEGER NOT NULL,
    cappotto INTEGER NOT NULL,
    stramazzo INTEGER NOT NULL,
    cappottone INTEGER NOT NULL,
    PRIMARY KEY (member, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE meetings (
    member INTEGER NOT NULL,
    other INTEGER NOT NULL,
    together INTEGER NOT NULL,
    won_together INTEGER NOT NULL,
    beat INTEGER NOT NULL,
    lost_to INTEGER NOT NULL,
    PRIMARY KEY (member, other)
) STRICT, WITHOUT ROWID;

-- Servers that the bot has been removed from, whose data is waiting to be deleted.
CREATE TABLE removals (
    guild_id INTEGER PRIMARY KEY,
    removed_at REAL NOT NULL
) STRICT;
