"""Challenge to Tressette, in a member's menu."""

from __future__ import annotations

from typing import cast

import discord
from discord import Interaction, app_commands

from bot.text.translations import N_
from cogs.interactions.feature import Feature
from cogs.interactions.router import Access
from cogs.table.opening import Opening


class Challenge(Feature):
    """Opens a table for two, with the other seat held."""

    async def cog_load(self) -> None:
        # discord.py has no decorator for a menu in a cog. In the bot's own DM there is nobody to challenge.
        menu = app_commands.ContextMenu(
            name=N_("Challenge to Tressette"),
            callback=self.challenge,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=True),
            extras={"access": Access.ANYWHERE},
        )
        self.bot.tree.add_command(menu)

    async def challenge(self, interaction: Interaction, rival: discord.User) -> None:
        await cast(Opening, self.bot.get_cog("Opening")).open_as_asked(interaction, {"game": "due"}, [rival])
