"""The Discord client, which loads the cogs."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from importlib import import_module
from typing import Any, Protocol

import discord
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket

from bot.app import App
from bot.client.sync import ENABLING_USER_INSTALLS, allows_user_installs, sync_commands
from bot.core.tasks import Tasks
from bot.pictures import warm_up

log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.core",
    "cogs.notices",
    "cogs.table",
    "cogs.solo",
    "cogs.daily",
    "cogs.practice",
    "cogs.notify",
    "cogs.preferences",
    "cogs.menu",
    "cogs.servers",
    "cogs.learn",
    "cogs.puzzles",
    "cogs.cellar",
    "cogs.tournament",
    "cogs.report",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
    create_private_threads=True,
)
LONGEST_WAIT = 30  # seconds; a longer rate limit raises `RateLimited`, so that people can be told of it
ANSWER_SECONDS = 3  # after which Discord takes no answer
HEARTBEAT_SECONDS, HEARTBEAT_POLLS = 3, 5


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

    def __init__(self, app: App, *, shard_count: int | None = None, **options: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT,
            shard_count=shard_count,
            tree_cls=Commands,
            **options,
        )
        self.app = app
        self._heartbeats: dict[int, asyncio.Task[bool]] = {}
        self.answering = Tasks()  # the handlers of the interactions that are in hand

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    @property
    def has_user_installs(self) -> bool:
        """Whether people could add the application to their own accounts, when the bot logged in."""
        return allows_user_installs(self.application)

    async def load_features(self) -> None:
        await self.app.start()
        for extension in EXTENSIONS:
            await self.load_feature(extension)

    async def load_feature(self, name: str) -> None:
        """`load_extension` would run the module afresh for each client, so as to allow a reloading that we never do."""
        try:
            await import_module(name).setup(self)
        except Exception as error:
            raise commands.ExtensionFailed(name, error) from error

    async def setup_hook(self) -> None:
        await self.load_features()
        if not self.has_user_installs:
            log.info("To let people play in any DM, group or server, %s", ENABLING_USER_INSTALLS)
        await sync_commands(self)
        self.app.tables.services.tasks.start(asyncio.to_thread(warm_up))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    async def hears_from(self, guild_id: int) -> bool:
        """Whether the gateway that carries a server's taps answers a heartbeat. A link can be cut with no sign."""
        shard_id = self.shard_of(guild_id)
        if shard_id not in self._heartbeats:
            # discord.py has no public way to ask. Tables that ask together share one heartbeat.
            beat = self._heartbeats[shard_id] = asyncio.create_task(_answers(self._get_websocket(shard_id=shard_id)))
            beat.add_done_callback(lambda _: self._heartbeats.pop(shard_id))
        return await asyncio.shield(self._heartbeats[shard_id])

    async def finish_answering(self) -> None:
        """Take no more interactions, and answer those in hand while the database and the connection are open."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.answering.stop(patience=ANSWER_SECONDS)

    async def close(self) -> None:
        await self.app.stop()
        await super().close()


async def _answers(socket: DiscordWebSocket) -> bool:
    """Send a heartbeat and wait for its acknowledgement, which changes the latency."""
    if not isinstance(socket, DiscordWebSocket):
        return True  # a Discord that is simulated in this process has no link to cut
    if not socket.open or socket._keep_alive is None:
        return False
    before = socket.latency
    with suppress(OSError, discord.ConnectionClosed):
        await socket.send_heartbeat(socket._keep_alive.beat())
    for _ in range(HEARTBEAT_POLLS):
        await asyncio.sleep(HEARTBEAT_SECONDS / HEARTBEAT_POLLS)
        if socket.latency != before:
            return True
    return False
