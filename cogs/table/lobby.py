"""The lobby's buttons and forms. Only an older lobby shows Add computer, or a list of levels."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import cast

from discord import Interaction

from bot.computer import Level
from bot.table import Clock, Person, Table, refusals
from bot.table.place import Venue
from bot.text.refusal import Refusal
from cogs.interactions import forms, replies
from cogs.interactions.feature import click
from cogs.interactions.members import look_up
from cogs.interactions.threads import parent_for_threads
from cogs.table import rules_form
from cogs.table.feature import GameFeature
from cogs.table.guests import require_able_to_come
from cogs.table.opening import Opening
from cogs.ui.blocks import custom_id

ROLL_CALL_SECONDS = 1


class Lobby(GameFeature):
    """Everything between opening a table and Start."""

    @click("join")
    async def join(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await table.join(replies.person_of(interaction))
        await self.messages_of(table).answer_with_hand(interaction)

    @click("leave")
    async def leave(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, Table.leave_lobby)

    @click("decline")
    async def decline(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await table.decline(interaction.user.id)
        t = replies.language_of(interaction)
        await replies.say(interaction, t("You have declined, and the seat is free."))

    @click("computer")
    async def add_computer(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, Table.add_computer)

    @click("level")
    async def set_level(self, interaction: Interaction, game_id: str, level: Level) -> None:
        await self._change(
            interaction, game_id, lambda table, user_id: table.change_setup(user_id, replace(table.setup, level=level))
        )

    @click("terms")
    async def ask_for_rules(self, interaction: Interaction, game_id: str) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)
        table.require_in_lobby(interaction.user.id)
        fields = rules_form.fields(t, table.setup, has_clock=table.place.venue is Venue.CHANNEL)
        await forms.ask(interaction, custom_id("setterms", game_id), t("The rules of this game"), *fields)

    @click("setterms")
    async def change_rules(
        self,
        interaction: Interaction,
        game_id: str,
        game: str,
        length: str,
        departures: list[str],
        level: Level,
        clock: Clock = Clock.NONE,
    ) -> None:
        table, parent = await self.table_named(interaction, game_id), parent_for_threads(interaction)
        setup = rules_form.read(game, length, departures, level, clock)
        if setup.clock.is_slow and not table.setup.clock.is_slow and parent and parent.id == table.place.channel_id:
            table.require_in_lobby(interaction.user.id)
            await self._opening.reopen_in_thread(interaction, table, setup, parent)
        else:
            await self._change(interaction, game_id, lambda table, user_id: table.change_setup(user_id, setup))

    @click("invite")
    async def ask_for_guests(self, interaction: Interaction, game_id: str) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)
        table.require_in_lobby(interaction.user.id)
        seats = sum(chair.person is None for chair in table.scene().chairs)
        if not seats:
            raise Refusal(refusals.NO_SEAT_FOR_GUEST)
        whom = forms.members("guests", t("Whom?"), t("I mention them, and hold a seat for each."), most=seats)
        await forms.ask(interaction, custom_id("guests", game_id), t("Invite"), whom)

    @click("guests")
    async def invite(self, interaction: Interaction, game_id: str, user_ids: list[int]) -> None:
        async def hold_seats(table: Table, user_id: int) -> None:
            guests = forms.picked(interaction, user_ids)
            await require_able_to_come(self.outbox, interaction, guests)
            self._opening.count_invitation(user_id)
            await table.invite(user_id, [Person(guest.id, guest.display_name) for guest in guests])

        await self._change(interaction, game_id, hold_seats)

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

    @property
    def _opening(self) -> Opening:
        return cast(Opening, self.bot.get_cog("Opening"))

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
        guild = interaction.guild
        if guild is None or table.place.venue is not Venue.CHANNEL or not table.is_seated(interaction.user.id):
            return set()
        others = {chair.person.id for chair in table.scene().chairs if chair.person and not chair.held}
        found = await look_up(self.outbox, guild, others - {interaction.user.id}, ROLL_CALL_SECONDS)
        return {user_id for user_id, member in found.items() if member is None}
