"""What a tournament leaves in the cellar: its champions, what its finishers earned, and its organiser's rulings."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.cellar import log, seasons
from bot.cellar.log import Deed
from bot.servers.service import settings_of
from bot.table import Person
from data.cellar import evenings, members, titles, totals
from data.cellar.actions import Request
from data.cellar.titles import Title as Title
from data.database import Run


class Ruling(StrEnum):
    """What an organiser can decide."""

    REMOVE = "remove"
    REPLACE = "replace"
    WALKOVER = "walkover"
    EXTEND = "extend"
    SKIP = "skip"
    MOVE = "move"
    STOP = "stop"
    CANCEL = "cancel"


class Finisher(NamedTuple):
    """What somebody earned by playing an evening's last round and staying to its end."""

    person: Person
    place: int
    points: int  # for the season's table
    bottles: int


async def award(
    run: Run,
    guild_id: int,
    key: str,
    title: Title,
    champions: Sequence[Person],
    finishers: Sequence[Finisher],
    now: float,
) -> None:
    cellar = await seasons.open_at(run, guild_id, now)
    title_id = await titles.add(run, cellar.id, key, title, now)
    if title_id is None:
        return
    for person in champions:
        await titles.add_holder(run, title_id, await log.member_of(run, cellar.id, person))
    await evenings.set_period(run, title_id, cellar.season, (await settings_of(run, guild_id)).month_of(now))
    for person, place, points, bottles in finishers:
        member = await log.member_of(run, cellar.id, person)
        await evenings.add_finisher(run, title_id, member, place, points)
        if bottles:
            prize = Request(Deed.PRIZE, member=member, kind=title.game, bottles=bottles, details=title._asdict())
            await totals.count_adjustment(run, await log.write(run, guild_id, None, prize, now), +1)


async def log_ruling(
    run: Run, guild_id: int, title: Title, ruling: Ruling, by: Person | None, about: Person | None, now: float
) -> None:
    """`by` is None for one that the entrants voted for."""
    cellar = await members.open_cellar(run, guild_id)
    member = await log.member_of(run, cellar.id, about) if about else None
    request = Request(Deed.RULING, member=member, details=title._asdict() | {"ruling": ruling})
    await log.write(run, guild_id, by, request, now)
