"""`/tressette tournament`, and opening an evening from the menu."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import TressetteBot
from bot.servers.service import Organisers, ServerSettings
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from bot.tournament import when
from bot.tournament.terms import MAX_ROUNDS, Terms
from bot.tournament.tournaments import AlreadyOrganising
from cogs.interactions import forms, replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.options import given, table_options
from cogs.interactions.router import Access
from cogs.interactions.threads import require_threads
from cogs.interactions.throttle import Throttle
from cogs.tournament.screens.listing import listing_screen
from cogs.tournament.screens.parts import join_button, moment_label
from cogs.ui.blocks import Button, Option, custom_id

SIGN_UPS, SIGN_UP_SECONDS = 6, 600
EXAMPLES = ("15m", "1h", "21:00", "tomorrow 21:00")  # suggested before anything is typed

_FORMATS = [
    Choice(name=N_("Evening: new partners each round"), value="evening"),
    Choice(name=N_("Cup: knockout"), value="cup"),
    Choice(name=N_("League: all play all, a round a week"), value="league"),
]


class NewTournament(Feature):
    """Everything up to the sign-up."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._sign_ups = Throttle(SIGN_UPS, SIGN_UP_SECONDS, bot.app.timekeeper.now)

    @command(N_("Run an evening, a cup or a league in this channel"), access=Access.SERVER)
    @app_commands.describe(
        format=N_("An evening, unless you choose a cup or a league"),
        rounds=N_("How many rounds an evening has: 3, unless you say"),
        deals=N_("How many deals a round of an evening has: 2, unless you say"),
        duplicate=N_("Deal the same cards at every table of an evening, so that luck drops out"),
        best_of=N_("How many games a match of a cup or a league may have"),
        starts_in=N_("Such as 21:00, Thursday 21:00 or 2 hours. Otherwise it begins when you press Start"),
        repeat=N_("Hold this evening every week, at the same hour"),
    )
    @app_commands.choices(format=_FORMATS)
    @app_commands.choices(best_of=[Choice(name="1", value=1), Choice(name="3", value=3)])
    @table_options(without=("deals",))
    async def tournament(
        self,
        interaction: Interaction,
        format: str | None = None,  # noqa: A002
        starts_in: Range[str, 1, when.MAX_LENGTH] | None = None,
        repeat: bool = False,
        rounds: Range[int, 1, MAX_ROUNDS] | None = None,
        deals: Range[int, 1, 12] | None = None,
        duplicate: bool | None = None,
        best_of: int | None = None,
        **options: Any,
    ) -> None:
        options |= {"format": format, "rounds": rounds, "deals": deals, "duplicate": duplicate, "best_of": best_of}
        await self._open(interaction, given(options), starts_in, repeat=repeat)

    @tournament.autocomplete("starts_in")
    async def suggest_starts(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        """Each moment that the text could mean, on the server's clock."""
        t, settings = replies.language_of(interaction), await self.app.servers.of(interaction.guild_id or 0)
        now = settings.local_time(self.app.now())
        moments = {
            int(each) for text in ([typed] if typed.strip() else EXAMPLES) for each in when.suggestions(text, now)
        }
        return [
            Choice(name=moment_label(t, settings.local_time(each)), value=f"<t:{each}>") for each in sorted(moments)
        ]

    @click("tournaments", Access.SERVER)
    async def show_all(self, interaction: Interaction) -> None:
        guild_id, is_manager = replies.place_of(interaction).guild_id, interaction.permissions.manage_guild
        may_open = _why_not(interaction, await self.app.servers.of(guild_id)) is None
        t, tournaments = replies.language_of(interaction), await self.app.tournaments.open_in(guild_id)
        screen = listing_screen(t, tournaments, interaction.user.id, is_manager=is_manager, may_open=may_open)
        await replies.send(interaction, screen)

    @click("tnow", Access.SERVER)
    async def open_now(self, interaction: Interaction) -> None:
        await self._open(interaction, {}, None, repeat=False)

    @click("tplan", Access.SERVER)
    async def ask_when(self, interaction: Interaction) -> None:
        t, settings = (
            replies.language_of(interaction),
            await self.app.servers.of(replies.place_of(interaction).guild_id),
        )
        choices = [Option(t("Just once"), "0", chosen=True), Option(t("Every week"), "1")]
        fields = start_field(t, settings.time_zone), forms.one_of("repeat", t("How often"), choices)
        await forms.ask(interaction, custom_id("tplanned"), t("Plan an evening"), *fields)

    @click("tplanned", Access.SERVER)
    async def open_later(self, interaction: Interaction, typed: str, repeat: bool) -> None:
        await self._open(interaction, {}, typed, repeat=repeat)

    async def _open(
        self, interaction: Interaction, options: Mapping[str, Any], start: str | None, *, repeat: bool
    ) -> None:
        place, t = replies.place_of(interaction), replies.language_of(interaction)
        settings = await self.app.servers.of(place.guild_id)
        if why := _why_not(interaction, settings):
            raise Refusal(why)
        terms = Terms.choose(options, settings.defaults)
        starts_at = when.start_time(start, settings.local_time(self.app.now())) if start else None
        require_threads(interaction.app_permissions, private=terms.duplicate)
        if not self._sign_ups.allows(interaction.user.id):
            raise Refusal(N_("You have tried to open {limit} tournaments just now, so wait a little."), limit=SIGN_UPS)
        code, organiser = (await self.public_language(interaction)).code, replies.person_of(interaction)
        try:
            opened = await self.app.tournaments.open(place, code, terms, organiser, starts_at, repeat=repeat)
        except AlreadyOrganising as refusal:
            await replies.say(interaction, refusal.sentence(t), Button(t("Manage"), custom_id("tmanage", refusal.id)))
        else:
            told = t("The sign-up is open. Press **Join** if you are playing too.")
            await replies.say(interaction, told, join_button(t, opened))


def start_field(t: Language, time_zone: str) -> forms.Field:
    about = t("Such as 21:00 or Thursday 21:00. The time zone is {zone}.", zone=time_zone)
    return forms.text("start", t("When"), about, max_length=when.MAX_LENGTH)


def _why_not(interaction: Interaction, settings: ServerSettings) -> str | None:
    """Why this person cannot open a tournament here."""
    if not isinstance(interaction.channel, discord.TextChannel) or interaction.channel.is_news():
        return N_("A tournament opens threads, so use this in an ordinary text channel.")
    if settings.tournaments is Organisers.MANAGERS and not interaction.permissions.manage_guild:
        return N_("In this server only managers run tournaments, so ask one of them.")
    return None
