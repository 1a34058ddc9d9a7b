"""The bot as a process: from opening the database to a clean stop."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import yarl
from discord.gateway import DiscordWebSocket

from bot.app import App
from bot.client import TressetteBot
from bot.computer import Computer
from bot.core.settings import ENV_FILE, Settings
from bot.core.tasks import Tasks
from bot.hosting.backup import keep_deleting_old_copies, open_with_copy
from bot.hosting.health import serving
from bot.hosting.login import log_in, reaching_discord, route_to_discord

log = logging.getLogger(__name__)

LOGIN_SECONDS = 90  # with the sync of the commands, which Discord may hold back for a minute
SPARE_LOGINS = 20  # of the day's allowance, kept for reconnecting


async def run(settings: Settings, token: str, env_file: Path = ENV_FILE) -> None:
    """Serve until SIGTERM or Ctrl-C. Raises `SettingsError` or `StorageError` if the bot cannot start."""
    proxy = route_to_discord(settings)
    _stop_on_sigterm()
    with suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            database = await open_with_copy(settings.database)
            stack.push_async_callback(database.close)
            chores = Tasks()
            chores.start(keep_deleting_old_copies(settings.database))
            stack.push_async_callback(chores.stop)
            computer = Computer(search=settings.search)
            stack.push_async_callback(computer.close)
            bot = await stack.enter_async_context(TressetteBot(App(settings, database, computer), proxy=proxy))
            await stack.enter_async_context(serving(bot))
            stack.push_async_callback(bot.finish_answering)
            await _serve(bot, token, env_file)
    log.info("Stopped")


async def _serve(bot: TressetteBot, token: str, env_file: Path) -> None:
    async with reaching_discord(LOGIN_SECONDS):
        await log_in(bot, token, env_file)
        bot.shard_count, gateway, logins = await bot.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(bot.app.settings.discord_gateway or gateway))
    print(f"Invite the bot to a server with this link:\n{bot.invite_link}", flush=True)
    if logins["remaining"] < bot.shard_count + SPARE_LOGINS:
        # Docker restarts a bot that keeps crashing quickly enough to use them all.
        minutes = logins["reset_after"] / 60_000
        log.warning("Today's logins are nearly used up, which would reset the token; waiting %.0f minutes", minutes)
        await asyncio.sleep(minutes * 60)
    bot.app.computer.start()
    _tune_interpreter()
    async with reaching_discord(None):
        await bot.connect()


def _tune_interpreter() -> None:
    gc.freeze()  # or every full collection would walk all the imported code, while clicks wait
    gc.set_threshold(10_000)  # or a busy bot would stop for one every few seconds
    sys.setswitchinterval(0.0005)  # an answer needs the threads that draw and commit, and each waits this long to run


def _stop_on_sigterm() -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has only Ctrl-C
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
