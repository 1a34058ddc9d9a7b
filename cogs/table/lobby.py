"""The lobby's buttons."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace

from discord import Interaction

from bot.computer import Level
from bot.table import Table
from bot.table.place import Venue
from cogs.interactions import replies
from cogs.interactions.feature import click
from cogs.interactions.members import look_up
from cogs.table.feature import GameFeature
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
