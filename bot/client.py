"""The Discord client, which loads the cogs and keeps Discord's list of commands up to date."""

from __future__ import annotations

import asyncio
import hashlib
import json
import logging
from typing import Protocol

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import App
from bot.pictures import warm_up
from bot.tasks import Tasks
from bot.translations import language

log = logging.getLogger(__name__)

EXTENSIONS = ("cogs.core", "cogs.game", "cogs.learn", "cogs.cellar")
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
ANSWER_SECONDS = 3  # after which Discord takes no answer


class Gate(Protocol):
    """Decides whether a command runs, and answers one that fails."""

    async def admit(self, interaction: discord.Interaction) -> bool: ...

    async def answer_error(self, interaction: discord.Interaction, error: Exception) -> None: ...


class Commands(app_commands.CommandTree["TressetteBot"]):
    """Sends every slash command through the same gate as the clicks. The first extension sets it."""

    gate: Gate

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await self.gate.admit(interaction)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await self.gate.answer_error(interaction, getattr(error, "original", error))


class TressetteBot(commands.AutoShardedBot):
    """Hands the app's services to the cogs, which it loads by name."""

    tree: Commands

    def __init__(self, app: App, *, shard_count: int | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
            tree_cls=Commands,
        )
        self.app = app
        self.answering = Tasks()  # the handlers of the interactions that are in hand

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.app.start()
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        await self._sync_commands()
        self.app.tables.house.tasks.start(asyncio.to_thread(warm_up))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def finish_answering(self) -> None:
        """Take no more interactions, and answer those in hand while the database and the connection are open."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.answering.stop(patience=ANSWER_SECONDS)

    async def close(self) -> None:
        await self.app.stop()
        await super().close()

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are sent, so send them only when they have changed."""
        translator = _Translator()
        await self.tree.set_translator(translator)
        payload = [await each.get_translated_payload(self.tree, translator) for each in self.tree.get_commands()]
        fingerprint = hashlib.sha256(json.dumps([self.application_id, payload], sort_keys=True).encode()).hexdigest()
        if await self.app.database.note("commands") != fingerprint:
            await self.tree.sync()
            await self.app.database.set_note("commands", fingerprint)
            log.info("Slash commands synced")


class _Translator(app_commands.Translator):
    """Translates descriptions and choices. The names of commands and options are the same in every language."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        places = app_commands.TranslationContextLocation
        t = language(locale)
        if t.code == "en" or context.location in (places.command_name, places.group_name, places.parameter_name):
            return None
        return t(string.message)
