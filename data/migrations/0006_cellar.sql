-- Every server, DM and group that has something stored. A DM or group goes by its channel's id.
CREATE TABLE places (
    guild_id INTEGER PRIMARY KEY,
    had_the_bot INTEGER NOT NULL DEFAULT 0, -- if so, the bot's absence is a removal
    used_at REAL NOT NULL -- its last game, or else when it was first seen
) STRICT;

INSERT INTO places SELECT guild_id, 1, CAST(strftime('%s') AS REAL) FROM (
    SELECT guild_id FROM cellars WHERE guild_id IS NOT NULL
    UNION SELECT guild_id FROM server_settings UNION SELECT guild_id FROM tables
);

ALTER TABLE games ADD COLUMN occasion TEXT NOT NULL DEFAULT 'friendly';
ALTER TABLE games ADD COLUMN counts INTEGER NOT NULL DEFAULT 1; -- towards wins, streaks, ratings and bottles
-- Others have yet to play a sealed game's cards. It is hidden until this time, which may be infinite.
ALTER TABLE games ADD COLUMN sealed_until REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN seal TEXT; -- the key that opens it early

CREATE INDEX games_by_seal ON games (seal) WHERE seal IS NOT NULL;
CREATE INDEX sealed_games ON games (sealed_until) WHERE sealed_until > 0;

-- A season's end, from when it is set, or the season is closed by hand, until it has been announced.
CREATE TABLE season_ends (
    cellar INTEGER NOT NULL,
    season INTEGER NOT NULL,
    ends_at REAL NOT NULL,
    channel_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (cellar, season)
) STRICT, WITHOUT ROWID;

-- Finished tournaments, and who won them.
CREATE TABLE titles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cellar INTEGER NOT NULL,
    key TEXT NOT NULL, -- the tournament's own, so that it pays only once
    format TEXT NOT NULL,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    won_at REAL NOT NULL,
    UNIQUE (cellar, key)
) STRICT;

CREATE TABLE title_holders (
    title INTEGER NOT NULL REFERENCES titles ON DELETE CASCADE,
    member INTEGER NOT NULL,
    PRIMARY KEY (title, member)
) STRICT, WITHOUT ROWID;

CREATE INDEX titles_by_member ON title_holders (member);

-- The log takes more deeds, and some that nobody did. SQLite can drop a constraint only by copying the table.
CREATE TABLE new_actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cellar INTEGER NOT NULL,
    deed TEXT NOT NULL,
    actor INTEGER, -- NULL: the bot itself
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
    undone_at REAL,
    details TEXT -- JSON, which names no person
) STRICT;

-- An old Confirm button must never find a new action under its number.
INSERT INTO sqlite_sequence SELECT 'new_actions', seq FROM sqlite_sequence WHERE name = 'actions';
INSERT INTO new_actions SELECT *, NULL FROM actions;
DROP TABLE actions;
ALTER TABLE new_actions RENAME TO actions;

CREATE INDEX actions_in_order ON actions (cellar, id);
CREATE INDEX actions_unconfirmed ON actions (asked_at) WHERE done_at IS NULL;
