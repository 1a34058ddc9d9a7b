"""Opening a table: here or in a thread, with invitations or as a rematch."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import TressetteBot
from bot.table import ChannelTaken, Clock, Partners, Person, Setup, Table
from bot.table.lobby import NewLobby, with_room_for
from bot.table.place import Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_, language
from bot.text.words import game_name, plain_name
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.options import given, table_options
from cogs.interactions.permissions import MissingPermission, missing_permission
from cogs.interactions.router import unknown_button
from cogs.interactions.threads import THREAD_MUST_WAIT, create_thread, parent_for_threads, require_threads
from cogs.interactions.throttle import Throttle
from cogs.table.feature import GameFeature
from cogs.table.guests import Guest, find_guests, require_able_to_come
from cogs.table.offers import offer_a_game_alone, offer_a_way_in, point_to_home
from cogs.table.request import TableRequest
from cogs.table.screens.table import my_hand
from cogs.ui.blocks import GREY, Button, Screen, lines, rows
from cogs.ui.text import link_to, timestamp

log = logging.getLogger(__name__)

LOBBIES, LOBBY_SECONDS = 6, 60
INVITATIONS, THREADS, HOUR = 10, 5, 60 * 60  # each person's, in an hour
LONGEST_THREAD_WAIT = 10 * 60  # seconds, so that the tap's token can still say how it went


class Opening(GameFeature):
    """`/tressette new`, Open another table and Rematch. Each new lobby is announced as the event `lobby_opened`."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        now = bot.app.timekeeper.now
        self._openings = Throttle(LOBBIES, LOBBY_SECONDS, now)
        self._invitations, self._threads = Throttle(INVITATIONS, HOUR, now), Throttle(THREADS, HOUR, now)
        self._awaiting_thread: dict[int, asyncio.Task[Any] | None] = {}  # with the handler, while Discord makes it wait

    @commands.Cog.listener()
    async def on_person_erased(self, user_id: int) -> None:
        if handler := self._awaiting_thread.get(user_id):
            handler.cancel()  # or they would be seated afterwards

    @command(N_("Open a table in this channel"))
    @app_commands.describe(
        invite=N_("Somebody to mention and hold a seat for"),
        invite_2=N_("Somebody else to invite"),
        invite_3=N_("Somebody else to invite"),
        invite_4=N_("Somebody else to invite"),
    )
    @table_options()
    @click("new")
    async def new(
        self,
        interaction: Interaction,
        *,
        invite: discord.User | None = None,
        invite_2: discord.User | None = None,
        invite_3: discord.User | None = None,
        invite_4: discord.User | None = None,
        **options: Any,
    ) -> None:
        guests = [guest for guest in (invite, invite_2, invite_3, invite_4) if guest]
        await self.open_as_asked(interaction, given(options), guests)

    @click("another")
    async def open_another(
        self, interaction: Interaction, terms: str, clock: Clock, partners: Partners, guests: str
    ) -> None:
        request, parent = TableRequest.read(terms, clock, partners, guests), parent_for_threads(interaction)
        if parent is None or len(request.guests) >= request.setup.seats:
            raise unknown_button()
        if await point_to_home(interaction, self.app):
            return
        members = await find_guests(self.outbox, parent.guild, request.guests)
        await self._open_in_thread(interaction, parent, await self._lobby(interaction, request.setup, members))

    @click("rematch")
    async def rematch(self, interaction: Interaction, game_id: str) -> None:
        last = await self.app.cellar.game(replies.place_of(interaction).guild_id, game_id)
        if last is None:
            raise unknown_button()
        if await offer_a_game_alone(interaction, last.setup):
            return
        lobby = await self._lobby(interaction, last.setup)
        self._require_may_open_here(interaction, lobby)
        if lobby.setup.clock.is_slow and not self.app.tables.open_id(lobby.place.channel_id):
            self.count_invitation(interaction.user.id)
        try:
            table, is_new = await self.app.tables.rematch(lobby, game_id, last.participants)
        except ChannelTaken as taken:
            await offer_a_way_in(interaction, self.messages_of(taken.table), TableRequest(last.setup))
        else:
            await self._welcome(interaction, table, is_new=is_new)

    async def open_as_asked(
        self, interaction: Interaction, options: Mapping[str, Any], guests: Sequence[Guest]
    ) -> None:
        """Open a lobby with these options and invitations, or answer with what can be done instead."""
        place, tables, guests = replies.place_of(interaction), self.app.tables, list(dict.fromkeys(guests))
        setup = Setup.choose(options, (await self.app.servers.of(place.guild_id)).defaults)
        setup = setup if "players" in options else with_room_for(setup, len(guests) + 1)
        if await offer_a_game_alone(interaction, setup):
            return
        if not tables.open_id(place.channel_id) and await point_to_home(interaction, self.app):
            return
        lobby, parent = await self._lobby(interaction, setup, guests), parent_for_threads(interaction)
        if setup.clock.is_slow and parent and parent.id == place.channel_id:
            if not await point_to_home(interaction, self.app):
                await self._open_in_thread(interaction, parent, lobby, or_here=True)
            return
        self._require_may_open_here(interaction, lobby)
        try:
            table = await tables.open(lobby)
        except ChannelTaken as taken:
            request = TableRequest(setup, tuple(guest.id for guest in guests))
            await offer_a_way_in(interaction, self.messages_of(taken.table), request)
        else:
            await self._welcome(interaction, table, is_new=True)

    async def reopen_in_thread(
        self, interaction: Interaction, table: Table, setup: Setup, parent: discord.TextChannel
    ) -> None:
        """A game of days must not hold a channel. So its lobby opens again in a thread, with the others invited."""
        user_id = interaction.user.id
        others = [chair.person.id for chair in table.scene().chairs if chair.person and chair.person.id != user_id]
        lobby = await self._lobby(interaction, setup, await find_guests(self.outbox, parent.guild, others))
        if await self._open_in_thread(interaction, parent, lobby):
            with suppress(Refusal):  # somebody has started it meanwhile
                await table.give_up_for_another(user_id)

    async def _lobby(self, interaction: Interaction, setup: Setup, guests: Sequence[Guest] = ()) -> NewLobby:
        """A lobby for this channel, with seats held for the guests. It is not yet open."""
        place, t = replies.place_of(interaction), await self.public_language(interaction)
        people = {guest.id: Person(guest.id, guest.display_name) for guest in guests}
        lobby = NewLobby(place, t.code, setup, replies.person_of(interaction), tuple(people.values()))
        await require_able_to_come(self.outbox, interaction, guests)
        return lobby

    def _require_may_open_here(self, interaction: Interaction, lobby: NewLobby) -> None:
        if lobby.place.venue is Venue.CHANNEL and (missing := missing_permission(interaction)):
            raise MissingPermission(missing)
        if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
            raise Refusal(N_("This thread is locked, so open a table somewhere else."))
        if not self.app.tables.open_id(lobby.place.channel_id):
            self._count_opening(interaction.user.id, lobby)

    def _count_opening(self, user_id: int, lobby: NewLobby) -> None:
        if not self._openings.allows(user_id):
            raise Refusal(N_("You have opened {limit} tables within a minute, so wait a little."), limit=LOBBIES)
        self.app.tables.require_room_for(user_id)
        if lobby.guests:
            self.count_invitation(user_id)

    def count_invitation(self, user_id: int) -> None:
        if not self._invitations.allows(user_id):
            message = N_("You have sent {limit} invitations within an hour, so wait, or invite nobody.")
            raise Refusal(message, limit=INVITATIONS)

    async def _welcome(self, interaction: Interaction, table: Table, *, is_new: bool) -> None:
        messages = self.messages_of(table)
        messages.touched(interaction)
        if is_new:
            self.bot.dispatch("lobby_opened", table, interaction.channel)
        if is_new and table.place.venue is Venue.GUEST:
            await messages.answer_in_public(interaction, as_new=True)
        else:
            await messages.answer_with_hand(interaction)

    async def _open_in_thread(
        self, interaction: Interaction, parent: discord.TextChannel, lobby: NewLobby, *, or_here: bool = False
    ) -> bool:
        """Making a thread can take longer than Discord waits, so the answer goes first and is redrawn.

        Says whether the lobby is open.
        """
        t, user_id = replies.language_of(interaction), interaction.user.id
        if user_id in self._awaiting_thread:
            raise Refusal(N_("I am opening a thread for you already, so wait a moment."))
        self._count_opening(user_id, lobby)
        self._awaiting_thread[user_id] = None
        try:
            show = replies.update if interaction.message and interaction.message.flags.ephemeral else replies.send
            await show(interaction, Screen.of(t("Opening a thread for your table…"), colour=GREY))
            screen = await self._settle(interaction, parent, lobby, or_here=or_here)
        except Refusal as refusal:
            await replies.update(interaction, Screen.of(replies.in_words(interaction, refusal), colour=GREY))
            return False
        finally:
            del self._awaiting_thread[user_id]
        await replies.update(interaction, screen)
        return True

    async def _settle(
        self, interaction: Interaction, parent: discord.TextChannel, lobby: NewLobby, *, or_here: bool
    ) -> Screen:
        """Open the lobby in a new thread or, failing that, `or_here`. Gives what to tell its opener."""
        t, tables = replies.language_of(interaction), self.app.tables
        try:
            thread = await self._thread_for(interaction, parent, lobby)
        except Refusal as why_not:
            if not or_here or missing_permission(interaction):
                raise
            try:
                table = await tables.open(lobby)
            except ChannelTaken:
                raise why_not from None
            self.bot.dispatch("lobby_opened", table, parent)
            told = lines(
                t("Your table is in this channel, as I could not give it a thread."), f"-# {why_not.sentence(t)}"
            )
            return Screen.of(told, *rows([my_hand(t, table.scene())]), colour=GREY)
        table = await tables.open(replace(lobby, place=lobby.place._replace(channel_id=thread.id)))
        self.bot.dispatch("lobby_opened", table, thread)
        with suppress(*NETWORK_ERRORS):  # it only lists the thread in their sidebar
            await self.outbox.request(partial(thread.add_user, interaction.user))
        go = Button.link(t("Go to the table"), link_to(table.place))
        return Screen.of(t("Your table is ready in {channel}.", channel=thread.mention), *rows([go]), colour=GREY)

    async def _thread_for(
        self, interaction: Interaction, parent: discord.TextChannel, lobby: NewLobby
    ) -> discord.Thread:
        require_threads(parent.permissions_for(parent.guild.me), private=False)
        if not self._threads.allows(lobby.opener.id):
            raise Refusal(N_("You have had {limit} threads opened within an hour, so wait a little."), limit=THREADS)
        name = f"{game_name(language(lobby.language), lobby.setup.game)} · {plain_name(lobby.opener.name)}"
        create = partial(create_thread, self.outbox, parent, name, is_brief=not lobby.setup.clock.is_slow)
        try:
            try:
                return await create()
            except discord.RateLimited as limit:
                if limit.retry_after > LONGEST_THREAD_WAIT:
                    raise
                await self._wait_for_thread(interaction, limit.retry_after)
                return await create()
        except discord.RateLimited as limit:
            message = N_("Discord is making me wait for a new thread, so try again {time}.")
            raise Refusal(message, time=timestamp(self.app.now() + limit.retry_after)) from limit
        except NETWORK_ERRORS as error:
            log.warning("A thread could not be made: server=%s channel=%s: %r", parent.guild.id, parent.id, error)
            raise Refusal(N_("Discord has not let me open a thread, so try again in a moment.")) from error

    async def _wait_for_thread(self, interaction: Interaction, seconds: float) -> None:
        told = replies.language_of(interaction)(THREAD_MUST_WAIT, time=timestamp(self.app.now() + seconds))
        await replies.update(interaction, Screen.of(told, colour=GREY))
        self._awaiting_thread[interaction.user.id] = asyncio.current_task()
        await asyncio.sleep(seconds)
        self._awaiting_thread[interaction.user.id] = None
