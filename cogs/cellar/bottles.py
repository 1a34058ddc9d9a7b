"""`/bottles` and the hall of fame."""

from __future__ import annotations

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cellar import Period, Ranking
from bot.translations import N_
from cogs.cellar.options import GAME_CHOICES, known_kind, server_of
from cogs.cellar.screens.board import ALL_GAMES, PERIODS, board_screen, hall_screen
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from data.cellar import ALL


class Bottles(Feature):
    @command(N_("See who has won the most bottles in this server"), alone=True)
    @app_commands.describe(
        period=N_("This season, unless you choose another period"),
        who=N_("Rank players or partnerships"),
        game=N_("All games, unless you choose one"),
    )
    @app_commands.choices(
        period=[Choice(name=name, value=period.value) for period, name in PERIODS.items()],
        who=[Choice(name=N_("Players"), value="players"), Choice(name=N_("Partnerships"), value="partnerships")],
        game=[Choice(name=ALL_GAMES, value=ALL), *GAME_CHOICES],
    )
    async def bottles(
        self, interaction: discord.Interaction, period: str = "season", who: str = "players", game: str = ALL
    ) -> None:
        t, viewer = await self.public_language(interaction), interaction.user.id
        ranking = Ranking(Period(period), who == "partnerships", game)
        board = await self.app.cellar.board(server_of(interaction), viewer, ranking)
        await replies.send(interaction, board_screen(t, board, viewer), public=True)

    @click("board")
    async def turn_to(
        self, interaction: discord.Interaction, asker: int, period: Period, pairs: bool, kind: str, page: int
    ) -> None:
        await self._show(interaction, asker, Ranking(period, pairs, known_kind(kind)), page)

    @click("boardperiod")
    async def choose_period(
        self, interaction: discord.Interaction, asker: int, pairs: bool, kind: str, period: Period
    ) -> None:
        await self._show(interaction, asker, Ranking(period, pairs, known_kind(kind)), 0)

    @click("boardkind")
    async def choose_kind(
        self, interaction: discord.Interaction, asker: int, period: Period, pairs: bool, kind: str
    ) -> None:
        await self._show(interaction, asker, Ranking(period, pairs, known_kind(kind)), 0)

    @click("fame")
    async def open_hall(self, interaction: discord.Interaction) -> None:
        hall = await self.app.cellar.hall(server_of(interaction))
        await replies.send(interaction, hall_screen(replies.language_of(interaction), hall))

    @click("famepage")
    async def turn_hall(self, interaction: discord.Interaction, page: int) -> None:
        hall = await self.app.cellar.hall(server_of(interaction), page)
        await replies.update(interaction, hall_screen(replies.language_of(interaction), hall))

    async def _show(self, interaction: discord.Interaction, asker: int, ranking: Ranking, page: int) -> None:
        """A board turns for the one who asked for it. Anyone else gets a private copy, with their own place."""
        viewer = interaction.user.id
        board = await self.app.cellar.board(server_of(interaction), viewer, ranking, page)
        in_public = viewer == asker and interaction.message is not None and not interaction.message.flags.ephemeral
        t = await self.public_language(interaction) if in_public else replies.language_of(interaction)
        answer = replies.update if viewer == asker else replies.send
        await answer(interaction, board_screen(t, board, viewer))
