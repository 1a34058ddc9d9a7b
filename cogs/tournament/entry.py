"""`/tressette tournament`, and the buttons that entrants and onlookers press."""

from __future__ import annotations

from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import TressetteBot
from bot.servers.service import Organisers
from bot.text.refusal import Refusal
from bot.text.translations import N_, language
from bot.tournament import entry, rounds
from bot.tournament.state import Stage
from bot.tournament.terms import MAX_ROUNDS, Terms, start_time
from bot.tournament.tournaments import AlreadyOrganising
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.options import given, table_options
from cogs.interactions.router import Access, unknown_button
from cogs.interactions.threads import require_threads
from cogs.interactions.throttle import Throttle
from cogs.tournament.screens import notices
from cogs.tournament.screens.board import standings_screen
from cogs.tournament.screens.deals import deals_screen
from cogs.tournament.screens.signup import partner_screen
from cogs.tournament.watcher import TournamentFeature
from cogs.ui.blocks import GREY, Button, Screen, custom_id

SIGN_UPS, SIGN_UP_SECONDS = 6, 600

_FORMATS = [
    Choice(name=N_("Evening: new partners each round"), value="evening"),
    Choice(name=N_("Cup: knockout"), value="cup"),
    Choice(name=N_("League: all play all, a round a week"), value="league"),
]


class Entry(TournamentFeature):
    """From the sign-up to the standings."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.tournaments = bot.app.tournaments
        self._sign_ups = Throttle(SIGN_UPS, SIGN_UP_SECONDS, bot.app.timekeeper.now)

    @command(N_("Run an evening, a cup or a league in this channel"), access=Access.SERVER)
    @app_commands.describe(
        format=N_("An evening, unless you choose a cup or a league"),
        rounds=N_("How many rounds an evening has: 3, unless you say"),
        deals=N_("How many deals a round of an evening has: 2, unless you say"),
        duplicate=N_("Deal the same cards at every table of an evening, so that luck drops out"),
        best_of=N_("How many games a match of a cup or a league may have"),
        starts_in=N_("Such as 45m, 2h or 3d, or a Discord timestamp. Otherwise it begins when you press Start"),
    )
    @app_commands.choices(format=_FORMATS)
    @app_commands.choices(best_of=[Choice(name="1", value=1), Choice(name="3", value=3)])
    @table_options(without=("deals",))
    async def tournament(
        self,
        interaction: Interaction,
        format: str | None = None,  # noqa: A002
        starts_in: Range[str, 1, 40] | None = None,
        rounds: Range[int, 1, MAX_ROUNDS] | None = None,
        deals: Range[int, 1, 12] | None = None,
        duplicate: bool | None = None,
        best_of: int | None = None,
        **options: Any,
    ) -> None:
        place, t = replies.place_of(interaction), replies.language_of(interaction)
        if not isinstance(interaction.channel, discord.TextChannel) or interaction.channel.is_news():
            raise Refusal(N_("A tournament opens threads, so use this in an ordinary text channel."))
        settings = await self.app.servers.of(place.guild_id)
        if settings.tournaments is Organisers.MANAGERS and not interaction.permissions.manage_guild:
            raise Refusal(N_("In this server only managers run tournaments, so ask one of them."))
        options |= {"format": format, "rounds": rounds, "deals": deals, "duplicate": duplicate, "best_of": best_of}
        terms = Terms.choose(given(options), settings.defaults)
        starts_at = start_time(starts_in, self.app.now()) if starts_in else None
        require_threads(interaction.app_permissions, private=terms.duplicate)
        if not self._sign_ups.allows(interaction.user.id):
            raise Refusal(N_("You have tried to open {limit} tournaments just now, so wait a little."), limit=SIGN_UPS)
        code = (await self.public_language(interaction)).code
        try:
            await self.tournaments.open(place, code, terms, replies.person_of(interaction), starts_at)
        except AlreadyOrganising as refusal:
            await replies.say(interaction, refusal.sentence(t), Button(t("Manage"), custom_id("tmanage", refusal.id)))
        else:
            await replies.say(interaction, t("The sign-up is open. Press **Join** on it if you are playing too."))

    @click("tjoin")
    async def join(self, interaction: Interaction, tournament_id: str) -> None:
        await self.tournament_named(interaction, tournament_id)
        tournament = await self.tournaments.change(tournament_id, entry.join, replies.person_of(interaction))
        t = replies.language_of(interaction)
        partner = Button(t("Choose partner"), custom_id("tpartner", tournament_id))
        if tournament.stage is Stage.SIGN_UP:
            told = t("You have joined, and will be mentioned when it begins.")
        else:
            told = t("You play from the next round, and get the worst score of each round that you have missed.")
        await replies.say(interaction, told, *[partner] * tournament.terms.may_choose_partners)

    @click("tleave")
    async def leave(self, interaction: Interaction, tournament_id: str) -> None:
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        tournament.require_open()
        tournament.require_in(interaction.user.id)
        if tournament.stage is Stage.SIGN_UP:
            await self.tournaments.change(tournament_id, entry.leave, interaction.user.id)
            await replies.say(interaction, t("You have left the tournament."))
        else:
            await replies.send(interaction, notices.leave_question(t, tournament))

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
        ratings = await self.tournaments.ratings(await self.tournament_named(interaction, tournament_id))
        who = (interaction.user.id, interaction.permissions.manage_guild)
        tournament = await self.tournaments.change(
            tournament_id, entry.press_start, *who, ratings, self.app.timekeeper.now()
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
        before, user_id = await self.tournament_named(interaction, tournament_id), interaction.user.id
        now = self.app.timekeeper.now()
        tournament = await self.tournaments.change(tournament_id, rounds.say_ready, user_id, round_number, number, now)
        match = tournament.match(round_number, number)
        is_news = before.index_of(user_id) in rounds.not_ready(before, before.match(round_number, number), now)
        if is_news and rounds.not_ready(tournament, match, now):
            t, shift = language(tournament.language), self.app.timekeeper.on_calendar(0)
            await replies.send(
                interaction, notices.ready_notice(t, tournament, match, user_id, now, shift), public=True
            )
        else:
            await replies.say(interaction, replies.language_of(interaction)("You are ready."))

    @click("tmine")
    async def my_table(self, interaction: Interaction, tournament_id: str) -> None:
        tournament = await self.tournament_named(interaction, tournament_id)
        t, user_id = replies.language_of(interaction), interaction.user.id
        if tournament.is_open:
            await replies.send(interaction, notices.my_table_screen(t, tournament, user_id))
        else:
            await replies.send(interaction, standings_screen(t, tournament, user_id, 0))

    @click("tall")
    async def standings(self, interaction: Interaction, tournament_id: str, page: int = -1) -> None:
        """With a page, it turns the standings that are already open."""
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        show = replies.send if page < 0 else replies.update
        await show(interaction, standings_screen(t, tournament, interaction.user.id, max(page, 0)))

    @click("tdeals")
    async def compare(self, interaction: Interaction, tournament_id: str, deal: int = 0, number: int = 0) -> None:
        """With a round's number, it turns the comparison that is already open."""
        tournament, t = await self.tournament_named(interaction, tournament_id), replies.language_of(interaction)
        played = [each for each in tournament.rounds if each.is_revealed and number in (0, each.number)]
        if not played:
            raise unknown_button()
        show = replies.update if number else replies.send
        await show(interaction, deals_screen(t, self.faces, tournament, played[-1], deal, interaction.user.id))
