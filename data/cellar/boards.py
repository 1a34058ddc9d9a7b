"""Leaderboards and the hall of fame."""

from __future__ import annotations

from typing import Any, NamedTuple

from data.cellar import ALL, evenings
from data.cellar.members import Member
from data.database import Run


class BoardKey(NamedTuple):
    """Which leaderboard."""

    cellar: int
    pairs: bool
    period: str
    kind: str


class Shelf(NamedTuple):
    """A line of a leaderboard."""

    owners: tuple[Member, ...]  # a player, or two partners
    bottles: int
    casual: int


class Champion(NamedTuple):
    """One of a season's winners."""

    season: int
    name: str | None
    bottles: int


_BOARD = "tallies INDEXED BY leaderboards WHERE (cellar, pairs, period, kind) = (?, ?, ?, ?)"
_ORDER = "bottles DESC, casual DESC, member, partner"
_SHELVES = f"""
    SELECT a.id, a.user_id, a.name, b.id, b.user_id, b.name, bottles, casual
    FROM (SELECT member, partner, bottles, casual FROM {_BOARD} {{narrowed}} ORDER BY {_ORDER} LIMIT ? OFFSET ?)
    JOIN members a ON a.id = member LEFT JOIN members b ON b.id = partner ORDER BY {_ORDER}
"""


async def size(run: Run, board: BoardKey) -> int:
    [(count,)] = await run(f"SELECT count(*) FROM {_BOARD}", board)
    return int(count)


async def ahead_of(run: Run, board: BoardKey, bottles: int) -> int:
    [(count,)] = await run(f"SELECT count(*) FROM {_BOARD} AND bottles > ?", (*board, bottles))
    return int(count)


async def shelves(run: Run, board: BoardKey, offset: int, limit: int) -> list[Shelf]:
    return [_shelf(row) for row in await run(_SHELVES.format(narrowed=""), (*board, limit, offset))]


async def best_shelf(run: Run, board: BoardKey, member: int) -> Shelf | None:
    """A player's shelf, or that of their best partnership."""
    if not member:
        return None
    rows = await run(_SHELVES.format(narrowed="AND ? IN (member, partner)"), (*board, member, 1, 0))
    return next(map(_shelf, rows), None)


async def ratings(run: Run, cellar: int, kind: str) -> list[tuple[Member, float]]:
    """Everybody who has a rating at a kind of game, the highest first."""
    sql = """
        SELECT id, user_id, name, mu FROM members JOIN results ON member = id AND game = (
            SELECT max(game) FROM results INDEXED BY ratings_by_member WHERE member = id AND rated_in = ? AND NOT voided
        ) WHERE cellar = ? AND user_id IS NOT NULL ORDER BY mu DESC, id
    """
    return [(Member(*member), mu) for *member, mu in await run(sql, (kind, cellar))]


async def close_season(run: Run, cellar: int, season: int) -> None:
    """Put everyone level at the top, by bottles or by evenings, into the hall of fame, and begin the next season."""
    board = BoardKey(cellar, False, str(season), ALL)
    await run(
        f"INSERT INTO champions SELECT cellar, ?, member, bottles FROM {_BOARD}"
        f" AND bottles > 0 AND bottles = (SELECT max(bottles) FROM {_BOARD})",
        (season, *board, *board),
    )
    await evenings.crown(run, cellar, season)
    await run("UPDATE cellars SET season = season + 1 WHERE id = ?", (cellar,))


async def champions(run: Run, cellar: int, first: int, last: int) -> list[Champion]:
    sql = """
        SELECT season, name, bottles FROM champions JOIN members ON members.id = member
        WHERE champions.cellar = ? AND season BETWEEN ? AND ? ORDER BY season, member
    """
    return [Champion(*row) for row in await run(sql, (cellar, first, last))]


async def tally(run: Run, cellar: int, member: int) -> list[tuple[str, str, int, int]]:
    """A player's period, kind, ranked and unranked bottles, for every leaderboard that they are on."""
    sql = "SELECT period, kind, bottles, casual FROM tallies WHERE (cellar, pairs, member) = (?, 0, ?)"
    return list(await run(sql, (cellar, member)))


async def titles(run: Run, cellar: int, member: int) -> list[int]:
    rows = await run("SELECT season FROM champions WHERE cellar = ? AND member = ?", (cellar, member))
    return [season for (season,) in rows]


def _shelf(row: Any) -> Shelf:
    owners = (Member(*row[:3]), Member(*row[3:6]))
    return Shelf(owners if row[3] else owners[:1], *row[6:])
