"""Queries for what a person's games and reviews say of their play."""

from data.database import Run

_THEIRS = "members m JOIN results r ON r.member = m.id JOIN games g ON g.number = r.game"
_OF_MEMBER = "results r JOIN games g ON g.number = r.game WHERE r.member = ? AND NOT g.voided"


async def second_wins(run: Run, user_id: int, game_id: str | None = None) -> list[str]:
    """The levels at which a solo game, or this one, was won straight after another."""
    sql = f"""
        SELECT DISTINCT level FROM (
            SELECT g.id, level, verdict, lag(verdict) OVER (PARTITION BY level ORDER BY number) AS previous
            FROM {_THEIRS} WHERE m.user_id = :user AND occasion = 'solo' AND verdict IN ('won', 'lost')
        ) WHERE verdict = 'won' AND previous = 'won' AND id = coalesce(:game, id)
    """
    return [level for (level,) in await run(sql, {"user": user_id, "game": game_id})]


async def last_game(run: Run, user_id: int, now: float) -> str | None:
    sql = f"""
        SELECT g.id FROM {_THEIRS} JOIN records ON records.game = g.number
        WHERE m.user_id = ? AND (deals OR win IS NOT NULL) AND (sealed_until <= ? OR occasion = 'daily')
        ORDER BY r.game DESC LIMIT 1
    """
    return next((game_id for (game_id,) in await run(sql, (user_id, now))), None)


async def against_computers(run: Run, member: int) -> dict[str, tuple[int, int]]:
    """For each level, the games won and played that count, and in which no opponent was a person."""
    sql = f"""
        SELECT level, sum(verdict = 'won'), count(*) FROM {_OF_MEMBER}
            AND counts AND NOT ranked AND verdict IN ('won', 'lost')
            AND NOT EXISTS (SELECT 1 FROM results other WHERE other.game = r.game AND other.side != r.side)
        GROUP BY level
    """
    return {level: (won, games) for level, won, games in await run(sql, (member,))}


async def points_lost(run: Run, member: int, limit: int) -> list[float]:
    """The mean cost of a deal's mistakes in each of the latest reviewed games, oldest first."""
    sql = f"""
        SELECT (
            SELECT avg((
                SELECT total(json_extract(value, '$.cost')) FROM json_each(review, '$.choices')
                WHERE json_extract(value, '$.seat') = r.seat
            )) FROM reviews WHERE game_id = g.id
        ) FROM {_OF_MEMBER}
            AND credited AND g.id IN (SELECT game_id FROM reviews) ORDER BY r.game DESC LIMIT ?
    """
    return [lost for (lost,) in await run(sql, (member, limit))][::-1]
