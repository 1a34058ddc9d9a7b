"""Keeps every tournament's messages and threads in step with it, and with what happens in Discord."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import cast

import discord
from discord.ext import commands

from bot.client import TressetteBot
from bot.text.refusal import Refusal
from bot.tournament import rounds
from bot.tournament.state import Stage, Tournament
from cogs.interactions.feature import Feature
from cogs.interactions.router import unknown_button
from cogs.tournament.messages import TournamentMessages
from cogs.tournament.threads import Threads
from data.database import StorageError


class TournamentWatcher(Feature):
    """Listens to the tournaments and to the gateway."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._messages: dict[str, TournamentMessages] = {}
        self._has_started = False
        self.app.tournaments.subscribe(self._changed)

    def messages_of(self, tournament: Tournament) -> TournamentMessages:
        if tournament.id not in self._messages:
            self._messages[tournament.id] = TournamentMessages(self.delivery, tournament, self._messages.pop)
        return self._messages[tournament.id]

    def touched(self, tournament_id: str) -> None:
        """Somebody is there, so try again whatever was refused."""
        if (messages := self._messages.get(tournament_id)) and messages.is_refused:
            messages.doubt()
            self.app.director.wake(tournament_id)

    def _changed(self, tournament: Tournament) -> None:
        if self._has_started and (tournament.id in self._messages or not tournament.is_put_away):
            messages = self.messages_of(tournament)
            messages.tournament = tournament
            messages.refresh()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_started:
            self._has_started = True
            await self.app.director.start(Threads(self.delivery, self.messages_of))

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A fresh session is not told what it missed."""
        for messages in list(self._messages.values()):
            if self.bot.shard_of(messages.tournament.guild_id) == shard_id:
                messages.doubt()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        for messages in self._messages.values():
            messages.heard += messages.tournament.channel_id == message.channel.id and not message.flags.ephemeral

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.guild_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.guild_id, event.message_ids)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._change(event.guild_id, lambda each: rounds.lose_threads(each, {event.thread_id}))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._change(event.guild_id, lambda each: rounds.lose_threads(each, {event.thread_id}))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        def lose_channel(each: Tournament) -> Tournament:
            return each.closed(Stage.LOST_CHANNEL) if each.channel_id == channel.id else each

        await self._change(channel.guild.id, lose_channel)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._change(guild.id, lambda each: each.closed(Stage.LOST_CHANNEL))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")  # without the members intent, only the bot's own
    async def on_permissions_change(self, _: object, changed: discord.abc.GuildChannel | discord.Role) -> None:
        for messages in self._in(changed.guild.id):
            self.touched(messages.tournament.id)

    def _in(self, guild_id: int | None) -> list[TournamentMessages]:
        return [messages for messages in self._messages.values() if messages.tournament.guild_id == guild_id]

    def _deleted(self, guild_id: int | None, message_ids: Collection[int]) -> None:
        for messages in self._in(guild_id):
            messages.deleted(message_ids)

    async def _change(self, guild_id: int, rule: Callable[[Tournament], Tournament]) -> None:
        for messages in self._in(guild_id):
            # If this cannot be stored, the next request finds out the same.
            with suppress(StorageError, Refusal):
                await self.app.tournaments.change(messages.tournament.id, rule)


class TournamentFeature(Feature):
    """A cog whose buttons belong to a tournament."""

    async def tournament_named(self, interaction: discord.Interaction, tournament_id: str) -> Tournament:
        tournament = await self.app.tournaments.find(tournament_id)
        if tournament is None or tournament.guild_id != interaction.guild_id:
            raise unknown_button()
        cast(TournamentWatcher, self.bot.get_cog("TournamentWatcher")).touched(tournament_id)
        return tournament
