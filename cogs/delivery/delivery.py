"""Gives each table a courier, and tells it what happens in Discord."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.table import Table
from bot.tasks import Tasks
from cogs.delivery.board import Board
from cogs.delivery.courier import Courier
from cogs.delivery.emoji import load_faces
from cogs.delivery.faults import backoff
from cogs.delivery.pacer import Pacer
from cogs.delivery.post import Post, missing_permission
from cogs.delivery.slack import Slack
from cogs.interactions.replies import may_attach
from data.database import StorageError
from data.tables import TableRow

if TYPE_CHECKING:
    from bot.client import TressetteBot

OFFLINE = "the gateway is down"  # why a clock is held


class Delivery(commands.Cog):
    def __init__(self, bot: TressetteBot) -> None:
        self.bot = bot
        tasks = Tasks()
        self.post = Post(bot, Pacer(bot.app.settings.rate_limit, bot.app.now), tasks, Slack(tasks))
        self._couriers: dict[str, Courier] = {}
        self._offline_shards: set[int] = set()
        self._has_started = False
        bot.app.tables.on_change = lambda table: table.is_gone or self.courier(table).changed()  # type: ignore
        bot.app.tables.on_restore = self._restored

    async def cog_unload(self) -> None:
        await self.post.tasks.stop()

    def courier(self, table: Table) -> Courier:
        game_id = table.session.id
        if game_id not in self._couriers:
            self._couriers[game_id] = Courier(self.post, table, on_done=lambda: self._drop(game_id))
        return self._couriers[game_id]

    def touched(self, table: Table, interaction: discord.Interaction) -> Table:
        """Every interaction says what the bot may do in its channel."""
        self.courier(table).board.permit(post=not missing_permission(interaction), files=may_attach(interaction))
        return table

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_started:
            self._has_started = True
            self.post.tasks.start(self._restore_all())
            if self.bot.app.settings.card_emoji:
                self.post.tasks.start(load_faces(self.post))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        is_boards_own = message.author == self.bot.user and message.interaction_metadata is None
        if not is_boards_own and not message.flags.ephemeral and (board := self._board_in(message.channel.id)):
            board.heard_talk()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if board := self._board_in(event.channel_id):
            board.lost({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if board := self._board_in(event.channel_id):
            board.lost(event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        gone = {channel.id} | {thread.id for thread in channel.guild.threads if thread.parent_id == channel.id}
        await self._close(lambda row: row.channel_id in gone)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(lambda row: row.channel_id == event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._close(lambda row: row.channel_id == event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(lambda row: row.guild_id == guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_permissions_change(self, _: object, changed: discord.abc.GuildChannel | discord.Role) -> None:
        guild = changed.guild
        for table in self.bot.app.tables.loaded:
            channel = guild.get_channel_or_thread(table.session.channel_id)
            if channel and guild.me:
                granted = channel.permissions_for(guild.me)
                self.courier(table).board.permit(post=granted.send_messages, files=granted.attach_files)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._offline_shards.add(shard_id)
        for table in self.bot.app.tables.loaded:
            self._hold_if_offline(table)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self._offline_shards.discard(shard_id)
        for table in self.bot.app.tables.loaded:
            self._hold_if_offline(table)

    def _hold_if_offline(self, table: Table) -> None:
        if (table.session.guild_id >> 22) % (self.bot.shard_count or 1) in self._offline_shards:
            table.hold_clock(OFFLINE)
        else:
            table.release_clock(OFFLINE)

    def _restored(self, table: Table) -> None:
        self.courier(table).board.restore()
        self._hold_if_offline(table)
        self.courier(table).changed()

    async def _restore_all(self) -> None:
        """Wake the stored tables one by one, behind live ones. A click wakes its own table at once."""
        await self._close(lambda row: self.bot.get_guild(row.guild_id) is None)
        waiting = self.bot.app.tables.rows
        while waiting:
            await self.post.slack.ticket().wait()
            await self.post.pacer.lull()
            try:
                await self.bot.app.tables.get(waiting[-1].id)
                waiting.pop()
            except StorageError:
                await asyncio.sleep(backoff(2))

    async def _close(self, is_gone: Callable[[TableRow], bool]) -> None:
        # If this cannot be stored, the table's next request finds the channel gone and closes it then.
        with suppress(StorageError):
            await self.bot.app.tables.close_where(is_gone)

    def _board_in(self, channel_id: int) -> Board | None:
        courier = self._couriers.get(self.bot.app.tables.open_id(channel_id) or "")
        return courier.board if courier else None

    def _drop(self, game_id: str) -> None:
        self._couriers.pop(game_id, None)
