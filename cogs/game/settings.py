"""A server's language and its default house rules."""

from __future__ import annotations

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.table import Setup
from bot.table.setup import spelled_out
from bot.translations import LANGUAGES, N_, Language
from bot.words import game_name
from cogs.interactions import replies
from cogs.interactions.feature import Feature, command
from cogs.interactions.options import given, table_options
from cogs.interactions.router import Access
from cogs.ui.blocks import Screen, lines
from cogs.ui.terms import LEVELS, rules_in_force
from data.servers import load_settings, save_settings

AUTOMATIC = "auto"
_LANGUAGES = {AUTOMATIC: N_("Automatic"), **LANGUAGES}


class ServerSettings(Feature):
    @command(N_("Show or change this server's language and default rules"), access=Access.MANAGER)
    @table_options()
    @app_commands.describe(language=N_("The language of public messages"), reset=N_("Go back to the standard rules"))
    @app_commands.choices(language=[Choice(name=name, value=code) for code, name in _LANGUAGES.items()])
    async def settings(
        self, interaction: Interaction, language: str | None = None, *, reset: bool = False, **options: Any
    ) -> None:
        options = given(options)
        if "game" in options:
            Setup.choose(options)  # refuses what makes no sense together
        guild_id = replies.place_of(interaction)[0]
        stored = await load_settings(self.app.database, guild_id)
        chosen = stored | {"defaults": ({} if reset else stored.get("defaults", {})) | spelled_out(options)}
        if language:
            chosen["language"] = None if language == AUTOMATIC else language
        if options or language or reset:
            await save_settings(self.app.database, guild_id, chosen)
        await replies.send(interaction, _screen(replies.language_of(interaction), chosen))


def _screen(t: Language, settings: dict[str, Any]) -> Screen:
    setup = Setup.choose({}, settings["defaults"])
    stored = " ".join(f"`{key}: {str(value).lower()}`" for key, value in settings["defaults"].items())
    return Screen.of(
        "### " + t("This server's settings"),
        t("Language of public messages: **{language}**", language=t(_LANGUAGES[settings.get("language") or AUTOMATIC])),
        lines(
            t("A plain `/tressette new` opens **{game}**.", game=game_name(t, setup.game)),
            f"{rules_in_force(t, setup)} · {t(LEVELS[setup.level])}",
        ),
        stored and "-# " + t("Each game uses those of these defaults that apply to it: {defaults}", defaults=stored),
    )
