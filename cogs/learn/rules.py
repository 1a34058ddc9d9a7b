"""`/tressette rules`."""

from discord import Interaction

from bot.translations import N_
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access, unknown_button
from cogs.learn.screens.rules import PAGES, rules_screen


class Rulebook(Feature):
    @command(N_("Read the rules"), access=Access.ANYWHERE)
    async def rules(self, interaction: Interaction) -> None:
        table = await self.app.tables.at(interaction.channel_id or 0)
        page = table.session.setup.game if table else "tressette"
        await replies.send(interaction, rules_screen(replies.language_of(interaction), page))

    @click("rules", Access.ANYWHERE)
    async def turn_to(self, interaction: Interaction, page: str) -> None:
        if page not in PAGES:
            raise unknown_button()
        await replies.update(interaction, rules_screen(replies.language_of(interaction), page))
