"""The cellar's background work: recounts, and deleting the places whose time is up."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.core.retry import retrying
from bot.core.schedule import Job
from bot.core.tasks import Tasks
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.interactions.feature import Feature

if TYPE_CHECKING:
    from bot.client import TressetteBot

log = logging.getLogger(__name__)

REMOVAL = "removal"  # the kind of job
DISCORD_RETRY_SECONDS = 3600
UNKNOWN_GUILD, MISSING_ACCESS = 10004, 50001


class Upkeep(Feature):
    """Runs the recounts and the deletions."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.retention = bot.app.cellar.retention
        self._tasks = Tasks()
        self._taking_stock = asyncio.Lock()
        self.app.schedule.handle(REMOVAL, self._count_down)
        self.app.schedule.daily(self._forget_idle_places)

    async def cog_load(self) -> None:
        """Finish whatever the last run was killed in the middle of."""
        await self.recount()
        self._start(self.retention.sweep)

    async def cog_unload(self) -> None:
        await self._tasks.stop()

    @commands.Cog.listener("on_cellar_changed")
    async def recount(self) -> None:
        self._start(self.app.cellar.moderation.recount)

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_servers_changed(self, guild: discord.Guild | None = None) -> None:
        self._start(self._take_stock)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            self._start(self._take_stock)

    async def _take_stock(self) -> None:
        """Compare the stored servers with Discord's list, which still has those that are only unavailable."""
        if not self.bot.is_ready():
            return  # some shards' servers are not listed yet
        async with self._taking_stock:
            await self.retention.take_stock([guild.id for guild in self.bot.guilds])
        for guild_id in await self.retention.deadlines():
            await self.app.schedule.put_now(REMOVAL, str(guild_id), guild_id)

    async def _forget_idle_places(self) -> None:
        await self._take_stock()  # or a server that has just added the bot would count as one without it
        await self.retention.forget_idle_places()
        await self.retention.sweep()

    async def _count_down(self, job: Job) -> float | None:
        """The deadline is read afresh, since the bot may have been added back, and even removed again."""
        deadline = (await self.retention.deadlines()).get(job.guild_id)
        if deadline is None or deadline > self.app.now():
            return deadline
        match await self._is_member(job.guild_id):
            case None:
                return self.app.now() + DISCORD_RETRY_SECONDS
            case True:
                await self.retention.returned(job.guild_id)
            case False:
                await self._delete(job.guild_id)
        return None

    async def _is_member(self, guild_id: int) -> bool | None:
        """Ask Discord itself, because the gateway may have been down. None: no clear answer."""
        if self.bot.get_guild(guild_id) is not None:
            return True
        try:
            await self.outbox.request(partial(self.bot.fetch_guild, guild_id, with_counts=False))
        except NETWORK_ERRORS as error:
            is_refused = isinstance(error, discord.HTTPException) and error.code in (UNKNOWN_GUILD, MISSING_ACCESS)
            return False if is_refused else None
        return True

    async def _delete(self, guild_id: int) -> None:
        tables = self.app.tables
        await tables.close_where(lambda row: row.guild_id == guild_id)
        for table in tables.loaded:
            if table.place.guild_id == guild_id:
                await table.clear_away()
        if await self.retention.delete(guild_id):
            log.info("A removed server's data is deleted: server=%s", guild_id)
            self._start(self.retention.sweep)

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        self._tasks.start(retrying(work))
