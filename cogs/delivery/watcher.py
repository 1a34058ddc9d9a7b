"""Tells every kept message what the gateway says about it and its channel."""

from __future__ import annotations

from collections.abc import Collection

import discord
from discord.ext import commands

from cogs.delivery.kept import KeptMessages, Registry


class GatewayWatcher(commands.Cog):
    """The one listener for deletions, talk, permissions and the link itself."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._bot = registry, registry.bot
        self._servers_before: dict[int, list[discord.Guild]] = {}  # by shard, while it is down

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        is_kept = message.author == self._bot.user and message.interaction_metadata is None
        for kept in self._registry.of_server(message.guild.id if message.guild else None):
            if is_kept:
                kept.heard_post(str(message.nonce), message.id)
            elif not message.flags.ephemeral:
                kept.heard_talk(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._registry.outbox.deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._registry.outbox.deleted(event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = {thread.id for thread in channel.guild.threads if thread.parent_id == channel.id}
        await self._lose(channel.guild.id, {channel.id, *threads})

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose(event.guild_id, {event.thread_id})

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._lose(event.guild_id, {event.thread_id})

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._lose(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")  # without the members intent, only the bot's own
    async def on_permissions_change(self, _: object, changed: discord.abc.GuildChannel | discord.Role) -> None:
        guild = changed.guild
        for kept, channel_id in self._channels_in(guild.id):
            channel = guild.get_channel_or_thread(channel_id)
            if channel is None or guild.me is None:
                kept.permit(channel_id, post=True, files=True)  # an archived thread is not listed, so just try
            else:
                granted = channel.permissions_for(guild.me)
                sends = (
                    granted.send_messages_in_threads if isinstance(channel, discord.Thread) else granted.send_messages
                )
                kept.permit(channel_id, post=granted.view_channel and sends, files=granted.attach_files)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._servers_before.setdefault(shard_id, [guild for guild in self._bot.guilds if guild.shard_id == shard_id])
        self._registry.offline_shards.add(shard_id)
        for kept in self._on_shard(shard_id):
            kept.on_news()

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._servers_before.pop(shard_id, None)
        self._registry.offline_shards.discard(shard_id)
        for kept in self._on_shard(shard_id):
            kept.on_news()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A fresh session is not told what it missed."""
        before = self._servers_before.get(shard_id, ())
        await self.on_shard_resumed(shard_id)
        for guild in before:
            # discord.py makes a new object for each server of a fresh session, and keeps those that have gone.
            if (self._bot.get_guild(guild.id) or guild) is guild:
                await self._lose(guild.id)
            for kept in self._registry.of_server(guild.id):
                kept.rewrite()

    async def _lose(self, guild_id: int, channel_ids: Collection[int] | None = None) -> None:
        for kept, channel_id in self._channels_in(guild_id):
            if channel_ids is None or channel_id in channel_ids:
                await kept.lose_channel(channel_id)

    def _channels_in(self, guild_id: int) -> list[tuple[KeptMessages, int]]:
        """Those that the bot writes in as a member."""
        places = ((kept, each) for kept in self._registry.of_server(guild_id) for each in kept.channel_ids)
        return [(kept, each) for kept, each in places if kept.writer(each).is_rate_limited]

    def _on_shard(self, shard_id: int) -> list[KeptMessages]:
        servers = [guild_id for guild_id in self._registry.in_server if self._bot.shard_of(guild_id) == shard_id]
        return [kept for guild_id in servers for kept in self._registry.of_server(guild_id)]
