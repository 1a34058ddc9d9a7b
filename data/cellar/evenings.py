"""What each evening's finishers earned, and the season's table that this adds up to."""

from __future__ import annotations

from typing import Any, NamedTuple

from data.cellar import ALL
from data.cellar.members import Member
from data.cellar.titles import Title
from data.database import Run


class Evening(NamedTuple):
    """A finished evening that counts, or did until it was voided."""

    id: int
    title: Title
    won_at: float
    is_void: bool


class Regular(NamedTuple):
    """A line of the table. Those level on points share a place."""

    place: int
    member: Member
    points: int
    played: int
    won: int


# A period is a season's number, a month or `ALL`. An erased person is on no table.
_TABLE = f"""
    SELECT rank() OVER (ORDER BY sum(points) DESC) AS position, m.id AS who, user_id, name, sum(points) AS total,
           count(*), sum(place = 1) AS won
    FROM titles t JOIN finishers ON title = t.id JOIN members m ON m.id = member
    WHERE t.cellar = :cellar AND NOT voided AND user_id IS NOT NULL
        AND :period IN ('{ALL}', CAST(season AS TEXT), month) AND :kind IN ('{ALL}', kind)
    GROUP BY m.id ORDER BY position, won DESC, m.id
"""
_EVENINGS = "SELECT id, format, number, kind, won_at, voided FROM titles WHERE cellar = ? AND format = 'evening'"


async def add_finisher(run: Run, title_id: int, member: int, place: int, points: int) -> None:
    await run("INSERT INTO finishers VALUES (?, ?, ?, ?)", (title_id, member, place, points))


async def set_period(run: Run, title_id: int, season: int, month: str) -> None:
    await run("UPDATE titles SET season = ?, month = ? WHERE id = ?", (season, month, title_id))


async def uncounted(run: Run) -> list[tuple[str, int, int, int, float]]:
    """The key, id, server, season and end of each evening that has been given a season but no finishers yet."""
    sql = """
        SELECT key, t.id, guild_id, t.season, won_at FROM titles t JOIN cellars c ON c.id = cellar
        WHERE t.season IS NOT NULL AND month IS NULL AND guild_id IS NOT NULL
    """
    return list(await run(sql, ()))


async def table(run: Run, cellar: int, period: str, kind: str = ALL) -> list[Regular]:
    rows = await run(_TABLE, {"cellar": cellar, "period": period, "kind": kind})
    return [Regular(row[0], Member(*row[1:4]), *row[4:]) for row in rows]


async def newest(run: Run, cellar: int, limit: int) -> list[Evening]:
    return list(map(_evening, await run(f"{_EVENINGS} ORDER BY id DESC LIMIT ?", (cellar, limit))))


async def numbered(run: Run, cellar: int, number: int) -> Evening | None:
    return next(map(_evening, await run(f"{_EVENINGS} AND number = ?", (cellar, number))), None)


async def set_voided(run: Run, title_id: int, voided: bool) -> None:
    await run("UPDATE titles SET voided = ? WHERE id = ?", (voided, title_id))


async def crown(run: Run, cellar: int, season: int) -> None:
    sql = f"INSERT INTO evening_champions SELECT :cellar, :period, who, total FROM ({_TABLE}) WHERE position = 1"
    await run(sql, {"cellar": cellar, "period": str(season), "kind": ALL})


async def champions(run: Run, cellar: int, first: int, last: int) -> list[tuple[int, str | None, int]]:
    """The season, name and points of each who led a closed season's table."""
    sql = """
        SELECT season, name, points FROM evening_champions c JOIN members m ON m.id = member
        WHERE c.cellar = ? AND season BETWEEN ? AND ? ORDER BY season, member
    """
    return list(await run(sql, (cellar, first, last)))


async def results(run: Run, *, guild_id: int | None = None, user_id: int | None = None) -> list[Any]:
    """For the downloads: what a server's finishers earned, or one person everywhere."""
    sql = f"""
        SELECT guild_id, number, kind, t.season, won_at, voided, user_id, name, place, points,
               EXISTS (SELECT 1 FROM evening_champions e WHERE (e.cellar, e.season, e.member) = (c.id, t.season, m.id))
        FROM cellars c JOIN titles t ON t.cellar = c.id JOIN finishers ON title = t.id JOIN members m ON m.id = member
        WHERE guild_id IS NOT NULL AND {"user_id" if guild_id is None else "guild_id"} = ? ORDER BY t.id, place, m.id
    """
    return list(await run(sql, (user_id if guild_id is None else guild_id,)))


def _evening(row: Any) -> Evening:
    return Evening(row[0], Title(*row[1:4]), row[4], bool(row[5]))
