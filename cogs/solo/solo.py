"""`/tressette solo`: a game against computers, in one private message."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from discord import Interaction

from bot.client import TressetteBot
from bot.computer import Level
from bot.table import ChannelTaken, Setup, Table
from bot.table.place import Kind, Occasion, Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.options import given, table_options
from cogs.interactions.router import unknown_button
from cogs.interactions.throttle import Throttle
from cogs.table.feature import GameFeature
from cogs.table.request import TableRequest, terms_of
from cogs.table.screens.alone import resume_or_replace_screen

GAMES, GAME_SECONDS = 6, 60


class Solo(GameFeature):
    """A person has one solo game at a time, which follows them everywhere. It is given up only when they say so."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._openings = Throttle(GAMES, GAME_SECONDS, bot.app.timekeeper.now)

    @command(N_("Play alone against computers, in private, or resume that game"))
    @table_options(without=("clock", "partners"))
    async def solo(self, interaction: Interaction, **options: Any) -> None:
        await self._play(interaction, given(options))

    @click("solo")
    async def play_alone(self, interaction: Interaction, level: str = "") -> None:
        """With no level, it resumes the person's game, or begins one at their own level."""
        if level and level not in tuple(Level):
            raise unknown_button()
        await self._play(interaction, {"level": level} if level else {})

    @click("solowith")
    async def play_on_terms(self, interaction: Interaction, terms: str, given_up: str = "") -> None:
        """`given_up` is the game that this one replaces, so an old button cannot end a later game."""
        setup = TableRequest.read(terms).setup
        table = await self.app.tables.own(interaction.user.id, Kind.SOLO)
        if table is None or table.id == given_up:
            await self._begin(interaction, setup, table, as_new=not given_up)
        else:
            await self._resume(interaction, table, setup)

    async def _play(self, interaction: Interaction, options: Mapping[str, Any]) -> None:
        table = await self.app.tables.own(interaction.user.id, Kind.SOLO)
        if table and not options:
            return await self._resume(interaction, table)
        settings = await self.app.servers.of(replies.place_of(interaction).guild_id)
        # A game in hand keeps its level, so that the options which began it also resume it.
        level = table.scene().setup.level if table else await self.app.progress.own_level(interaction.user.id)
        setup = Setup.choose(options, {**settings.defaults, "level": level})
        return await (self._resume(interaction, table, setup) if table else self._begin(interaction, setup))

    async def _resume(self, interaction: Interaction, table: Table, asked_for: Setup | None = None) -> None:
        scene = table.scene(interaction.user.id)
        if asked_for and terms_of(asked_for) != terms_of(scene.setup):
            t = replies.language_of(interaction)
            await replies.send(interaction, resume_or_replace_screen(t, scene, asked_for))
        else:
            await table.refresh(interaction.user.id)
            await self.messages_of(table).answer_with_hand(interaction, as_new=True)

    async def _begin(
        self, interaction: Interaction, setup: Setup, given_up: Table | None = None, *, as_new: bool = True
    ) -> None:
        t, person = replies.language_of(interaction), replies.person_of(interaction)
        if not self._openings.allows(person.id):
            raise Refusal(N_("You have opened {limit} tables within a minute, so wait a little."), limit=GAMES)
        if given_up:
            await given_up.leave(person.id)
        place = replies.place_of(interaction)._replace(venue=Venue.OWN)
        seats = [person, *[None] * (setup.seats - 1)]
        try:
            # The last seat deals, so that the person has the first move and nothing to wait for.
            table = await self.app.tables.open_seated(
                place, t.code, setup, seats, occasion=Occasion(Kind.SOLO), dealer=setup.seats - 1
            )
        except ChannelTaken as taken:  # by a double tap
            table = taken.table
        await self.messages_of(table).answer_with_hand(interaction, as_new=as_new)
