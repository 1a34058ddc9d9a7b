"""The end of a season, by a manager's hand or on its date. It is remembered until it has been announced."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from bot.cellar import log
from bot.cellar.log import Deed
from bot.servers.service import settings_of
from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from data.cellar import boards, members, season_ends
from data.cellar.actions import Request
from data.cellar.members import CellarRow
from data.cellar.season_ends import SeasonEnd
from data.database import Database, Run

MAX_YEARS = 5


class Audience(NamedTuple):
    """Where a season's champions are announced."""

    channel_id: int
    language: str


class Seasons:
    """Seasons' end dates, and the announcements that are still owed."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now

    async def set_end(self, guild_id: int, manager: Person, last_day: date | None, audience: Audience) -> int:
        """Have this season close after a day in the server's time zone, or with None not. Returns the log's line."""
        async with self._database.writing() as run:
            now, ends_at = self._now(), None
            cellar, settings = await open_at(run, guild_id, now), await settings_of(run, guild_id)
            if last_day is None:
                await season_ends.drop(run, cellar.id, cellar.season)
            elif 0 <= (last_day - settings.day_of(now)).days <= MAX_YEARS * 366:
                ends_at = settings.start_of(last_day + timedelta(1))
                await season_ends.put(run, cellar.id, cellar.season, ends_at, *audience)
            else:
                raise Refusal(N_("Choose a last day from today to {years} years ahead."), years=MAX_YEARS)
            return await log.write(run, guild_id, manager, Request(Deed.SEASON_END, details={"ends_at": ends_at}), now)

    async def close_due(self) -> list[SeasonEnd]:
        """Close each season whose time has come, and return the ends that are to come or to be announced."""
        for end in await season_ends.everywhere(self._database.read):
            if not end.is_closed and end.ends_at <= self._now():
                async with self._database.writing() as run:
                    await open_at(run, end.guild_id, self._now())
        return await season_ends.everywhere(self._database.read)

    async def announced(self, end: SeasonEnd) -> None:
        async with self._database.writing() as run:
            await season_ends.drop(run, (await members.find_cellar(run, end.guild_id)).id, end.season)


async def open_at(run: Run, guild_id: int, now: float) -> CellarRow:
    """A server's cellar for writing. A season that is overdue is closed first, so that nothing late counts for it."""
    cellar = await members.open_cellar(run, guild_id)
    ends_at = await season_ends.ends_at(run, cellar.id, cellar.season)
    if ends_at is None or now < ends_at:
        return cellar
    await log.write(run, guild_id, None, Request(Deed.SEASON), now)
    await boards.close_season(run, cellar.id, cellar.season)
    return await members.find_cellar(run, guild_id)


async def close(run: Run, cellar: CellarRow, now: float, audience: Audience | None) -> None:
    if audience:
        await season_ends.put(run, cellar.id, cellar.season, now, *audience)
    else:
        await season_ends.drop(run, cellar.id, cellar.season)
    await boards.close_season(run, cellar.id, cellar.season)
