"""The table's Deals button, which shows anybody a deal that is over, in private."""

from __future__ import annotations

from discord import Interaction

from bot.engine import Phase
from bot.table import Chair, Person, Table
from bot.table.place import Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.interactions import replies
from cogs.interactions.feature import click
from cogs.interactions.router import unknown_button
from cogs.table.feature import GameFeature
from cogs.table.screens.story import handover
from cogs.table.screens.table import HANDOVERS_TOLD, deal_screen
from cogs.ui.blocks import Screen, lines
from cogs.ui.narration import Narrator
from cogs.ui.text import escaped, short_names


class EarlierDeals(GameFeature):
    """A deal comes from its table, or from the cellar once that has been cleared away."""

    @click("deals")
    async def show(self, interaction: Interaction, game_id: str, number: int = 0) -> None:
        """With no number, the latest, in a new message."""
        t, table = replies.language_of(interaction), await self.app.tables.get(game_id)
        if table is None:
            screen = await self._from_cellar(t, replies.place_of(interaction).guild_id, game_id, number)
        elif table.place.channel_id == interaction.channel_id and table.place.venue is not Venue.OWN:
            screen = self._from_table(t, table, number)
        else:
            raise unknown_button()
        is_on_own_copy = number and interaction.message and interaction.message.flags.ephemeral
        await (replies.update if is_on_own_copy else replies.send)(interaction, screen)

    def _from_table(self, t: Language, table: Table, number: int) -> Screen:
        deals = len(table.scene().counted)
        scene = table.scene(deal=_one_of(deals, number))
        narrator = Narrator.of(t, self.faces(t), scene)
        remark = lines(*(handover(t, scene, change) for change in scene.handovers[-HANDOVERS_TOLD:]))
        return deal_screen(narrator, scene.id, scene.chairs, scene.open_hands, deals, remark)

    async def _from_cellar(self, t: Language, guild_id: int, game_id: str, number: int) -> Screen:
        stored = await self.app.cellar.game(guild_id, game_id)
        if stored is None:
            raise Refusal(N_("That game is sealed until others have played its cards, or is no longer kept."))
        game = stored.record.game
        deals = sum(deal.phase is Phase.OVER for deal in game.deals)
        number = _one_of(deals, number)
        chairs = [Chair(computer=True) if name is None else Chair(Person(0, name)) for name in stored.names]
        narrator = Narrator(t, self.faces(t), game.view(None, number), tuple(map(escaped, short_names(t, chairs))))
        people = stored.participants
        is_shared = any(each.forfeited or not each.credited for each in people)
        remark = t("A seat that changed hands goes by the person who played most in it.") if is_shared else None
        return deal_screen(narrator, game_id, chairs, game.deals[number - 1].dealt, deals, remark)


def _one_of(deals: int, number: int) -> int:
    """A deal that is still in play is never among them."""
    if not 0 <= number <= deals or not deals:
        raise unknown_button()
    return number or deals
