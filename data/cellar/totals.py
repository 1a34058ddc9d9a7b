"""The running totals, which change in the same transaction as the game or the action behind them."""

from __future__ import annotations

from data.cellar import games
from data.database import Run

# Spreads each row of `gains` over the six leaderboards that it belongs to. An erased player is on none.
_GAINS = """
    WITH gains (cellar, season, month, kind, member, partner, bottles, casual) AS ({gains}),
    places AS (
        SELECT cellar, partner > 0 AS pairs, member, partner,
               CASE span.column1 WHEN 0 THEN 'all' WHEN 1 THEN CAST(season AS TEXT) ELSE month END AS period,
               iif(every.column1, 'all', kind) AS kind, bottles, casual
        FROM gains, (VALUES (0), (1), (2)) AS span, (VALUES (0), (1)) AS every
        WHERE partner OR (SELECT user_id FROM members WHERE id = member) IS NOT NULL
    )
"""
_ADD = """
    INSERT INTO tallies SELECT cellar, pairs, member, partner, period, kind, :sign * bottles, :sign * casual
    FROM places WHERE true
    ON CONFLICT DO UPDATE SET bottles = bottles + excluded.bottles, casual = casual + excluded.casual
    RETURNING cellar, pairs, member, partner, period, kind, bottles = 0 AND casual = 0
"""
_GAINS_OF_GAME = """
    SELECT cellar, season, month, kind, a.member, iif(b.member = a.member, 0, b.member),
           a.bottles * ranked, a.bottles * (NOT ranked)
    FROM games JOIN results a ON a.game = number JOIN results b ON b.game = number
    WHERE number = :id AND a.bottles AND b.bottles AND a.side = b.side AND a.member <= b.member
"""
_GAINS_OF_ACTION = "SELECT cellar, season, month, kind, member, 0, bottles, 0 FROM actions WHERE id = :id"

_CAREERS = """
    INSERT INTO careers
    SELECT member, kind, :sign * (verdict = 'won'), :sign * (verdict = 'lost'), :sign * (verdict = 'unfinished'),
           :sign * deals, :sign * points, :sign * declarations,
           :sign * (verdict = 'won' AND win = 'cappotto'), :sign * (verdict = 'won' AND win = 'stramazzo'),
           :sign * (verdict = 'won' AND win = 'cappottone')
    FROM games JOIN results ON game = number WHERE number = :id AND counts AND verdict IS NOT NULL
    ON CONFLICT DO UPDATE SET
        won = won + excluded.won, lost = lost + excluded.lost, unfinished = unfinished + excluded.unfinished,
        deals = deals + excluded.deals, points = points + excluded.points,
        declarations = declarations + excluded.declarations, cappotto = cappotto + excluded.cappotto,
        stramazzo = stramazzo + excluded.stramazzo, cappottone = cappottone + excluded.cappottone
"""
_MEETINGS = """
    INSERT INTO meetings
    SELECT a.member, b.member, :sign * (a.side = b.side),
           :sign * (a.side = b.side AND a.verdict = 'won' AND b.verdict = 'won'),
           :sign * (a.side != b.side AND a.verdict = 'won' AND b.verdict = 'lost'),
           :sign * (a.side != b.side AND a.verdict = 'lost' AND b.verdict = 'won')
    FROM results a JOIN results b USING (game)
    WHERE game = :id AND a.seat != b.seat AND a.verdict != 'unfinished' AND b.verdict != 'unfinished'
        AND (SELECT counts FROM games WHERE number = :id)
    ON CONFLICT DO UPDATE SET
        together = together + excluded.together, won_together = won_together + excluded.won_together,
        beat = beat + excluded.beat, lost_to = lost_to + excluded.lost_to
"""


async def count_game(run: Run, number: int, sign: int) -> None:
    """Add a game to every total, or with a sign of -1 take it out."""
    await _tally(run, _GAINS_OF_GAME, number, sign)
    await run(_CAREERS, {"id": number, "sign": sign})
    await run(_MEETINGS, {"id": number, "sign": sign})


async def count_adjustment(run: Run, action_id: int, sign: int) -> None:
    await _tally(run, _GAINS_OF_ACTION, action_id, sign)


async def count_afresh(run: Run, cellar: int) -> int:
    """Make a cellar's totals again from its games and its log, and return the number of games."""
    values, standing = (
        {"cellar": cellar},
        "actions WHERE cellar = :cellar AND done_at IS NOT NULL AND undone_at IS NULL",
    )
    await run("DELETE FROM tallies WHERE cellar = :cellar", values)
    for table in ("careers", "meetings"):
        await run(f"DELETE FROM {table} WHERE member IN (SELECT id FROM members WHERE cellar = :cellar)", values)
    voided = {number for (number,) in await run(f"SELECT game FROM {standing}", values)}
    numbers = [number for (number,) in await run("SELECT number FROM games WHERE cellar = :cellar", values)]
    for number in numbers:
        await games.set_voided(run, number, number in voided)
        if number not in voided:
            await count_game(run, number, +1)
    for (action_id,) in await run(f"SELECT id FROM {standing} AND bottles", values):
        await count_adjustment(run, action_id, +1)
    return len(numbers)


async def note_totals(run: Run, number: int, cellar: int, season: int) -> None:
    """Keep each person's totals as this game left them."""
    sql = """
        UPDATE results SET (total, casual_total) = (
            SELECT coalesce(sum(bottles), 0), coalesce(sum(casual), 0) FROM tallies
            WHERE (cellar, pairs, member, partner, period, kind) = (?, 0, results.member, 0, ?, 'all')
        ) WHERE game = ?
    """
    await run(sql, (cellar, str(season), number))


async def _tally(run: Run, gains: str, source: int, sign: int) -> None:
    for *key, is_empty in await run(_GAINS.format(gains=gains) + _ADD, {"id": source, "sign": sign}):
        if is_empty:
            sql = "DELETE FROM tallies WHERE (cellar, pairs, member, partner, period, kind) = (?, ?, ?, ?, ?, ?)"
            await run(sql, key)
