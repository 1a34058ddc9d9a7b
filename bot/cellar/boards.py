"""Leaderboards, by bottles and by rating."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bot.cellar.archive import page_within
from bot.cellar.ratings import shown
from bot.engine import VARIANTS
from bot.servers.service import settings_of
from data.cellar import ALL, boards, members, season_ends, titles
from data.cellar.boards import BoardKey, Shelf
from data.cellar.members import Member
from data.database import Run

ENTRIES_A_PAGE = 10


class Period(StrEnum):
    """The time that a leaderboard covers."""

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
    """A line of a leaderboard."""

    place: int | None  # None: no ranked bottles
    shelf: Shelf


@dataclass(frozen=True, slots=True)
class Board:
    """A page of a leaderboard."""

    ranking: Ranking
    season: int
    entries: tuple[Entry, ...]
    own: Entry | None
    page: int
    pages: int
    season_ends_at: float | None = None
    has_hall: bool = False  # a season or a tournament is over


@dataclass(frozen=True, slots=True)
class Rated:
    """A line of the leaderboard by rating."""

    place: int
    member: Member
    rating: int


@dataclass(frozen=True, slots=True)
class RatingBoard:
    """A page of the ratings at one kind of game."""

    kind: str
    entries: tuple[Rated, ...]
    own: Rated | None
    page: int
    pages: int


async def board(run: Run, guild_id: int, user_id: int, ranking: Ranking, page: int, now: float) -> Board:
    cellar = await members.find_cellar(run, guild_id)
    period = await period_key(run, guild_id, cellar.season, ranking.period, now)
    key = BoardKey(cellar.id, ranking.pairs, period, ranking.kind)
    page, pages = page_within(page, await boards.size(run, key), ENTRIES_A_PAGE)
    entries = await _entries(run, key, page * ENTRIES_A_PAGE)
    own = await boards.best_shelf(run, key, (await members.find_member(run, cellar.id, user_id)).id)
    placed = await _placed(run, key, own) if own else None
    ends_at, has_hall = await season_ends.ends_at(run, cellar.id, cellar.season), cellar.season > 1
    return Board(
        ranking, cellar.season, entries, placed, page, pages, ends_at, has_hall or await titles.any_in(run, cellar.id)
    )


async def period_key(run: Run, guild_id: int, season: int, period: Period, now: float) -> str:
    """How the present season or month, or all time, is named in storage."""
    month = (await settings_of(run, guild_id)).month_of(now)
    return {Period.SEASON: str(season), Period.MONTH: month, Period.ALL_TIME: ALL}[period]


async def by_rating(run: Run, guild_id: int, kind: str) -> list[Rated]:
    ranked: list[Rated] = []
    everybody = await boards.ratings(run, (await members.find_cellar(run, guild_id)).id, kind)
    for position, (member, mu) in enumerate(everybody, 1):
        is_level = ranked and ranked[-1].rating == shown(mu)
        ranked.append(Rated(ranked[-1].place if is_level else position, member, shown(mu)))
    return ranked


async def rating_board(run: Run, guild_id: int, user_id: int, kind: str, page: int) -> RatingBoard:
    """No rating covers all games, so `ALL` gives the kind at which the most people have one."""
    kinds = {each: await by_rating(run, guild_id, each) for each in VARIANTS if kind in (each, ALL)}
    kind, ranked = max(kinds.items(), key=lambda item: len(item[1]))
    page, pages = page_within(page, len(ranked), ENTRIES_A_PAGE)
    own = next((each for each in ranked if each.member.user_id == user_id), None)
    return RatingBoard(kind, tuple(ranked[page * ENTRIES_A_PAGE :][:ENTRIES_A_PAGE]), own, page, pages)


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
