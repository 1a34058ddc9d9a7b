"""Which deal is today's. A place's days only ever go forward, whatever is done to its time zone."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, timedelta

from bot.servers.service import settings_of
from data.cellar import games
from data.daily import queries
from data.daily.queries import DealRow
from data.database import Run

ONE_DAY = timedelta(1)
SHORTEST_DAY = 23 * 60 * 60  # seconds, when the clocks go forward


def key_of(deal_id: int) -> str:
    """Names a deal's tables, and the seal on their records."""
    return f"daily {deal_id}"


async def open_deal(run: Run, guild_id: int, now: float) -> DealRow | None:
    """The deal that can be played now. After a change of time zone it stays, until midnight in the new one."""
    deal = await queries.latest_deal(run, guild_id)
    if deal is None or deal.ends_at <= now:
        return None
    settings = await settings_of(run, guild_id)
    day = max(date.fromisoformat(deal.day), settings.day_of(now))
    moved = deal._replace(day=day.isoformat(), ends_at=settings.start_of(day + ONE_DAY))
    if moved != deal:
        await queries.set_day(run, deal.id, moved.day, moved.ends_at)
        await games.seal_until(run, key_of(deal.id), moved.ends_at)
    return moved


async def streak_before(run: Run, deal: DealRow, user_id: int, downtime: float) -> int:
    """What a try at this deal adds to. Downtime since the last, to the nearest day, excuses as many days."""
    last = await queries.last_counted_try(run, deal, user_id)
    if last is None or last.deal == deal.follows:
        return last.streak if last else 0
    then = await queries.deal(run, last.deal)
    if then is None or last.downtime is None:
        return 0
    missed = (date.fromisoformat(deal.day) - date.fromisoformat(then.day)).days - 1
    return last.streak if max(missed, 1) <= round(timedelta(seconds=downtime - last.downtime) / ONE_DAY) else 0


async def draw_deal(run: Run, guild_id: int, now: float, secret: Callable[[], str]) -> DealRow:
    """Its secret is drawn only now, so until now not even the database could tell its cards."""
    settings, last = await settings_of(run, guild_id), await queries.latest_deal(run, guild_id)
    day, follows = settings.day_of(now), None
    if last:
        day = max(day, date.fromisoformat(last.day) + ONE_DAY)
        follows = last.id if min(now, settings.start_of(day)) - last.ends_at < SHORTEST_DAY else None
    return await queries.add_deal(run, guild_id, day.isoformat(), settings.start_of(day + ONE_DAY), secret(), follows)
