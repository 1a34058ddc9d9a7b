"""The hall of fame: the champions of seasons and of tournaments."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.cellar.archive import page_within
from data.cellar import boards, evenings, members, titles
from data.cellar.titles import Title
from data.database import Run

LINES_A_PAGE = 10
NAMES_A_LINE = 6  # so that a page fits in a message, however many are level


@dataclass(frozen=True, slots=True)
class Season:
    """A closed season."""

    number: int
    champions: tuple[str | None, ...]  # None: an erased person
    bottles: int
    regulars: tuple[str | None, ...] = ()  # who led the table of evenings
    points: int = 0


@dataclass(frozen=True, slots=True)
class Tournament:
    """A finished tournament."""

    title: Title
    champions: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Hall:
    """A page of the hall, newest first. A title that many share takes several lines."""

    seasons: tuple[Season, ...]
    page: int
    pages: int
    tournaments: tuple[Tournament, ...] = ()


Won = TypeVar("Won", Season, Tournament)


async def hall(run: Run, guild_id: int, page: int) -> Hall:
    cellar = await members.find_cellar(run, guild_id)
    holders = defaultdict(list)
    for title, name in await titles.holders(run, cellar.id):
        holders[title].append(name)
    lines: list[Season | Tournament] = []
    for season in await seasons(run, cellar.id, 1, cellar.season - 1):
        lines += _in_lines(replace(season, regulars=()))
        lines += (replace(season, champions=(), regulars=names) for names in _line_by_line(season.regulars))
    for title, names in holders.items():
        lines += _in_lines(Tournament(title, tuple(names)))
    page, pages = page_within(page, len(lines), LINES_A_PAGE)
    shown = lines[page * LINES_A_PAGE :][:LINES_A_PAGE]
    closed = tuple(line for line in shown if isinstance(line, Season))
    return Hall(closed, page, pages, tuple(line for line in shown if isinstance(line, Tournament)))


async def seasons(run: Run, cellar: int, first: int, last: int) -> tuple[Season, ...]:
    """Closed seasons, newest first."""
    champions = await boards.champions(run, cellar, first, last)
    crowned = {number: [each for each in champions if each.season == number] for number in range(last, first - 1, -1)}
    leaders = await evenings.champions(run, cellar, first, last)
    return tuple(
        Season(
            number,
            tuple(each.name for each in level),
            level[0].bottles if level else 0,
            tuple(name for season, name, _ in leaders if season == number),
            next((points for season, _, points in leaders if season == number), 0),
        )
        for number, level in crowned.items()
    )


def _in_lines(won: Won) -> list[Won]:
    return [replace(won, champions=names) for names in _line_by_line(won.champions) or [()]]


def _line_by_line(names: tuple[str | None, ...]) -> list[tuple[str | None, ...]]:
    return [names[start : start + NAMES_A_LINE] for start in range(0, len(names), NAMES_A_LINE)]
