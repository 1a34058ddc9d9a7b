"""A server's noticeboard is what the bot keeps on show in its home channel: the panel, and the daily post."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta

from bot.core.announcer import Announcer
from bot.core.personal import PersonalData
from bot.core.schedule import DAY, Job, Schedule
from bot.servers.service import settings_of
from data.database import Database
from data.menu import queries
from data.menu.queries import NoticeboardRow

__all__ = ["NoticeboardRow", "Noticeboards"]

DAILY_POST = "daily post"  # the kind of job
LATEST = 3 * 60 * 60  # seconds after its hour; a post that the bot was down for any longer is left out
AWAKE_FOR = 7 * DAY


class Noticeboards(PersonalData, Announcer[[int]]):
    """Decides what each should have, and announces a server's id when that changes."""

    def __init__(self, database: Database, schedule: Schedule, now: Callable[[], float]) -> None:
        super().__init__()
        self._database = database
        self._schedule = schedule
        self._now = now
        schedule.handle(DAILY_POST, self._post)

    async def servers(self) -> list[int]:
        return await queries.servers(self._database.read)

    async def of(self, guild_id: int) -> NoticeboardRow:
        return await queries.find(self._database.read, guild_id)

    async def set_panel(self, guild_id: int, *, has_panel: bool) -> None:
        async with self._database.writing() as run:
            await queries.save(run, (await queries.find(run, guild_id))._replace(has_panel=has_panel))
        self.announce(guild_id)

    async def follow_settings(self, guild_id: int) -> None:
        """Turn the daily post on or off, or move its hour, as the server's settings now say."""
        async with self._database.writing() as run:
            settings, row = await settings_of(run, guild_id), await queries.find(run, guild_id)
            if settings.daily_post is None:
                await queries.save(run, NoticeboardRow(guild_id, row.has_panel))
            else:
                await queries.save(run, row._replace(post_since=row.post_since or self._now()))
                await self._schedule.put(run, DAILY_POST, str(guild_id), self._now(), guild_id)
        self.announce(guild_id)

    async def delete_server(self, guild_id: int) -> None:
        await queries.save(self._database.write, NoticeboardRow(guild_id))
        self.announce(guild_id)

    async def _post(self, job: Job) -> float | None:
        """Have today's post made if it is due, and give the next one's time."""
        async with self._database.writing() as run:
            settings, row = await settings_of(run, job.guild_id), await queries.find(run, job.guild_id)
            if settings.daily_post is None:
                return None
            now = self._now()
            today = settings.day_of(now)
            due_at = settings.start_of(today, settings.daily_post)
            if now < due_at:
                return due_at
            is_awake = now - max(row.post_since or 0, await queries.last_played(run, job.guild_id)) < AWAKE_FOR
            if is_awake and now - due_at < LATEST and (row.post_day or "") < today.isoformat():
                await queries.save(run, row._replace(post_day=today.isoformat(), post_channel=settings.home_channel))
        self.announce(job.guild_id)
        return settings.start_of(today + timedelta(1), settings.daily_post)
