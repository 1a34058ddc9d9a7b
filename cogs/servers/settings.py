"""`/tressette-admin settings`."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.servers.service import Organisers, ServerSettings
from bot.servers.zones import suggest_zones, zone_name
from bot.table import Setup
from bot.table.setup import spelled_out
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from bot.text.words import game_name
from cogs.interactions import replies
from cogs.interactions.feature import command
from cogs.interactions.options import given, table_options
from cogs.interactions.router import Access
from cogs.servers import role
from cogs.servers.changing import LANGUAGE_CHOICES, NO_LANGUAGE, ChangesSettings, home
from cogs.ui.blocks import Screen, lines
from cogs.ui.settings import DECK_CHOICES, NO_DECK, ORGANISERS, SETTINGS, setting_line, spelled_options
from cogs.ui.terms import LEVELS, rules_in_force

MAX_CHOICES = 25
USUAL = ServerSettings()


class Settings(ChangesSettings):
    """Shows and changes a server's settings."""

    @command(N_("Show or change this server's settings and default rules"), access=Access.MANAGER)
    @table_options()
    @app_commands.describe(
        language=N_("The language of public messages"),
        deck=N_("The deck of public messages. Automatic follows their language"),
        reset=N_("Go back to the standard rules"),
        time_zone=N_("Where days and months begin: a city, or an offset such as UTC+1"),
        home_channel=N_("The channel to which new tables are sent"),
        tournaments=N_("Who may open a tournament"),
        champion_role=N_("A role without permissions, for the latest tournament's champions"),
        daily_post=N_("The hour, from 0 to 23, of a post each day in the home channel"),
        reports=N_("Whether members may report games played with real cards"),
        clear=N_("Put one setting back as it was at first"),
    )
    @app_commands.choices(
        language=[Choice(name=name, value=code) for code, name in LANGUAGE_CHOICES.items()],
        deck=[Choice(name=name, value=deck) for deck, name in DECK_CHOICES.items()],
        tournaments=[Choice(name=name, value=who.value) for who, name in ORGANISERS.items()],
        clear=[Choice(name=name, value=key) for key, name in SETTINGS.items()],
    )
    async def settings(
        self,
        interaction: Interaction,
        language: str | None = None,
        *,
        deck: str | None = None,
        reset: bool = False,
        time_zone: Range[str, 1, 100] | None = None,
        home_channel: discord.TextChannel | None = None,
        tournaments: str | None = None,
        champion_role: discord.Role | None = None,
        daily_post: Range[int, 0, 23] | None = None,
        reports: bool | None = None,
        clear: str | None = None,
        **options: Any,
    ) -> None:
        options = given(options)
        if "game" in options:
            Setup.choose(options)  # refuses what makes no sense together
        changes = given(
            {
                "language": language,
                "deck": deck,
                "time_zone": time_zone and await self.zone(time_zone),
                "home_channel": home_channel and home(home_channel),
                "tournaments": tournaments and Organisers(tournaments),
                "champion_role": champion_role and role.checked(interaction, champion_role),
                "daily_post": daily_post,
                "reports": reports,
            }
        )
        if clear in changes:
            raise Refusal(N_("That both sets and clears `{option}`, so choose one of the two."), option=clear)
        if clear and clear != "defaults":
            changes[clear] = getattr(USUAL, clear)
        question = champion_role and role.question_about(replies.language_of(interaction), champion_role)
        if question:
            del changes["champion_role"]
        if language == NO_LANGUAGE:
            changes["language"] = None
        if deck == NO_DECK:
            changes["deck"] = None

        def changed(old: ServerSettings) -> ServerSettings:
            kept = {} if reset or clear == "defaults" else old.defaults
            return replace(old, defaults={**kept, **spelled_out(options)}, **changes)

        settings = await self.change(interaction, changed)
        await replies.send(interaction, _screen(replies.language_of(interaction), settings))
        if question:
            await replies.send(interaction, question)

    @settings.autocomplete("time_zone")
    async def suggest_zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        zones = await asyncio.to_thread(suggest_zones, typed, self.app.now())
        # A client can send a suggestion's name in place of its value, so the two are the same.
        return [Choice(name=name, value=name) for name in map(zone_name, zones[:MAX_CHOICES])]


def _screen(t: Language, settings: ServerSettings) -> Screen:
    setup, stored = Setup.choose({}, settings.defaults), spelled_options(settings.defaults)
    return Screen.of(
        "### " + t("This server's settings"),
        lines(*(setting_line(t, key, getattr(settings, key)) for key in SETTINGS if key != "defaults")),
        lines(
            t("A plain `/tressette new` opens **{game}**.", game=game_name(t, setup.game)),
            f"{rules_in_force(t, setup)} · {t(LEVELS[setup.level])}",
        ),
        stored and "-# " + t("Each game uses those of these defaults that apply to it: {defaults}", defaults=stored),
    )
