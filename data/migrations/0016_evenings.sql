-- An evening counts for a season's table until a manager voids it.
ALTER TABLE titles ADD COLUMN season INTEGER;
ALTER TABLE titles ADD COLUMN month TEXT;
ALTER TABLE titles ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;

CREATE TABLE finishers (
    title INTEGER NOT NULL REFERENCES titles ON DELETE CASCADE,
    member INTEGER NOT NULL,
    place INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (title, member)
) STRICT, WITHOUT ROWID;

CREATE INDEX finishers_by_member ON finishers (member);

-- Who led the table when a season closed, as it was announced.
CREATE TABLE evening_champions (
    cellar INTEGER NOT NULL,
    season INTEGER NOT NULL,
    member INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (cellar, season, member)
) STRICT, WITHOUT ROWID;

-- The present season's evenings count. The bot works out their finishers when it starts, and then fills in the month.
UPDATE titles SET season = (SELECT season FROM cellars WHERE id = cellar)
WHERE format = 'evening' AND NOT EXISTS (
    SELECT 1 FROM actions WHERE actions.cellar = titles.cellar AND deed = 'season' AND done_at > won_at
);

-- All the bot's downtime until a try was finished, in seconds. A day of it between two tries breaks no streak.
ALTER TABLE daily_tries ADD COLUMN downtime REAL;
