"""`/tressette privacy`, which also works in a direct message."""

from __future__ import annotations

from typing import TYPE_CHECKING

import discord

from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.cellar.downloads import Exporter
from cogs.cellar.screens.privacy import erase_question, erased_screen, privacy_screen
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access, unknown_button
from data.database import StorageError

if TYPE_CHECKING:
    from bot.client import TressetteBot


class Privacy(Feature):
    """A person's download and erasure."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.exporter = Exporter(bot.app.cellar.export_person, bot.app.now)

    @command(N_("See what is stored about you, download it or erase it"), access=Access.ANYWHERE)
    @click("myprivacy")
    async def privacy(self, interaction: discord.Interaction) -> None:
        await replies.send(interaction, privacy_screen(replies.language_of(interaction)))

    @click("privacy", Access.ANYWHERE)
    async def back(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, privacy_screen(replies.language_of(interaction)))

    @click("mydata", Access.ANYWHERE)
    async def download(self, interaction: discord.Interaction) -> None:
        await self.exporter.send(interaction, interaction.user.id)

    @click("askerase", Access.ANYWHERE)
    async def ask_to_erase(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, erase_question(replies.language_of(interaction), interaction.user.id))

    @click("erase", Access.ANYWHERE)
    async def erase(self, interaction: discord.Interaction, user_id: int) -> None:
        user = interaction.user
        if user_id != user.id:
            raise unknown_button()
        await interaction.response.defer()
        try:
            await self.app.erase(user.id, {user.name, user.display_name, user.global_name or user.name})
        except StorageError as error:
            # The usual answer says that nothing has changed, which may not be so.
            raise Refusal(N_("The erasure could not be finished, so press the button again in a moment.")) from error
        self.bot.dispatch("person_erased", user.id)
        await replies.update(interaction, erased_screen(replies.language_of(interaction)))
