"""`/bottles` and the hall of fame."""

from __future__ import annotations

from enum import StrEnum

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cellar import ALL, Period, Ranking
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.cellar.options import GAME_CHOICES, known_kind, server_of
from cogs.cellar.screens.board import ALL_GAMES, PERIODS, board_screen, evenings_screen, ratings_screen
from cogs.cellar.screens.hall import hall_screen
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access
from cogs.ui.blocks import Screen


class By(StrEnum):
    """What a leaderboard ranks by."""

    BOTTLES = "bottles"
    RATING = "rating"
    EVENINGS = "evenings"


_BY = {By.BOTTLES: N_("By bottles"), By.RATING: N_("By rating"), By.EVENINGS: N_("By points from evenings")}


class Bottles(Feature):
    """The leaderboards and the hall of fame."""

    @command(N_("See who has won the most bottles here"), access=Access.ANYWHERE, alone=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.describe(
        period=N_("This season, unless you choose another period"),
        who=N_("Rank players or partnerships"),
        game=N_("All games, unless you choose one"),
        by=N_("Rank by bottles, by rating or by points from evenings"),
    )
    @app_commands.choices(
        period=[Choice(name=name, value=period.value) for period, name in PERIODS.items()],
        who=[Choice(name=N_("Players"), value="players"), Choice(name=N_("Partnerships"), value="partnerships")],
        game=[Choice(name=ALL_GAMES, value=ALL), *GAME_CHOICES],
        by=[Choice(name=name, value=by.value) for by, name in _BY.items()],
    )
    async def bottles(
        self,
        interaction: discord.Interaction,
        period: str = "season",
        who: str = "players",
        game: str = ALL,
        by: str = "bottles",
    ) -> None:
        ranking = Ranking(Period(period), who == "partnerships", game)
        if by == By.RATING and ranking != Ranking(kind=game):
            raise Refusal(N_("A rating is one player's and has no period, so leave out `period` and `who`."))
        if by == By.EVENINGS and ranking.pairs:
            raise Refusal(N_("Partners change in every round of an evening, so leave out `who`."))
        await self.app.cellar.note_name(server_of(interaction), replies.person_of(interaction))
        screen = await self._screen(interaction, await self.public_language(interaction), ranking, 0, By(by))
        await replies.send(interaction, screen, public=True)

    @click("board", Access.ANYWHERE)
    async def turn_to(
        self, interaction: discord.Interaction, asker: int, period: Period, pairs: bool, kind: str, page: int
    ) -> None:
        await self._show(interaction, asker, Ranking(period, pairs, known_kind(kind)), page)

    @click("boardperiod", Access.ANYWHERE)
    async def choose_period(
        self, interaction: discord.Interaction, asker: int, pairs: bool, kind: str, period: Period
    ) -> None:
        await self._show(interaction, asker, Ranking(period, pairs, known_kind(kind)), 0)

    @click("boardkind", Access.ANYWHERE)
    async def choose_kind(
        self, interaction: discord.Interaction, asker: int, period: Period, pairs: bool, kind: str
    ) -> None:
        await self._show(interaction, asker, Ranking(period, pairs, known_kind(kind)), 0)

    @click("ratings", Access.ANYWHERE)
    async def show_ratings(self, interaction: discord.Interaction, asker: int, kind: str, page: int = 0) -> None:
        await self._show(interaction, asker, Ranking(kind=known_kind(kind)), page, By.RATING)

    @click("evenings", Access.ANYWHERE)
    async def show_evenings(
        self, interaction: discord.Interaction, asker: int, kind: str, period: Period, page: int = 0
    ) -> None:
        await self._show(interaction, asker, Ranking(period, kind=known_kind(kind)), page, By.EVENINGS)

    @click("fame", Access.ANYWHERE)
    async def open_hall(self, interaction: discord.Interaction) -> None:
        hall = await self.app.cellar.hall(server_of(interaction))
        await replies.send(interaction, hall_screen(replies.language_of(interaction), hall))

    @click("famepage", Access.ANYWHERE)
    async def turn_hall(self, interaction: discord.Interaction, page: int) -> None:
        hall = await self.app.cellar.hall(server_of(interaction), page)
        await replies.update(interaction, hall_screen(replies.language_of(interaction), hall))

    async def _show(
        self, interaction: discord.Interaction, asker: int, ranking: Ranking, page: int, by: By = By.BOTTLES
    ) -> None:
        """A board turns for the one who asked for it. Anyone else gets a private copy, with their own place."""
        viewer = interaction.user.id
        in_public = viewer == asker and interaction.message is not None and not interaction.message.flags.ephemeral
        t = await self.public_language(interaction) if in_public else replies.language_of(interaction)
        answer = replies.update if viewer == asker else replies.send
        await answer(interaction, await self._screen(interaction, t, ranking, page, by))

    async def _screen(
        self, interaction: discord.Interaction, t: Language, ranking: Ranking, page: int, by: By
    ) -> Screen:
        cellar, guild_id, viewer = self.app.cellar, server_of(interaction), interaction.user.id
        if by is By.EVENINGS:
            return evenings_screen(t, await cellar.evenings.board(guild_id, viewer, ranking, page), viewer)
        if by is By.RATING:
            return ratings_screen(t, await cellar.rating_board(guild_id, viewer, ranking.kind, page), viewer)
        return board_screen(t, await cellar.board(guild_id, viewer, ranking, page), viewer)
