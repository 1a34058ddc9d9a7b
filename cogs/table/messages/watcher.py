"""Gives each table its messages, and tells it what happens in Discord."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import TressetteBot
from bot.table import Table, TableRow
from bot.table.place import Venue
from cogs.delivery.faults import backoff
from cogs.delivery.message import Priority
from cogs.interactions.feature import Feature
from cogs.interactions.permissions import missing_from
from cogs.table.messages.public import PublicMessages
from cogs.table.messages.table import TableMessages
from data.database import StorageError

OFFLINE = "the gateway is down"  # an outage
RESTORED_AT_ONCE = 16  # tables, for each turn that they get among the live ones
LONGEST_TURN = 1  # seconds; busy tables could otherwise keep the stored ones asleep for ever


class Watcher(Feature):
    """Listens to the tables and to the gateway."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._messages: dict[str, TableMessages] = {}
        self._offline: dict[int, list[discord.Guild]] = {}  # by shard, with the servers that it had
        self._has_started = False
        self.app.tables.subscribe(self._changed, on_restore=self._restored)

    def messages_of(self, table: Table) -> TableMessages:
        messages = self._messages.get(table.id) or TableMessages(self.delivery, table)
        if not table.is_gone:
            self._messages[table.id] = messages
        return messages

    def _changed(self, table: Table) -> None:
        if table.is_gone:
            self._messages.pop(table.id, None)
        else:
            self.messages_of(table).refresh()

    def _restored(self, table: Table) -> None:
        messages = self.messages_of(table)
        if messages.public:
            messages.public.restore()
        self._report_gateway(table)
        messages.refresh()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_started:
            self._has_started = True
            self.outbox.tasks.start(self._restore_all())

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        is_tables_own = message.author == self.bot.user and message.interaction_metadata is None
        if not is_tables_own and not message.flags.ephemeral and (public := self._public_in(message.channel.id)):
            public.heard_talk()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if public := self._public_in(event.channel_id):
            public.deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if public := self._public_in(event.channel_id):
            public.deleted(event.message_ids)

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
    @commands.Cog.listener("on_member_update")  # without the members intent, only the bot's own
    async def on_permissions_change(self, _: object, changed: discord.abc.GuildChannel | discord.Role) -> None:
        guild = changed.guild
        for public in self._publics(lambda guild_id: guild_id == guild.id):
            channel = guild.get_channel_or_thread(public.place.channel_id)
            if channel is None or guild.me is None:
                public.permit(post=True, files=True)  # an archived thread is not listed, so just try
            else:
                granted = channel.permissions_for(guild.me)
                missing = missing_from(granted, in_thread=isinstance(channel, discord.Thread))
                public.permit(post=not missing, files=granted.attach_files)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._offline.setdefault(shard_id, [guild for guild in self.bot.guilds if guild.shard_id == shard_id])
        for table in self.app.tables.loaded:
            self._report_gateway(table)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._offline.pop(shard_id, None)
        for table in self.app.tables.loaded:
            self._report_gateway(table)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A fresh session is not told what it missed."""
        # discord.py makes a new object for each server of a fresh session, and keeps those that have gone.
        before = self._offline.get(shard_id, ())
        gone = {guild.id for guild in before if (self.bot.get_guild(guild.id) or guild) is guild}
        await self.on_shard_resumed(shard_id)
        if self._has_started:
            await self._close(lambda row: row.guild_id in gone)
            for public in self._publics(lambda guild_id: self.bot.shard_of(guild_id) == shard_id):
                public.doubt()

    def _report_gateway(self, table: Table) -> None:
        if table.place.venue is Venue.CHANNEL:
            table.report_outage(OFFLINE, is_on=self.bot.shard_of(table.place.guild_id) in self._offline)

    async def _restore_all(self) -> None:
        """Wake the stored tables a few at a time, among the live ones. A click wakes its own table at once."""
        await self._close(lambda row: self.bot.get_guild(row.guild_id) is None)
        waiting = self.app.tables.rows
        while waiting:
            try:
                await self.app.tables.get(waiting[-1].id)
            except StorageError:
                await asyncio.sleep(backoff(2))
                continue
            waiting.pop()
            if len(waiting) % RESTORED_AT_ONCE == 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.outbox.turn(Priority.TABLE), LONGEST_TURN)

    async def _close(self, is_gone: Callable[[TableRow], bool]) -> None:
        # If this cannot be stored, the table's next request finds the channel gone and closes it then.
        with suppress(StorageError):
            await self.app.tables.close_where(lambda row: row.venue == Venue.CHANNEL and is_gone(row))

    def _publics(self, is_in: Callable[[int], bool]) -> list[PublicMessages]:
        publics = (messages.public for messages in self._messages.values() if messages.public)
        return [public for public in publics if public.place.venue is Venue.CHANNEL and is_in(public.place.guild_id)]

    def _public_in(self, channel_id: int) -> PublicMessages | None:
        messages = self._messages.get(self.app.tables.open_id(channel_id) or "")
        return messages.public if messages else None
