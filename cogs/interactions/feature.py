"""The base of every cog: it joins the shared command groups, and its click handlers join the router."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import TressetteBot
from bot.text.translations import Language, language
from cogs.delivery.delivery import Delivery
from cogs.delivery.outbox import Outbox
from cogs.interactions.replies import place_of
from cogs.interactions.router import Access, Router
from cogs.ui.text import Faces

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


def click(action: str, access: Access = Access.ANYWHERE) -> Callable[[Handler], Handler]:
    """Handle the controls made with `custom_id(action, ...)`.

    The id's parts become the arguments, converted by their annotations. A select's value, or a form's answers,
    come last. Under `@command`, it makes a button that runs the command with no options.
    """

    def mark(handler: Handler) -> Handler:
        handler.click = (action, access)  # type: ignore[attr-defined]
        return handler

    return mark


def command(
    description: str, *, name: str | None = None, access: Access = Access.ANYWHERE, alone: bool = False
) -> Callable[[Any], app_commands.Command[Any, ..., None]]:
    """Declare a subcommand of `/tressette`, or of `/tressette-admin` for managers, or with `alone` a whole command."""
    extras = {"access": access, "alone": alone}
    return app_commands.command(name=name or discord.utils.MISSING, description=description, extras=extras)


class Feature(commands.Cog):
    """A cog with the app's services at hand."""

    def __init__(self, bot: TressetteBot) -> None:
        self.bot = bot
        self.app = bot.app

    @classmethod
    async def install(cls, bot: TressetteBot) -> None:
        cog = cls(bot)
        await bot.add_cog(cog)
        for each in cog.get_app_commands():
            if not each.extras["alone"]:
                bot.tree.remove_command(each.name)
                cog.router.group_for(each.extras["access"]).add_command(each)
        for member in vars(cls).values():
            is_command = isinstance(member, app_commands.Command)
            function = member.callback if is_command else member
            if hasattr(function, "click"):
                (action, access), handler = function.click, function.__get__(cog)
                cog.router.add(action, access, _without_options(handler) if is_command else handler)

    @property
    def router(self) -> Router:
        return cast(Router, self.bot.get_cog("Router"))

    @property
    def delivery(self) -> Delivery:
        return cast(Delivery, self.bot.get_cog("Delivery"))

    @property
    def outbox(self) -> Outbox:
        return self.delivery.outbox

    def faces(self, t: Language) -> Faces:
        return self.delivery.emoji.faces(t)

    async def public_language(self, interaction: discord.Interaction) -> Language:
        """The server's chosen language, else a Community server's own, else this user's; and the server's deck."""
        chosen = await self.app.servers.of(place_of(interaction).guild_id)
        is_community = interaction.guild is not None and "COMMUNITY" in interaction.guild.features
        return language(
            chosen.language or (interaction.guild_locale if is_community else interaction.locale), chosen.deck
        )

    async def server_language(self, guild: discord.Guild) -> Language:
        """The same, for a message that answers no interaction. Discord gives English for a server that has none."""
        chosen = await self.app.servers.of(guild.id)
        return language(chosen.language or guild.preferred_locale, chosen.deck)


def _without_options(handler: Callable[..., Awaitable[None]]) -> Callable[[discord.Interaction], Awaitable[None]]:
    async def run(interaction: discord.Interaction) -> None:
        await handler(interaction)

    return run
