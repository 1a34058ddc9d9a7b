"""The buttons that entrants and onlookers press."""

from __future__ import annotations

from discord import Interaction

from bot.client import TressetteBot
from bot.tournament import entry, rounds
from bot.tournament.state import Stage
from bot.tournament.tournaments import Clash
from cogs.interactions import replies
from cogs.interactions.feature import click
from cogs.interactions.router import unknown_button
from cogs.tournament.screens import entrants
from cogs.tournament.screens.board import standings_screen
from cogs.tournament.screens.deals import deals_screen
from cogs.tournament.screens.fixtures import fixtures_screen
from cogs.tournament.screens.signup import partner_screen
from cogs.tournament.watcher import TournamentFeature
from cogs.ui.blocks import GREY, Screen, custom_id


class Entry(TournamentFeature):
    """From the sign-up to the standings."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.tournaments = bot.app.tournaments

    @click("tjoin")
    async def join(self, interaction: Interaction, tournament_id: str) -> None:
        await self.tournament_named(interaction, tournament_id)
        t, person = replies.language_of(interaction), replies.person_of(interaction)
        try:
            tournament = await self.tournaments.change(tournament_id, entry.join, person)
        except Clash as clash:
            await replies.send(interaction, entrants.clash_screen(t, clash.other))
        else:
            await replies.send(interaction, entrants.joined_screen(t, tournament, person.id))

    @click("tleave")
    async def leave(self, interaction: Interaction, tournament_id: str) -> None:
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        tournament.require_open()
        tournament.require_in(interaction.user.id)
        if tournament.stage is Stage.SIGN_UP:
            await self.tournaments.change(tournament_id, entry.leave, interaction.user.id)
            await replies.say(interaction, t("You have left the tournament."))
        else:
            await replies.send(interaction, entrants.leave_question(t, tournament))

    @click("tquit")
    async def confirm_leaving(self, interaction: Interaction, tournament_id: str) -> None:
        await self.tournament_named(interaction, tournament_id)
        await self.tournaments.change(tournament_id, entry.leave, interaction.user.id)
        t = replies.language_of(interaction)
        await replies.update(interaction, Screen.of(t("You have left the tournament."), colour=GREY))

    @click("tstay")
    async def stay(self, interaction: Interaction) -> None:
        await replies.update(
            interaction, Screen.of(replies.language_of(interaction)("Nothing was changed."), colour=GREY)
        )

    @click("tstart")
    async def start(self, interaction: Interaction, tournament_id: str) -> None:
        field = await self.tournaments.field(await self.tournament_named(interaction, tournament_id))
        who = (interaction.user.id, interaction.permissions.manage_guild)
        tournament = await self.tournaments.change(
            tournament_id, entry.press_start, *who, field, self.app.timekeeper.now()
        )
        t = replies.language_of(interaction)
        if tournament.stage is Stage.SIGN_UP:
            await replies.say(
                interaction, t("It starts without the organiser once most of you have pressed **Start**.")
            )
        else:
            await interaction.response.defer()  # the board and the call to the tables say it all

    @click("tpartner")
    async def show_partners(self, interaction: Interaction, tournament_id: str) -> None:
        tournament = await self.tournament_named(interaction, tournament_id)
        entry.require_sign_up(tournament)
        await replies.send(
            interaction, partner_screen(replies.language_of(interaction), tournament, interaction.user.id)
        )

    @click("task")
    async def ask_partner(self, interaction: Interaction, tournament_id: str, menu: int, partner_id: int) -> None:
        """A partner of 0 is the draw."""
        await self.tournament_named(interaction, tournament_id)
        person = replies.person_of(interaction)
        tournament = await self.tournaments.change(tournament_id, entry.ask_partner, person, partner_id or None)
        await replies.update(interaction, partner_screen(replies.language_of(interaction), tournament, person.id))

    @click("tcut")
    async def ask_for_word(self, interaction: Interaction, tournament_id: str) -> None:
        entry.require_may_cut(await self.tournament_named(interaction, tournament_id), interaction.user.id)
        await replies.ask_for_cut(interaction, custom_id("tcutword", tournament_id))

    @click("tcutword")
    async def cut(self, interaction: Interaction, tournament_id: str, word: str) -> None:
        await self.tournament_named(interaction, tournament_id)
        await self.tournaments.change(tournament_id, entry.cut, interaction.user.id, word)
        await interaction.response.defer()

    @click("tready")
    async def ready(self, interaction: Interaction, tournament_id: str, round_number: int, number: int) -> None:
        await self.tournament_named(interaction, tournament_id)
        now = self.app.timekeeper.now()
        await self.tournaments.change(tournament_id, rounds.say_ready, interaction.user.id, round_number, number, now)
        await replies.say(interaction, replies.language_of(interaction)("You are ready."))

    @click("tmine")
    async def my_table(self, interaction: Interaction, tournament_id: str) -> None:
        tournament = await self.tournament_named(interaction, tournament_id)
        t, user_id = replies.language_of(interaction), interaction.user.id
        if tournament.is_open:
            await replies.send(interaction, entrants.my_table_screen(t, tournament, user_id))
        else:
            await replies.send(interaction, standings_screen(t, tournament, user_id, 0))

    @click("tall")
    async def standings(self, interaction: Interaction, tournament_id: str, page: int = -1) -> None:
        """With a page, it turns the standings that are already open."""
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        show = replies.send if page < 0 else replies.update
        await show(interaction, standings_screen(t, tournament, interaction.user.id, max(page, 0)))

    @click("tfixtures")
    async def fixtures(self, interaction: Interaction, tournament_id: str, page: int = -1) -> None:
        """With a page, it turns the fixtures that are already open."""
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        if not tournament.teams:
            raise unknown_button()
        screen = fixtures_screen(t, tournament, interaction.user.id, None if page < 0 else page)
        await (replies.send if page < 0 else replies.update)(interaction, screen)

    @click("tdeals")
    async def compare(
        self, interaction: Interaction, tournament_id: str, deal: int = 0, number: int = 0, anew: bool = False
    ) -> None:
        """With a round's number, it turns the comparison that is already open, unless it is to open one `anew`."""
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        played = [each for each in tournament.rounds if each.is_revealed and number in (0, each.number)]
        if not played:
            raise unknown_button()
        show = replies.update if number and not anew else replies.send
        await show(interaction, deals_screen(t, self.faces(t), tournament, played[-1], deal, interaction.user.id))
