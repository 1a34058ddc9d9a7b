"""Who has asked to be mentioned when a lobby or a sign-up opens, and how often they may be."""

from __future__ import annotations

from collections.abc import Callable, Collection
from datetime import UTC, datetime
from enum import StrEnum

from bot.core.personal import PersonalData, Sheets
from bot.notices.service import Notice, Notices
from bot.table.place import Place
from bot.text.refusal import Refusal
from bot.text.translations import N_
from data.database import Database
from data.notify import queries
from data.notify.queries import RequestRow as RequestRow

HOUR = 60 * 60  # between two mentions of one person, in all channels together
LOBBY_CALL = "lobby"  # the kind of notice
MAX_CHANNELS = 10  # in which one person has asked
MAX_MENTIONS = 20  # in one message


class Span(StrEnum):
    """How long a request lasts."""

    TWO_HOURS = "two_hours"
    ALWAYS = "always"
    OFF = "off"


class NotifyRequests(PersonalData):
    """Everybody's requests. One that has ended is kept while its last mention still counts. `now` is Unix time."""

    def __init__(self, database: Database, notices: Notices, now: Callable[[], float]) -> None:
        self._database = database
        self._notices = notices
        self._now = now

    async def standing(self, channel_id: int, user_id: int) -> RequestRow | None:
        rows = await queries.of_person(self._database.read, user_id)
        return next((row for row in rows if row.channel_id == channel_id and self._stands(row)), None)

    async def ask(self, place: Place, user_id: int, span: Span) -> None:
        now = self._now()
        until = {Span.TWO_HOURS: now + 2 * HOUR, Span.ALWAYS: None, Span.OFF: 0}[span]
        async with self._database.writing() as run:
            rows = await queries.of_person(run, user_id)
            elsewhere = [row.channel_id for row in rows if row.channel_id != place.channel_id and self._stands(row)]
            if span is not Span.OFF and len(elsewhere) >= MAX_CHANNELS:
                message = N_("You have asked for this in {limit} channels, so turn it off in one of them first.")
                raise TooManyChannels(message, limit=MAX_CHANNELS)
            await queries.save(run, place.guild_id, place.channel_id, user_id, until)
            await queries.delete_lapsed(run, now, now - HOUR)

    async def stop_everywhere(self, user_id: int) -> None:
        async with self._database.writing() as run:
            for row in await queries.of_person(run, user_id):
                await queries.save(run, row.guild_id, row.channel_id, user_id, until=0)
            await queries.delete_lapsed(run, self._now(), self._now() - HOUR)

    async def due(self, channel_id: int, but: Collection[int] = ()) -> list[int]:
        """Who could be mentioned in a channel now."""
        now = self._now()
        return await queries.due(self._database.read, channel_id, now, now - HOUR, but, MAX_MENTIONS)

    async def call(self, notice: Notice) -> None:
        """Tell those of a notice's people who are still due, in the channel where they asked."""
        async with self._database.writing() as run:
            now = self._now()
            if called := await queries.note_mentions(run, notice.channel_id, now, now - HOUR, notice.people):
                await self._notices.tell(run, notice._replace(people=tuple(called)), good_for=HOUR)

    async def delete_lapsed(self) -> None:
        await queries.delete_lapsed(self._database.write, self._now(), self._now() - HOUR)

    async def about_person(self, user_id: int) -> Sheets:
        rows = [
            {
                "server_id": str(row.guild_id),
                "channel_id": str(row.channel_id),
                "until": "ended" if not self._stands(row) else _as_time(row.until) or "always",
                "last_mentioned": _as_time(row.mentioned_at),
            }
            for row in await queries.of_person(self._database.read, user_id)
        ]
        return {"your-notify-requests": rows} if rows else {}

    async def erase(self, user_id: int) -> None:
        async with self._database.writing() as run:
            await queries.delete(run, "user_id", user_id)

    async def delete_channel(self, channel_id: int) -> None:
        async with self._database.writing() as run:
            await queries.delete(run, "channel_id", channel_id)

    async def delete_server(self, guild_id: int) -> None:
        async with self._database.writing() as run:
            await queries.delete(run, "guild_id", guild_id)

    def _stands(self, row: RequestRow) -> bool:
        return row.until is None or row.until > self._now()


class TooManyChannels(Refusal):
    """A person has asked in as many channels as they may."""


def _as_time(moment: float | None) -> datetime | None:
    return None if moment is None else datetime.fromtimestamp(int(moment), UTC)
