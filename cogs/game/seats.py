"""Leaving, ending, sitting in, and the table's votes on them."""

from __future__ import annotations

from discord import Interaction

from bot.table import Table
from bot.table.place import Venue
from bot.translations import N_
from cogs.game.feature import GameFeature
from cogs.game.messages.trouble import missing_permission, posting_warning
from cogs.game.offers import offer_a_way_in
from cogs.interactions import replies
from cogs.interactions.feature import click, command


class Seats(GameFeature):
    """The commands and buttons that are about the table, and not about cards."""

    @command(N_("Bring the table to the bottom of the channel"))
    async def table(self, interaction: Interaction) -> None:
        t, table = replies.language_of(interaction), await self.table_here(interaction)
        public = self.messages_of(table).public
        assert public is not None
        missing = missing_permission(interaction) if table.place.venue is Venue.CHANNEL else None
        await self._say(interaction, table, posting_warning(t, missing, public.trouble) or t("Here is the table."))
        public.move_down()

    @command(N_("Hand your seat to the computer"))
    async def leave(self, interaction: Interaction) -> None:
        t, table = replies.language_of(interaction), await self.table_here(interaction)
        await table.leave(interaction.user.id)
        plays_on = table.progress.deals and not table.progress.ending
        await self._say(
            interaction, table, t("The computer has your seat.") if plays_on else t("You have left the table.")
        )

    @command(N_("End the game with no result, if everyone agrees"))
    async def end(self, interaction: Interaction) -> None:
        await self._end(interaction, await self.table_here(interaction))

    @click("close")
    async def close(self, interaction: Interaction, game_id: str) -> None:
        await self._end(interaction, await self.table_named(interaction, game_id))

    @click("offer")
    async def offer(self, interaction: Interaction, game_id: str) -> None:
        await offer_a_way_in(interaction, self.messages_of(await self.table_named(interaction, game_id)))

    @click("sit")
    async def sit(self, interaction: Interaction, game_id: str, seat: int) -> None:
        table = await self.table_named(interaction, game_id)
        await table.ask_for_seat(replies.person_of(interaction), seat)
        await self.messages_of(table).answer_with_hand(interaction)

    @click("handover")
    async def hand_over(self, interaction: Interaction, game_id: str, seat: int) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)
        await table.ask_to_hand_over(interaction.user.id, seat)
        is_done = table.scene().chairs[seat].computer
        await self._say(
            interaction, table, t("The computer has that seat for now.") if is_done else t("I have asked the others.")
        )

    @click("vote")
    async def vote(self, interaction: Interaction, game_id: str, number: int, agree: bool) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)
        await table.vote(interaction.user.id, number, agree=agree)
        await self._say(interaction, table, t("You have agreed.") if agree else t("You have refused."))

    async def _end(self, interaction: Interaction, table: Table) -> None:
        t = replies.language_of(interaction)
        # In a DM or a group Discord grants everybody everything, but nobody there is a moderator.
        is_moderator = interaction.guild_id is not None and interaction.permissions.manage_messages
        await table.end(interaction.user.id, is_moderator=is_moderator)
        await self._say(
            interaction, table, t("The table is closed.") if table.progress.ending else t("I have asked the others.")
        )

    async def _say(self, interaction: Interaction, table: Table, sentence: str) -> None:
        messages = self.messages_of(table)
        messages.lend(await replies.say(interaction, sentence))
