"""The bot as a process: from opening the database to a clean stop."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.app import App
from bot.client import TressetteBot
from bot.computer import Computer
from bot.hosting.health import serving
from bot.settings import Settings, SettingsError
from data.database import Database

log = logging.getLogger(__name__)

REQUEST_SECONDS = 15


async def run(settings: Settings, token: str) -> None:
    """Serve until SIGTERM or Ctrl-C. Raises `SettingsError` or `StorageError` if the bot cannot start."""
    _configure_discord(settings)
    _stop_on_sigterm()
    with suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            database = await Database.open(settings.database)
            stack.push_async_callback(database.close)
            computer = Computer(search=settings.search)
            stack.push_async_callback(computer.close)
            bot = await stack.enter_async_context(TressetteBot(App(settings, database, computer)))
            await stack.enter_async_context(serving(bot))
            stack.push_async_callback(bot.finish_answering)
            await _serve(bot, token)
    log.info("Stopped")


async def _serve(bot: TressetteBot, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Invite the bot to a server with this link:\n{bot.invite_link}", flush=True)
        bot.app.computer.start()
        _tune_interpreter()
        if bot.app.settings.discord_gateway:
            # Left to find the number of shards itself, discord.py would take the gateway from the same answer.
            bot.shard_count, _, _ = await bot.http.get_bot_gateway()
        await bot.connect()
    except discord.LoginFailure:
        raise SettingsError("Discord rejected DISCORD_TOKEN; reset it on the application's Bot page") from None
    except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
        reason = " ".join(str(error).split())[:200] or type(error).__name__
        raise SettingsError(f"cannot connect to Discord: {reason}") from None


def _configure_discord(settings: Settings) -> None:
    if settings.discord_api:
        discord.http.Route.BASE = str(settings.discord_api).rstrip("/")
    if settings.discord_gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway))
    # discord.py has no setting for this, and would let a hung request hold up a table's messages for five minutes.
    aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(total=REQUEST_SECONDS)  # type: ignore[misc]


def _tune_interpreter() -> None:
    gc.freeze()  # or every full collection would walk all the imported code, while clicks wait
    gc.set_threshold(10_000)  # or a busy bot would stop for one every few seconds
    sys.setswitchinterval(0.0005)  # an answer needs the threads that draw and commit, and each waits this long to run


def _stop_on_sigterm() -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has only Ctrl-C
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
