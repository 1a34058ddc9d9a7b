"""Ratings and streaks, which depend on the order of the games and so are kept with each result."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from data.database import Run


class Form(NamedTuple):
    """A winning streak and a rating."""

    streak: int
    mu: float | None
    sigma: float | None


async def before(run: Run, number: int, wanted: Iterable[tuple[int, str]]) -> dict[tuple[int, str], Form]:
    """The form of each member at a kind of game, going into the game with this number."""
    sql = """
        WITH wanted (who, kind) AS (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(:wanted)
        )
        SELECT who, kind, coalesce((
            SELECT streak FROM results WHERE member = who AND game < :number AND NOT voided ORDER BY game DESC LIMIT 1
        ), 0), mu, sigma
        FROM wanted LEFT JOIN results ON member = who AND game = (
            SELECT game FROM results INDEXED BY ratings_by_member
            WHERE member = who AND rated_in = kind AND game < :number AND NOT voided ORDER BY game DESC LIMIT 1
        )
    """
    rows = await run(sql, {"number": number, "wanted": json.dumps(list(wanted))})
    return {(member, kind): Form(*form) for member, kind, *form in rows}


async def rewrite(run: Run, changes: Sequence[tuple[int, int, Form]]) -> None:
    """Store the form in which each game left each member."""
    if changes:
        sql = f"""
            UPDATE results SET streak = column3, mu = column4, sigma = column5
            FROM (VALUES {", ".join(["(?, ?, ?, ?, ?)"] * len(changes))}) WHERE game = column1 AND member = column2
        """
        await run(sql, [value for number, member, form in changes for value in (number, member, *form)])


async def mark_stale(run: Run, cellar: int, number: int) -> None:
    await run(
        "UPDATE cellars SET stale_from = min(coalesce(stale_from, :n), :n) WHERE id = :id", {"id": cellar, "n": number}
    )


async def mark_fresh(run: Run, cellar: int, through: int) -> None:
    """Move the mark on to the next game, which may have ended since the step was read, or clear it."""
    following = "SELECT min(number) FROM games WHERE cellar = :id AND number > :through"
    await run(f"UPDATE cellars SET stale_from = ({following}) WHERE id = :id", {"id": cellar, "through": through})


async def stale(run: Run) -> list[int]:
    """The servers that are waiting for a recount."""
    rows = await run("SELECT guild_id FROM cellars WHERE stale_from IS NOT NULL AND guild_id IS NOT NULL", ())
    return [guild_id for (guild_id,) in rows]
