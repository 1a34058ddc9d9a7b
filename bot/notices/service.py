"""The one way to tell people something: stored with the change that it is about, sent once, and limited in rate."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Collection
from datetime import UTC, datetime

from bot.core.personal import PersonalData, Sheets
from bot.core.schedule import DAY, Job, Schedule
from data.database import Database, Run
from data.notices import queries
from data.notices.queries import Notice

__all__ = ["Notice", "Notices"]

NOTICE = "notice"  # the kind of job
HOUR = 60 * 60
POSTS_AN_HOUR = 60  # in one channel; more wait
MENTIONS_AN_HOUR = 20  # of one person in one server; after that a notice names them, but does not notify them
WAIT_FOR_ROOM = 10 * 60
KEPT = DAY  # once it is sent

Post = Callable[[Notice, Collection[int]], Awaitable[None]]  # with those whom it may notify


class Notices(PersonalData):
    """Every notice that is yet to be sent, or was sent lately. `now` is Unix time."""

    def __init__(self, database: Database, schedule: Schedule, now: Callable[[], float]) -> None:
        self._database = database
        self._schedule = schedule
        self._now = now

    async def tell(self, run: Run, notice: Notice, *, good_for: float = DAY) -> None:
        """Store a notice in the transaction of its change. If it cannot be sent within `good_for`, it never is."""
        if await queries.add(run, notice, self._now() + good_for):
            await self._schedule.put(run, NOTICE, notice.key, self._now(), notice.guild_id)

    async def tell_now(self, notice: Notice, *, good_for: float = DAY) -> None:
        """The same, for a notice that comes with no change."""
        async with self._database.writing() as run:
            await self.tell(run, notice, good_for=good_for)

    def send_with(self, post: Post) -> None:
        self._schedule.handle(NOTICE, lambda job: self._send(job, post))

    async def about_person(self, user_id: int) -> Sheets:
        rows = [
            {
                "server_id": str(notice.guild_id),
                "channel_id": str(notice.channel_id),
                "about": notice.kind,
                "sent": sent_at and datetime.fromtimestamp(int(sent_at), UTC),
            }
            for notice, _, sent_at in await queries.concerning(self._database.read, user_id)
        ]
        return {"your-notices": rows} if rows else {}

    async def erase(self, user_id: int) -> None:
        async with self._database.writing() as run:
            await queries.forget(run, user_id)

    async def delete_server(self, guild_id: int) -> None:
        async with self._database.writing() as run:
            await queries.delete_server(run, guild_id)

    async def _send(self, job: Job, post: Post) -> float | None:
        async with self._database.writing() as run:
            row, now = await queries.find(run, job.key), self._now()
            if row is None or now >= row.stale_at or (row.sent_at and job.due_at >= row.sent_at + KEPT):
                await queries.delete(run, job.key)
                return None
            notice = row.notice
            await queries.set_sent_at(run, job.key, None)  # so that an earlier try does not count against this one
            posts, mentions = await queries.sent_since(run, notice.guild_id, now - HOUR)
            if posts[notice.channel_id] >= POSTS_AN_HOUR:
                return now + WAIT_FOR_ROOM
            await queries.set_sent_at(run, job.key, now)  # first, so that notices which are sent together count
        await post(notice, [user_id for user_id in notice.people if mentions[user_id] < MENTIONS_AN_HOUR])
        return now + KEPT
