"""Leaving, ending, sitting in, and the table's votes on them."""

from __future__ import annotations

from discord import Interaction

from bot.refusal import Refusal
from bot.table import Ending, Table, seats
from bot.translations import N_
from cogs.delivery.post import missing_permission
from cogs.game.offers import offer_a_way_in
from cogs.game.screens.hand import posting_warning
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command


class Seats(Feature):
    @command(N_("Bring the table to the bottom of the channel"))
    async def table(self, interaction: Interaction) -> None:
        t, table = replies.language_of(interaction), await self.table_here(interaction)
        board = self.delivery.courier(table).board
        warning = posting_warning(t, missing_permission(interaction), is_shut_out=board.is_shut_out)
        await replies.say(interaction, warning or t("Here is the table."))
        board.move_down()

    @command(N_("Hand your seat to the computer"))
    async def leave(self, interaction: Interaction) -> None:
        t, table = replies.language_of(interaction), await self.table_here(interaction)
        await table.act(interaction.user.id, seats.leave, interaction.user.id)
        plays_on = table.session.game and not table.session.ending
        await replies.say(interaction, t("The computer has your seat.") if plays_on else t("You have left the table."))

    @command(N_("End the game with no result, if everyone agrees"))
    async def end(self, interaction: Interaction) -> None:
        await self._end(interaction, await self.table_here(interaction))

    @click("close")
    async def close(self, interaction: Interaction, game_id: str) -> None:
        await self._end(interaction, await self.table_named(interaction, game_id))

    @click("offer")
    async def offer(self, interaction: Interaction, game_id: str) -> None:
        await offer_a_way_in(interaction, await self.table_named(interaction, game_id))

    @click("sit")
    async def sit(self, interaction: Interaction, game_id: str, seat: int) -> None:
        table, person = await self.table_named(interaction, game_id), replies.person_of(interaction)
        self.app.tables.require_room_for(person.id)
        await table.act(person.id, seats.ask_for_seat, person, seat, table.question_expiry)
        await self.delivery.courier(table).panel(interaction).answer(interaction)

    @click("handover")
    async def hand_over(self, interaction: Interaction, game_id: str, seat: int) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)
        await table.act(
            interaction.user.id, seats.ask_to_hand_over, interaction.user.id, seat, table.turn_began, self.app.now()
        )
        is_done = table.scene().chairs[seat].computer
        await replies.say(
            interaction, t("The computer has that seat for now.") if is_done else t("I have asked the others.")
        )

    @click("vote")
    async def vote(self, interaction: Interaction, game_id: str, number: int, agree: bool) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)
        await table.act(interaction.user.id, seats.vote, interaction.user.id, number, agree)
        await replies.say(interaction, t("You have agreed.") if agree else t("You have refused."))

    async def _end(self, interaction: Interaction, table: Table) -> None:
        t, user = replies.language_of(interaction), interaction.user.id
        is_outsider = table.session.player(user) is None
        if is_outsider and (interaction.permissions.manage_messages or table.is_idle_solo_game):
            await table.close(Ending.ENDED)
        elif table.scene(user).seat is None:
            raise Refusal(N_("Only the players, or a moderator who is not playing, can end this game, so ask them."))
        else:
            await table.end(user)
        is_closed = table.session.ending is not None
        await replies.say(interaction, t("The table is closed.") if is_closed else t("I have asked the others."))
