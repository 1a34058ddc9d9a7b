"""`/tressette rules`."""

from discord import Interaction

from bot.text.translations import N_
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access, unknown_button
from cogs.learn.screens.rules import PAGES, rules_screen
from cogs.ui.blocks import Screen


class Rulebook(Feature):
    """The rules, a private page at a time."""

    @command(N_("Read the rules"), access=Access.ANYWHERE)
    @click("howto")
    async def rules(self, interaction: Interaction) -> None:
        table = await self.app.tables.at(interaction.channel_id or 0)
        page = table.scene().setup.game if table else "tressette"
        await replies.send(interaction, self._screen(interaction, page))

    @click("rules", Access.ANYWHERE)
    async def turn_to(self, interaction: Interaction, page: str) -> None:
        if page not in PAGES:
            raise unknown_button()
        await replies.update(interaction, self._screen(interaction, page))

    def _screen(self, interaction: Interaction, page: str) -> Screen:
        pictures = self.app.preferences.of(interaction.user.id).pictures
        return rules_screen(replies.language_of(interaction), page, pictures=pictures)
