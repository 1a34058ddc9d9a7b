"""One person's figures."""

from __future__ import annotations

from typing import NamedTuple

from data.cellar import ALL
from data.cellar.games import REAL_CARDS
from data.database import Run


class Career(NamedTuple):
    """A person's totals at one kind of game."""

    kind: str
    won: int
    lost: int
    unfinished: int
    deals: int
    points: int
    declarations: int
    cappotto: int
    stramazzo: int
    cappottone: int


class Meeting(NamedTuple):
    """How a person has fared with and against another, who is named."""

    name: str
    together: int
    won_together: int
    beat: int
    lost_to: int


_MEETINGS = """
    SELECT name, together, won_together, beat, lost_to FROM meetings JOIN members ON id = other
    WHERE member = ? AND name IS NOT NULL AND {condition} ORDER BY {order} LIMIT 1
"""


async def careers(run: Run, member: int) -> list[Career]:
    """The most played kind first."""
    sql = f"""
        SELECT {", ".join(Career._fields)} FROM careers
        WHERE member = ? AND won + lost + unfinished ORDER BY won + lost DESC, kind
    """
    return [Career(*row) for row in await run(sql, (member,))]


async def bottles(run: Run, cellar: int, member: int, period: str, kind: str = ALL) -> tuple[int, int]:
    """Ranked and unranked."""
    sql = """
        SELECT bottles, casual FROM tallies
        WHERE (cellar, pairs, member, partner, period, kind) = (?, 0, ?, 0, ?, ?)
    """
    return next(((ranked, casual) for ranked, casual in await run(sql, (cellar, member, period, kind))), (0, 0))


async def streaks(run: Run, member: int) -> tuple[int, int]:
    """The wins in a row now, and the most ever."""
    sql = """
        SELECT (SELECT streak FROM results WHERE member = :id AND NOT voided ORDER BY game DESC LIMIT 1),
               (SELECT max(streak) FROM results WHERE member = :id AND streak > 0 AND NOT voided)
    """
    [(current, best)] = await run(sql, {"id": member})
    return current or 0, best or 0


async def games_with_real_cards(run: Run, member: int) -> int:
    sql = (
        "SELECT count(*) FROM results r JOIN games ON number = game WHERE member = ? AND occasion = ? AND NOT r.voided"
    )
    [(count,)] = await run(sql, (member, REAL_CARDS))
    return int(count)


async def ratings(run: Run, member: int, kind: str, limit: int) -> list[float]:
    """The latest ratings, oldest first."""
    sql = "SELECT mu FROM results WHERE member = ? AND rated_in = ? AND NOT voided ORDER BY game DESC LIMIT ?"
    return [mu for (mu,) in await run(sql, (member, kind, limit))][::-1]


async def best_partner(run: Run, member: int) -> Meeting | None:
    return await _meeting(run, "won_together", "won_together DESC, together, other", member)


async def toughest_rival(run: Run, member: int) -> Meeting | None:
    return await _meeting(run, "lost_to", "lost_to DESC, beat, other", member)


async def meeting(run: Run, member: int, other: int) -> Meeting | None:
    return await _meeting(run, "other = ? AND together + beat + lost_to", "other", member, other)


async def _meeting(run: Run, condition: str, order: str, *parameters: int) -> Meeting | None:
    rows = await run(_MEETINGS.format(condition=condition, order=order), parameters)
    return next((Meeting(*row) for row in rows), None)
