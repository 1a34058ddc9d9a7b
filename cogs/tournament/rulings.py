"""The buttons behind Manage."""

from __future__ import annotations

from typing import Any

from discord import Interaction

from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import rulings
from bot.tournament.state import Deed, Ruling, Tournament
from cogs.interactions import replies
from cogs.interactions.feature import click
from cogs.interactions.router import unknown_button
from cogs.tournament.screens import rulings as screens
from cogs.tournament.watcher import TournamentFeature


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
        if deed is Deed.CANCEL:
            await self._ask(interaction, tournament, deed)
        else:
            rulings.require_possible(tournament, deed)
            await replies.update(
                interaction, screens.subject_screen(replies.language_of(interaction), tournament, deed)
            )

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
        who, when = (
            (interaction.user.id, interaction.permissions.manage_guild),
            (self.app.timekeeper.now(), self.app.now()),
        )
        tournament = await self.app.tournaments.change(tournament_id, rulings.confirm, *who, number, *when)
        await replies.update(interaction, screens.done_screen(replies.language_of(interaction), tournament))

    @click("tlog")
    async def log(self, interaction: Interaction, tournament_id: str) -> None:
        tournament = await self.tournament_named(interaction, tournament_id)
        await replies.send(interaction, screens.log_screen(replies.language_of(interaction), tournament))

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
    data: dict[str, Any] = dict(interaction.data or {})
    user, member = (data.get("resolved", {}).get(kind, {}).get(str(user_id)) for kind in ("users", "members"))
    if user is None or member is None:
        raise unknown_button()
    if user.get("bot"):
        raise Refusal(N_("A substitute must be a person, so choose somebody else."))
    return Person(user_id, member.get("nick") or user.get("global_name") or user["username"])
