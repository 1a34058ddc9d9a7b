"""The base of the game's cogs: finding the table that an interaction is about."""

from __future__ import annotations

from typing import cast

from discord import Interaction

from bot.table import Table, refusals
from bot.table.place import Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.interactions.feature import Feature
from cogs.interactions.router import Answered
from cogs.table.messages.table import TableMessages
from cogs.table.messages.watcher import Watcher


class GameFeature(Feature):
    """A cog that gives tables commands and answers with their messages."""

    def messages_of(self, table: Table) -> TableMessages:
        return cast(Watcher, self.bot.get_cog("Watcher")).messages_of(table)

    async def table_here(self, interaction: Interaction) -> Table:
        return self._found(interaction, await self.app.tables.at(interaction.channel_id or 0))

    async def table_meant(self, interaction: Interaction) -> Table:
        return self._found(interaction, await self.find_table_meant(interaction))

    async def find_table_meant(self, interaction: Interaction) -> Table | None:
        """The person's table in this channel, else their latest game alone, else whatever table is here."""
        here = await self.app.tables.at(interaction.channel_id or 0)
        if here and here.is_seated(interaction.user.id):
            return here
        return await self.app.tables.latest_own(interaction.user.id) or here

    async def table_named(self, interaction: Interaction, game_id: str) -> Table:
        """The table that a button belongs to, which must be this channel's or this person's own."""
        table = await self.app.tables.get(game_id)
        if table is None:
            raise Refusal(refusals.CLOSED)
        venue = table.place.venue
        is_here = (
            table.is_seated(interaction.user.id)
            if venue is Venue.OWN
            else table.place.channel_id == interaction.channel_id
        )
        # Where the bot writes on tokens alone, a tap on a closed table is its chance to show the result.
        if not is_here or (table.progress.ending and venue is Venue.CHANNEL):
            raise Refusal(refusals.CLOSED)
        clicked = interaction.message
        if table.progress.ending and venue is Venue.GUEST and clicked and not clicked.flags.ephemeral:
            await self.messages_of(table).answer_in_public(interaction)
            raise Answered
        return self._found(interaction, table)

    def _found(self, interaction: Interaction, table: Table | None) -> Table:
        if table is None:
            raise Refusal(N_("There is no table here, so open one with `/tressette new`."))
        self.messages_of(table).touched(interaction)
        return table
