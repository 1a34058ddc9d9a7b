"""When seasons end, and where that is announced."""

from __future__ import annotations

from typing import NamedTuple

from data.database import Run


class SeasonEnd(NamedTuple):
    """An end that is still to come, or still to be announced."""

    guild_id: int
    season: int
    ends_at: float
    channel_id: int
    language: str
    is_closed: bool


_ENDS = """
    SELECT guild_id, e.season, ends_at, channel_id, language, e.season < c.season
    FROM season_ends e JOIN cellars c ON c.id = cellar WHERE guild_id IS NOT NULL
"""


async def put(run: Run, cellar: int, season: int, ends_at: float, channel_id: int, language: str) -> None:
    values = (cellar, season, ends_at, channel_id, language)
    await run("INSERT OR REPLACE INTO season_ends VALUES (?, ?, ?, ?, ?)", values)


async def drop(run: Run, cellar: int, season: int) -> None:
    await run("DELETE FROM season_ends WHERE cellar = ? AND season = ?", (cellar, season))


async def ends_at(run: Run, cellar: int, season: int) -> float | None:
    rows = await run("SELECT ends_at FROM season_ends WHERE cellar = ? AND season = ?", (cellar, season))
    return next((moment for (moment,) in rows), None)


async def everywhere(run: Run) -> list[SeasonEnd]:
    return [SeasonEnd(*row) for row in await run(_ENDS, ())]
