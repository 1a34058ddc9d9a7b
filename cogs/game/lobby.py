"""Opening a table, and the lobby's buttons."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord import Interaction

from bot.client import TressetteBot
from bot.computer import Level
from bot.refusal import Refusal
from bot.table import ChannelTaken, Person, Session, Setup, Table
from bot.table.place import Venue
from bot.translations import N_
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.delivery.message import Priority
from cogs.game.feature import GameFeature
from cogs.game.messages.trouble import missing_permission, posting_warning
from cogs.game.offers import offer_a_game_alone, offer_a_way_in
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.options import given, table_options
from cogs.interactions.router import unknown_button
from cogs.interactions.throttle import Throttle
from cogs.ui.blocks import custom_id

LOBBIES, LOBBY_SECONDS = 6, 60
UNKNOWN_MEMBER = 10007
ROLL_CALL_SECONDS = 1


class Lobby(GameFeature):
    """`/tressette new`, Rematch, and everything up to Start."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._openings = Throttle(LOBBIES, LOBBY_SECONDS, bot.app.timekeeper.now)

    @command(N_("Open a table in this channel"))
    @table_options()
    async def new(self, interaction: Interaction, **options: Any) -> None:
        settings = await self.app.servers.of(replies.place_of(interaction).guild_id)
        await self._open(interaction, Setup.choose(given(options), settings.defaults), self.app.tables.open)

    @click("rematch")
    async def rematch(self, interaction: Interaction, game_id: str) -> None:
        last = await self.app.cellar.game(replies.place_of(interaction).guild_id, game_id)
        if last is None:
            raise unknown_button()
        tables, played = self.app.tables, last.participants
        await self._open(interaction, last.setup, lambda lobby, opener: tables.rematch(lobby, opener, game_id, played))

    @click("join")
    async def join(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await table.join(replies.person_of(interaction))
        await self.messages_of(table).answer_with_hand(interaction)

    @click("leave")
    async def leave(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, Table.leave_lobby)

    @click("computer")
    async def add_computer(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, Table.add_computer)

    @click("level")
    async def set_level(self, interaction: Interaction, game_id: str, level: Level) -> None:
        await self._change(interaction, game_id, lambda table, user_id: table.set_level(user_id, level))

    @click("side")
    async def switch_sides(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, Table.switch_sides)

    @click("start")
    async def start(self, interaction: Interaction, game_id: str) -> None:
        async def deal(table: Table, user_id: int) -> None:
            await table.start(user_id, absent=await self._gone_from_server(interaction, table))

        await self._change(interaction, game_id, deal)

    @click("cut")
    async def ask_for_word(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        table.require_may_cut(interaction.user.id)
        await replies.ask_for_cut(interaction, custom_id("cutword", game_id))

    @click("cutword")
    async def cut(self, interaction: Interaction, game_id: str, word: str) -> None:
        await self._change(interaction, game_id, lambda table, user_id: table.cut(user_id, word))

    async def _open(
        self, interaction: Interaction, setup: Setup, open_table: Callable[[Session, Person], Awaitable[Table]]
    ) -> None:
        place, tables = replies.place_of(interaction), self.app.tables
        if await offer_a_game_alone(interaction, setup):
            return
        missing = missing_permission(interaction) if place.venue is Venue.CHANNEL else None
        if warning := posting_warning(replies.language_of(interaction), missing):
            await replies.say(interaction, warning)
            return
        if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
            raise Refusal(N_("This thread is locked, so open a table somewhere else."))
        if not tables.open_id(place.channel_id) and not self._openings.allows(interaction.user.id):
            raise Refusal(N_("You have opened {limit} tables within a minute, so wait a little."), limit=LOBBIES)
        t = await self.public_language(interaction)
        lobby = tables.lobby(place.guild_id, place.channel_id, t.code, setup, place.venue)
        try:
            table = await open_table(lobby, replies.person_of(interaction))
        except ChannelTaken as taken:
            await offer_a_way_in(interaction, self.messages_of(taken.table))
            return
        messages = self.messages_of(table)
        messages.touched(interaction)
        if place.venue is Venue.GUEST and table.id == lobby.id:
            await messages.answer_in_public(interaction, as_new=True)
        else:
            await messages.answer_with_hand(interaction)

    async def _change(
        self, interaction: Interaction, game_id: str, change: Callable[[Table, int], Awaitable[None]]
    ) -> None:
        table = await self.table_named(interaction, game_id)
        messages = self.messages_of(table)
        with messages.answering(interaction):
            await change(table, interaction.user.id)
            await messages.answer_in_public(interaction)

    async def _gone_from_server(self, interaction: Interaction, table: Table) -> set[int]:
        """Discord tells the bot of nobody's leaving, so it asks. With no answer in time, they are here."""
        guild, gone = interaction.guild, set[int]()
        if guild is None or table.place.venue is not Venue.CHANNEL or not table.is_seated(interaction.user.id):
            return gone

        async def ask(user_id: int) -> None:
            await self.outbox.turn(Priority.NOTICE)
            try:
                await guild.fetch_member(user_id)
            except NETWORK_ERRORS as error:
                if isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER:
                    gone.add(user_id)

        others = {chair.person.id for chair in table.scene().chairs if chair.person} - {interaction.user.id}
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(ask, others)), ROLL_CALL_SECONDS)
        return gone
