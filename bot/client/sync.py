"""Keeps Discord's list of slash commands equal to the bot's own."""

from __future__ import annotations

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bot.text.translations import language

log = logging.getLogger(__name__)

Command = dict[str, Any]  # as Discord's API writes it

ENTRY_POINT = 4  # the kind of command that Discord adds for Activities, and that a sync must not leave out
ENABLING_USER_INSTALLS = "tick User Install on the application's Installation page, and restart the bot"
_SERVER_INSTALL, _USER_INSTALL = 0, 1
_SERVER, _BOTS_DM, _OTHER_DMS = 0, 1, 2
_PATH = "/applications/{application_id}/commands"
_COMPARED = {
    *("type", "name", "name_localizations", "description", "description_localizations", "default_member_permissions"),
    *("contexts", "integration_types", "nsfw", "options", "required", "autocomplete", "choices", "value"),
    *("channel_types", "min_value", "max_value", "min_length", "max_length"),
}


def allows_user_installs(application: discord.AppInfo | None) -> bool:
    return application is not None and application.user_integration_config is not None


def allows_server_installs(application: discord.AppInfo | None) -> bool:
    """An application that has never had its Installation page saved names neither kind, and has this one."""
    return not allows_user_installs(application) or bool(application and application.guild_integration_config)


async def sync_commands(bot: commands.AutoShardedBot) -> None:
    """Discord limits how often commands are sent, so send them only if it has others."""
    wanted, registered = await wanted_commands(bot), await registered_commands(bot)
    if not differing(wanted, registered):
        return
    entry_points = [each for each in registered if each.get("type") == ENTRY_POINT]
    try:
        await bot.http.request(Route("PUT", _PATH, application_id=bot.application_id), json=wanted + entry_points)
    except discord.HTTPException as refusal:
        if refusal.status != 400:
            raise
        log.error("Discord refused the slash commands, so it keeps those that it had: %s", refusal.text)
    else:
        log.info("Slash commands synced")


async def wanted_commands(bot: commands.AutoShardedBot) -> list[Command]:
    """The bot's commands, less the ways of installing that the application does not allow: Discord refuses those."""
    has_users = allows_user_installs(bot.application)
    installs = {_SERVER_INSTALL: allows_server_installs(bot.application), _USER_INSTALL: has_users}
    wanted = []
    for each in bot.tree.get_commands():
        command = await each.get_translated_payload(bot.tree, _Translator())
        contexts = command["contexts"] or ([_SERVER, _BOTS_DM] if command["dm_permission"] else [_SERVER])
        command["contexts"] = [context for context in contexts if has_users or context != _OTHER_DMS]
        command["integration_types"] = [install for install in command["integration_types"] if installs[install]]
        if command["contexts"] and command["integration_types"]:
            wanted.append(command)
    return wanted


async def registered_commands(bot: commands.AutoShardedBot) -> list[Command]:
    # `tree.fetch_commands` leaves out the translations, and what an Entry Point needs in order to be sent back.
    route = Route("GET", _PATH, application_id=bot.application_id)
    return list(await bot.http.request(route, params={"with_localizations": "true"}))


def differing(wanted: list[Command], registered: list[Command]) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or should not have."""
    ours = [_essence(each) for each in wanted]
    theirs = [_essence(each) for each in registered if each.get("type") != ENTRY_POINT]
    return sorted({each["name"] for each in ours + theirs if each not in ours or each not in theirs})


def _essence(part: Command) -> Command:
    """A command, option or choice, without what Discord adds, leaves out or spells in its own way."""
    essence = {key: part[key] for key in _COMPARED & part.keys() if part[key] is not False}
    for key, value in essence.items():
        if key in ("options", "choices"):
            essence[key] = [_essence(each) for each in value or ()]
        elif isinstance(value, list):
            essence[key] = sorted(value)
        elif key == "default_member_permissions" and value is not None:
            essence[key] = int(value)
    return {key: value for key, value in essence.items() if value not in (None, "", [], {})}


class _Translator(app_commands.Translator):
    """Translates descriptions, choices and menus. The names that people type are the same in every language."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        places = app_commands.TranslationContextLocation
        t = language(locale)
        is_a_name = context.location in (places.command_name, places.group_name, places.parameter_name)
        if t.code == "en" or (is_a_name and not isinstance(context.data, app_commands.ContextMenu)):
            return None
        return t(string.message)
