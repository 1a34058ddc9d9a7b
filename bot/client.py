"""The Discord client, which wires the tables, the cellar and the computer to the cogs."""

from __future__ import annotations

import asyncio
import hashlib
import json
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.cellar import Cellar
from bot.computer import Computer
from bot.pictures import warm_up
from bot.settings import Settings
from bot.table import Chance, House, Storage, Tables
from bot.translations import language
from data.database import Database
from data.tables import TableStore

log = logging.getLogger(__name__)

EXTENSIONS = ("cogs.core", "cogs.game", "cogs.learn", "cogs.cellar")
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class TressetteBot(commands.AutoShardedBot):
    """It borrows the database and the computer, which whoever made them must close."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        computer: Computer,
        *,
        chance: Chance | None = None,
        shard_count: int | None = None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.settings = settings
        self.database = database
        self.computer = computer
        self.cellar = Cellar(database, self.now)
        storage = Storage(TableStore(database), self.cellar.settle)
        self.tables = Tables(House(storage, computer, self.now, settings.pace, chance or Chance()))

    def now(self) -> float:
        """The time by discord.py's clock, which a simulated Discord can wind on."""
        return discord.utils.utcnow().timestamp()

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.tables.start()
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        await self._sync_commands()
        self.tables.house.tasks.start(asyncio.to_thread(warm_up))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        await self.tables.stop()
        await super().close()

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are sent, so send them only when they have changed."""
        translator = _Translator()
        await self.tree.set_translator(translator)
        payload = [await each.get_translated_payload(self.tree, translator) for each in self.tree.get_commands()]
        fingerprint = hashlib.sha256(json.dumps([self.application_id, payload], sort_keys=True).encode()).hexdigest()
        if await self.database.note("commands") != fingerprint:
            await self.tree.sync()
            await self.database.set_note("commands", fingerprint)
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
