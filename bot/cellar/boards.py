"""Leaderboards and the hall of fame."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bot.cellar.archive import page_within
from bot.servers import settings_of
from data.cellar import ALL, Run, boards, members
from data.cellar.boards import BoardKey, Shelf

ENTRIES_A_PAGE = 10
SEASONS_A_PAGE = 10


class Period(StrEnum):
    SEASON = "season"
    MONTH = "month"
    ALL_TIME = "all"


@dataclass(frozen=True, slots=True)
class Ranking:
    """Which leaderboard."""

    period: Period = Period.SEASON
    pairs: bool = False
    kind: str = ALL


@dataclass(frozen=True, slots=True)
class Entry:
    place: int | None  # None: no ranked bottles
    shelf: Shelf


@dataclass(frozen=True, slots=True)
class Board:
    ranking: Ranking
    season: int
    entries: tuple[Entry, ...]
    own: Entry | None
    page: int
    pages: int


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    champions: tuple[str | None, ...]  # None: an erased person
    bottles: int


@dataclass(frozen=True, slots=True)
class Hall:
    seasons: tuple[Season, ...]  # newest first
    page: int
    pages: int


async def board(run: Run, guild_id: int, user_id: int, ranking: Ranking, page: int, now: float) -> Board:
    cellar = await members.find_cellar(run, guild_id)
    month = (await settings_of(run, guild_id)).month_of(now)
    period = {Period.SEASON: str(cellar.season), Period.MONTH: month, Period.ALL_TIME: ALL}[ranking.period]
    key = BoardKey(cellar.id, ranking.pairs, period, ranking.kind)
    page, pages = page_within(page, await boards.size(run, key), ENTRIES_A_PAGE)
    entries = await _entries(run, key, page * ENTRIES_A_PAGE)
    own = await boards.best_shelf(run, key, (await members.find_member(run, cellar.id, user_id)).id)
    return Board(ranking, cellar.season, entries, await _placed(run, key, own) if own else None, page, pages)


async def hall(run: Run, guild_id: int, page: int) -> Hall:
    cellar = await members.find_cellar(run, guild_id)
    page, pages = page_within(page, cellar.season - 1, SEASONS_A_PAGE)
    last = cellar.season - 1 - page * SEASONS_A_PAGE
    return Hall(await seasons(run, cellar.id, max(1, last - SEASONS_A_PAGE + 1), last), page, pages)


async def seasons(run: Run, cellar: int, first: int, last: int) -> tuple[Season, ...]:
    """Closed seasons, newest first."""
    champions = await boards.champions(run, cellar, first, last)
    crowned = {number: [each for each in champions if each.season == number] for number in range(last, first - 1, -1)}
    return tuple(
        Season(number, tuple(each.name for each in level), level[0].bottles if level else 0)
        for number, level in crowned.items()
    )


async def _entries(run: Run, key: BoardKey, offset: int) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    for position, shelf in enumerate(await boards.shelves(run, key, offset, ENTRIES_A_PAGE), offset + 1):
        if not entries:
            entries.append(await _placed(run, key, shelf))  # a tie may reach back to the page before
        elif shelf.bottles == entries[-1].shelf.bottles:
            entries.append(Entry(entries[-1].place, shelf))
        else:
            entries.append(Entry(position if shelf.bottles > 0 else None, shelf))
    return tuple(entries)


async def _placed(run: Run, key: BoardKey, shelf: Shelf) -> Entry:
    return Entry(1 + await boards.ahead_of(run, key, shelf.bottles) if shelf.bottles > 0 else None, shelf)
