"""The buttons behind Manage."""

from __future__ import annotations

from typing import Any

from discord import Interaction, Member

from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import rulings, when
from bot.tournament.state import Deed, Ruling, Tournament
from cogs.interactions import forms, replies
from cogs.interactions.feature import click
from cogs.interactions.router import unknown_button
from cogs.tournament.opening import start_field
from cogs.tournament.screens import rulings as screens
from cogs.tournament.watcher import TournamentFeature
from cogs.ui.blocks import custom_id


class Rulings(TournamentFeature):
    """Each step checks afresh that whoever presses is the organiser or a manager."""

    @click("tmanage")
    async def open_panel(self, interaction: Interaction, tournament_id: str) -> None:
        tournament = await self._managed(interaction, tournament_id)
        await replies.send(interaction, screens.panel_screen(replies.language_of(interaction), tournament))

    @click("tpanel")
    async def go_back(self, interaction: Interaction, tournament_id: str) -> None:
        await self._managed(interaction, tournament_id)
        tournament = await self.app.tournaments.change(tournament_id, rulings.withdraw, interaction.user.id)
        await replies.update(interaction, screens.panel_screen(replies.language_of(interaction), tournament))

    @click("tdeed")
    async def choose_deed(self, interaction: Interaction, tournament_id: str, deed: Deed) -> None:
        tournament = await self._managed(interaction, tournament_id)
        rulings.require_possible(tournament, deed)
        t = replies.language_of(interaction)
        if deed in (Deed.CANCEL, Deed.SKIP, Deed.STOP):
            await self._ask(interaction, tournament, deed)
        elif deed is Deed.MOVE:
            zone = (await self.app.servers.of(tournament.guild_id)).time_zone
            await forms.ask(interaction, custom_id("tmove", tournament_id), t("Change the time"), start_field(t, zone))
        else:
            await replies.update(interaction, screens.subject_screen(t, tournament, deed))

    @click("tmove")
    async def choose_start(self, interaction: Interaction, tournament_id: str, typed: str) -> None:
        tournament = await self._managed(interaction, tournament_id)
        settings = await self.app.servers.of(tournament.guild_id)
        day = tournament.weekly.wall.date() if tournament.weekly else None
        starts_at = when.start_time(typed, settings.local_time(self.app.now()), day)
        await self._ask(interaction, tournament, Deed.MOVE, moment=settings.local_time(starts_at))

    @click("tperson")
    async def choose_person(
        self, interaction: Interaction, tournament_id: str, deed: Deed, menu: int, user_id: int
    ) -> None:
        tournament = await self._managed(interaction, tournament_id)
        person = rulings.entrant(tournament, user_id)
        if deed is Deed.REMOVE:
            await self._ask(interaction, tournament, deed, person=person)
        else:
            await replies.update(
                interaction, screens.substitute_screen(replies.language_of(interaction), tournament, person)
            )

    @click("tsubstitute")
    async def choose_substitute(self, interaction: Interaction, tournament_id: str, user_id: int, chosen: int) -> None:
        tournament = await self._managed(interaction, tournament_id)
        person = rulings.entrant(tournament, user_id)
        await self._ask(interaction, tournament, Deed.REPLACE, person=person, substitute=_member(interaction, chosen))

    @click("twalkover")
    async def choose_winner(
        self, interaction: Interaction, tournament_id: str, number: int, menu: int, winner: int
    ) -> None:
        tournament, (table, side) = await self._managed(interaction, tournament_id), divmod(winner, 2)
        await self._ask(interaction, tournament, Deed.WALKOVER, match=(number, table), side=side)

    @click("tmatch")
    async def choose_match(
        self, interaction: Interaction, tournament_id: str, number: int, menu: int, table: int
    ) -> None:
        tournament = await self._managed(interaction, tournament_id)
        await replies.update(
            interaction, screens.time_screen(replies.language_of(interaction), tournament, number, table)
        )

    @click("textend")
    async def choose_time(
        self, interaction: Interaction, tournament_id: str, number: int, table: int, seconds: int
    ) -> None:
        tournament = await self._managed(interaction, tournament_id)
        await self._ask(
            interaction, tournament, Deed.EXTEND, match=(number, table) if number else None, seconds=seconds
        )

    @click("tconfirm")
    async def confirm(self, interaction: Interaction, tournament_id: str, number: int) -> None:
        await self.tournament_named(interaction, tournament_id)
        who = (interaction.user.id, interaction.permissions.manage_guild)
        tournament = await self.app.tournaments.change(tournament_id, rulings.confirm, *who, number, *self._times())
        t = replies.language_of(interaction)
        await replies.update(interaction, screens.done_screen(t, tournament, number, interaction.user.id))

    @click("tvote")
    async def show_motion(self, interaction: Interaction, tournament_id: str, number: int) -> None:
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        who = (replies.person_of(interaction), interaction.permissions.manage_guild)
        motion = rulings.require_motion(tournament, number, *who)
        decides = rulings.may_decide(tournament, motion, *who)
        await replies.send(interaction, screens.vote_screen(t, tournament, motion, decides=decides))

    @click("tanswer")
    async def vote(self, interaction: Interaction, tournament_id: str, number: int, agree: bool) -> None:
        await self.tournament_named(interaction, tournament_id)
        who = (replies.person_of(interaction), interaction.permissions.manage_guild)
        tournament = await self.app.tournaments.change(tournament_id, rulings.vote, *who, number, agree, *self._times())
        t = replies.language_of(interaction)
        await replies.update(interaction, screens.done_screen(t, tournament, number, interaction.user.id))

    @click("tlog")
    async def log(self, interaction: Interaction, tournament_id: str) -> None:
        tournament = await self.tournament_named(interaction, tournament_id)
        await replies.send(interaction, screens.log_screen(replies.language_of(interaction), tournament))

    def _times(self) -> tuple[float, float]:
        """Running time, and Unix time."""
        return self.app.timekeeper.now(), self.app.now()

    async def _managed(self, interaction: Interaction, tournament_id: str) -> Tournament:
        tournament = await self.tournament_named(interaction, tournament_id)
        rulings.require_official(tournament, interaction.user.id, interaction.permissions.manage_guild)
        return tournament

    async def _ask(self, interaction: Interaction, tournament: Tournament, deed: Deed, **details: Any) -> None:
        ruling = Ruling(deed, replies.person_of(interaction), self.app.now(), **details)
        is_manager, now = interaction.permissions.manage_guild, self.app.timekeeper.now()
        tournament = await self.app.tournaments.change(tournament.id, rulings.ask, ruling, is_manager, now)
        t = replies.language_of(interaction)
        await replies.update(interaction, screens.question_screen(t, tournament, tournament.unconfirmed[-1]))


def _member(interaction: Interaction, user_id: int) -> Person:
    """The person who was picked from a list of the server's members."""
    person = next(iter(forms.picked(interaction, [user_id])), None)
    if not isinstance(person, Member):
        raise unknown_button()
    if person.bot:
        raise Refusal(N_("A substitute must be a person, so choose somebody else."))
    return Person(user_id, person.display_name)
