"""`/tressette report`, its form, and the buttons on a report."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.client import TressetteBot
from bot.core.retry import retrying
from bot.engine import VARIANTS, Win
from bot.report.claim import Claim
from bot.report.service import Report, State
from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.text.words import game_name
from cogs.interactions import forms, replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.members import can_use, look_up
from cogs.interactions.permissions import MissingPermission, missing_permission
from cogs.interactions.router import Access, unknown_button
from cogs.report.messages import ReportMessage
from cogs.report.screens import next_game_screen, win_options
from cogs.ui.blocks import GREY, Option, Screen, custom_id
from cogs.ui.text import escaped

LOOK_UP_SECONDS = 1  # twice over, and the tap is still answered in time

Player = discord.User | discord.Member


class Reporting(Feature):
    """Each report is one public message, which mentions its losers once."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._reports = bot.app.reports
        self._reports.subscribe(self._show)
        self._messages: dict[str, ReportMessage] = {}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for report in await retrying(self._reports.every):
            if report.id not in self._messages:
                self._show(report.id, report)

    @command(N_("Enter a game played with real cards"), access=Access.SERVER)
    @app_commands.describe(
        winner=N_("Who won"),
        loser=N_("Who lost"),
        winner_2=N_("Another winner"),
        loser_2=N_("Another loser"),
        game=N_("Tressette, or due if you name two people"),
        win=N_("How it was won"),
    )
    @app_commands.choices(
        game=[Choice(name=name, value=name) for name in VARIANTS],
        win=[Choice(name=win.value, value=win.value) for win in Win],
    )
    async def report(
        self,
        interaction: Interaction,
        winner: discord.User,
        loser: discord.User,
        winner_2: discord.User | None = None,
        loser_2: discord.User | None = None,
        game: str | None = None,
        win: str = Win.GAME.value,
    ) -> None:
        await self._enter(
            interaction, Claim.checked(_people([winner, winner_2]), _people([loser, loser_2]), game, Win(win))
        )

    @click("report", Access.SERVER)
    async def open_form(self, interaction: Interaction) -> None:
        t, guild_id = replies.language_of(interaction), replies.place_of(interaction).guild_id
        await self._reports.require_allowed(guild_id)
        usual = (await self.app.servers.of(guild_id)).defaults.get("game", "tressette")
        await forms.ask(
            interaction,
            custom_id("reportform"),
            t("A game with real cards"),
            forms.members("winners", t("Who won"), most=2),
            forms.members("losers", t("Who lost"), most=4),
            forms.one_of(
                "game", t("Game"), (Option(game_name(t, each), each, chosen=each == usual) for each in VARIANTS)
            ),
            forms.one_of("win", t("How it was won"), win_options(t, Win, Win.GAME)),
        )

    @click("reportform", Access.SERVER)
    async def take_form(
        self, interaction: Interaction, winners: list[int], losers: list[int], game: str, win: Win
    ) -> None:
        won, lost = (_people(forms.picked(interaction, side)) for side in (winners, losers))
        if game not in VARIANTS or not (won and lost):
            raise unknown_button()
        await self._enter(interaction, Claim.checked(won, lost, game, win))

    @click("reportanswer", Access.SERVER)
    async def answer(self, interaction: Interaction, report_id: str, confirms: bool) -> None:
        guild_id = replies.place_of(interaction).guild_id
        await self._reports.answer(guild_id, report_id, replies.person_of(interaction), confirms=confirms)
        await replies.update(interaction, await self._messages[report_id].screen())

    @click("reportagain", Access.SERVER)
    async def ask_who_won(self, interaction: Interaction, game_id: str) -> None:
        await replies.send(interaction, await self._question(interaction, game_id, Win.GAME))

    @click("reportwin", Access.SERVER)
    async def choose_win(self, interaction: Interaction, game_id: str, win: Win) -> None:
        await replies.update(interaction, await self._question(interaction, game_id, win))

    @click("reportnext", Access.SERVER)
    async def enter_next(self, interaction: Interaction, game_id: str, side: int, win: Win) -> None:
        last = await self._reports.last_game(replies.place_of(interaction).guild_id, game_id)
        if side >= len(last.sides()):
            raise unknown_button()
        await self._enter(interaction, last.won_by(side, win), follows=game_id)

    async def _question(self, interaction: Interaction, game_id: str, win: Win) -> Screen:
        last = await self._reports.last_game(replies.place_of(interaction).guild_id, game_id)
        return next_game_screen(replies.language_of(interaction), game_id, last, win)

    async def _enter(self, interaction: Interaction, claim: Claim, follows: str | None = None) -> None:
        if missing := missing_permission(interaction):
            raise MissingPermission(missing)
        await self._require_a_loser_here(interaction, claim)
        t, public = replies.language_of(interaction), await self.public_language(interaction)
        place, reporter = replies.place_of(interaction), replies.person_of(interaction)
        report = await self._reports.make(place, public.code, reporter, claim, follows)
        told = t("The game counts.") if report.state is State.COUNTED else t("I have asked the losers to confirm it.")
        await (replies.update if follows else replies.send)(interaction, Screen.of(told, colour=GREY))

    async def _require_a_loser_here(self, interaction: Interaction, claim: Claim) -> None:
        """Somebody must be able to confirm it. A loser whom Discord does not describe in time may be."""
        guild, channel, losers = interaction.guild, interaction.channel, [each.id for each in claim.losers]
        if interaction.user.id in losers:
            return
        assert guild is not None
        assert isinstance(channel, discord.abc.GuildChannel | discord.Thread)
        found = await look_up(self.outbox, guild, losers, LOOK_UP_SECONDS)
        checks = (can_use(self.outbox, channel, member, LOOK_UP_SECONDS) for member in found.values() if member)
        if len(found) == len(losers) and not any(await asyncio.gather(*checks)):
            raise Refusal(N_("No loser can use this channel, so report the game in one that you share."))

    def _show(self, report_id: str, report: Report | None) -> None:
        if report and report_id not in self._messages:
            self._messages[report_id] = ReportMessage(self.delivery, report)
        if message := self._messages.get(report_id) if report else self._messages.pop(report_id, None):
            message.show(report)


def _people(players: Sequence[Player | None]) -> list[Person]:
    named = [each for each in players if each]
    for player in named:
        if player.bot:
            raise Refusal(N_("{name} is a bot, so name only people."), name=escaped(player.display_name))
        if not isinstance(player, discord.Member):
            raise Refusal(
                N_("{name} is not in this server, so name only its members."), name=escaped(player.display_name)
            )
    return [Person(each.id, each.display_name) for each in named]
