"""What a tournament leaves in the cellar: its champions, their prizes and its organiser's rulings."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from bot.cellar import log, seasons
from bot.cellar.log import Deed
from bot.table import Person
from data.cellar import members, titles, totals
from data.cellar.actions import Request
from data.cellar.titles import Title as Title
from data.database import Run


class Ruling(StrEnum):
    """What an organiser can decide."""

    REMOVE = "remove"
    REPLACE = "replace"
    WALKOVER = "walkover"
    EXTEND = "extend"
    CANCEL = "cancel"


async def award(
    run: Run,
    guild_id: int,
    key: str,
    title: Title,
    champions: Sequence[Person],
    prizes: Sequence[tuple[Person, int]],
    now: float,
) -> None:
    cellar = await seasons.open_at(run, guild_id, now)
    title_id = await titles.add(run, cellar.id, key, title, now)
    if title_id is None:
        return
    for person in champions:
        await titles.add_holder(run, title_id, await log.member_of(run, cellar.id, person))
    for person, bottles in prizes:
        member = await log.member_of(run, cellar.id, person)
        prize = Request(Deed.PRIZE, member=member, kind=title.game, bottles=bottles, details=title._asdict())
        await totals.count_adjustment(run, await log.write(run, guild_id, None, prize, now), +1)


async def log_ruling(
    run: Run, guild_id: int, title: Title, ruling: Ruling, by: Person, about: Person | None, now: float
) -> None:
    cellar = await members.open_cellar(run, guild_id)
    member = await log.member_of(run, cellar.id, about) if about else None
    request = Request(Deed.RULING, member=member, details=title._asdict() | {"ruling": ruling})
    await log.write(run, guild_id, by, request, now)
