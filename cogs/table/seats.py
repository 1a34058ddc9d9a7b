"""Leaving, ending, sitting in, and the table's votes on them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from discord import Interaction

from bot.table import Scene, Table
from bot.table.place import Kind, Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.permissions import missing_permission
from cogs.interactions.router import unknown_button
from cogs.table.feature import GameFeature
from cogs.table.messages.hand import posting_warning
from cogs.table.offers import offer_a_way_in
from cogs.table.screens.alone import give_up_screen
from cogs.ui.blocks import Screen

# A feature for which leaving a table means more adds its own question here.
LEAVE_QUESTIONS: dict[Kind, Callable[[Language, Scene], Awaitable[Screen]]] = {}


class Seats(GameFeature):
    """The commands and buttons that are about the table, and not about cards."""

    @command(N_("Bring the table to the bottom of the channel"))
    async def table(self, interaction: Interaction) -> None:
        t, table = replies.language_of(interaction), await self.table_here(interaction)
        messages = self.messages_of(table)
        if table.place.venue is Venue.GUEST:
            await messages.answer_in_public(interaction, as_new=True)
            return
        public = messages.public
        assert public is not None
        warning = posting_warning(t, missing_permission(interaction), public.trouble)
        await replies.say(interaction, warning or t("Here is the table."))
        public.move_down(public.in_play)

    @command(N_("Hand your seat to the computer"))
    async def leave(self, interaction: Interaction) -> None:
        t, table = replies.language_of(interaction), await self.table_meant(interaction)
        if table.place.venue is Venue.OWN:
            await self._ask_to_give_up(interaction, table)
            return
        if table.is_seated(interaction.user.id) and (
            question := LEAVE_QUESTIONS.get((scene := table.scene()).occasion.kind)
        ):
            await replies.send(interaction, await question(t, scene))
            return
        await table.leave(interaction.user.id)
        plays_on = table.progress.deals and not table.progress.ending
        await replies.say(interaction, t("The computer has your seat.") if plays_on else t("You have left the table."))

    @command(N_("End the game with no result, if everyone agrees"))
    async def end(self, interaction: Interaction) -> None:
        here = await self.app.tables.at(interaction.channel_id or 0)
        may_close = here and (_is_moderator(interaction) or here.way_in(interaction.user.id).may_close)
        await self._end(interaction, await (self.table_here if may_close else self.table_meant)(interaction))

    @click("giveup")
    async def give_up(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        if table.place.venue is not Venue.OWN:
            raise unknown_button()
        messages = self.messages_of(table)
        with messages.answering(interaction):
            await table.leave(interaction.user.id)
            await messages.answer_with_hand(interaction)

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
        await replies.say(
            interaction, t("The computer has that seat for now.") if is_done else t("I have asked the others.")
        )

    @click("vote")
    async def vote(self, interaction: Interaction, game_id: str, number: int, agree: bool) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)
        await table.vote(interaction.user.id, number, agree=agree)
        await replies.say(interaction, t("You have agreed.") if agree else t("You have refused."))

    async def _end(self, interaction: Interaction, table: Table) -> None:
        t = replies.language_of(interaction)
        if table.place.venue is Venue.OWN:
            await self._ask_to_give_up(interaction, table)
            return
        await table.end(interaction.user.id, is_moderator=_is_moderator(interaction))
        await replies.say(
            interaction, t("The table is closed.") if table.progress.ending else t("I have asked the others.")
        )

    async def _ask_to_give_up(self, interaction: Interaction, table: Table) -> None:
        scene = table.scene(interaction.user.id)
        if scene.occasion.kind is Kind.DAILY:
            raise Refusal(N_("The daily deal waits for you until the day is over, so there is no need to leave it."))
        await replies.send(interaction, give_up_screen(replies.language_of(interaction), scene))


def _is_moderator(interaction: Interaction) -> bool:
    # In a DM or a group Discord grants everybody everything, but nobody there is a moderator.
    return interaction.guild_id is not None and interaction.permissions.manage_messages
