"""`/tressette stats` and `/tressette history`."""

from __future__ import annotations

import discord
from discord import app_commands

from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.cellar.downloads import require_attachments
from cogs.cellar.options import server_of
from cogs.cellar.screens.history import history_screen, record_screen
from cogs.cellar.screens.stats import puzzles_only_screen, stats_screen
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access, unknown_button
from cogs.ui.blocks import Screen

_WHOSE = N_("Yourself, unless you choose somebody")


class Players(Feature):
    """One player's figures and games."""

    @command(N_("See a player's bottles, rating and rivals"), access=Access.ANYWHERE)
    @app_commands.describe(member=_WHOSE)
    @click("mystats")
    async def stats(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        await replies.send(interaction, await self._stats(interaction, await self._whose(interaction, member), None))

    @click("stats", Access.ANYWHERE)
    async def chart(self, interaction: discord.Interaction, user_id: int, kind: str) -> None:
        await replies.update(interaction, await self._stats(interaction, user_id, kind))

    @command(N_("See a player's past games, with their records and reviews"), access=Access.ANYWHERE)
    @app_commands.describe(member=_WHOSE)
    @click("myhistory")
    async def history(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        await replies.send(interaction, await self._history(interaction, await self._whose(interaction, member), 0))

    @click("history", Access.ANYWHERE)
    async def turn_to(self, interaction: discord.Interaction, user_id: int, page: int) -> None:
        await replies.update(interaction, await self._history(interaction, user_id, page))

    @click("record", Access.ANYWHERE)
    async def record(self, interaction: discord.Interaction, game_id: str) -> None:
        require_attachments(interaction)
        game = await self.app.cellar.game(server_of(interaction), game_id)
        if game is None:
            raise unknown_button()
        await replies.send(interaction, record_screen(replies.language_of(interaction), game))

    async def _whose(self, interaction: discord.Interaction, member: discord.User | None) -> int:
        """The player asked about. Discord tells the bot a name only at such times, so the cellar takes note of it."""
        player = member or interaction.user
        # Somebody who has left the server comes without their nickname.
        if interaction.guild_id is None or isinstance(player, discord.Member):
            await self.app.cellar.note_name(server_of(interaction), Person(player.id, player.display_name))
        return player.id

    async def _stats(self, interaction: discord.Interaction, user_id: int, kind: str | None) -> Screen:
        stats = await self.app.cellar.stats(server_of(interaction), user_id, interaction.user.id)
        if stats is None and user_id == interaction.user.id and (solver := await self.app.puzzles.solver(user_id)):
            return puzzles_only_screen(replies.language_of(interaction), solver)
        if stats is None:
            raise _no_games(interaction, user_id)
        return stats_screen(replies.language_of(interaction), stats, kind)

    async def _history(self, interaction: discord.Interaction, user_id: int, page: int) -> Screen:
        history = await self.app.cellar.history(server_of(interaction), user_id, page)
        if not history.games:
            raise _no_games(interaction, user_id)
        return history_screen(replies.language_of(interaction), history)


def _no_games(interaction: discord.Interaction, user_id: int) -> Refusal:
    if user_id == interaction.user.id:
        return Refusal(N_("You have no games here yet, so finish one first."))
    return Refusal(N_("That player has no games here yet, so invite them with `/tressette new`."))
