"""Keeps every tournament's messages and threads in step with it."""

from __future__ import annotations

from typing import cast

import discord
from discord.ext import commands

from bot.client import TressetteBot
from bot.tournament.state import Tournament
from cogs.interactions.feature import Feature
from cogs.interactions.router import unknown_button
from cogs.tournament.messages import TournamentMessages
from cogs.tournament.threads import Threads


class TournamentWatcher(Feature):
    """Listens to the tournaments."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._messages: dict[str, TournamentMessages] = {}
        self._has_started = False
        self.app.tournaments.subscribe(self._changed)

    def messages_of(self, tournament: Tournament) -> TournamentMessages:
        if tournament.id not in self._messages:
            self._messages[tournament.id] = TournamentMessages(self.delivery, tournament, self._messages.pop)
        return self._messages[tournament.id]

    def touched(self, tournament_id: str) -> None:
        """Somebody is there, so try again whatever was refused."""
        if (messages := self._messages.get(tournament_id)) and (messages.trouble or messages.thread_trouble):
            messages.rewrite()
            self.app.director.wake(tournament_id)

    def _changed(self, tournament: Tournament) -> None:
        if self._has_started and (tournament.id in self._messages or not tournament.is_put_away):
            messages = self.messages_of(tournament)
            messages.tournament = tournament
            messages.refresh()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_started:
            self._has_started = True
            await self.app.director.start(Threads(self.delivery, self.messages_of))


class TournamentFeature(Feature):
    """A cog whose buttons belong to a tournament."""

    async def tournament_named(self, interaction: discord.Interaction, tournament_id: str) -> Tournament:
        tournament = await self.app.tournaments.find(tournament_id)
        if tournament is None or tournament.guild_id != interaction.guild_id:
            raise unknown_button()
        cast(TournamentWatcher, self.bot.get_cog("TournamentWatcher")).touched(tournament_id)
        return tournament
