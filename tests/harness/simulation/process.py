"""One life of the bot: its real client, cogs and tables, on a real SQLite file that is reached without threads."""

import asyncio
import logging
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from itertools import count

import aiosqlite
import discord

from bot.app import App
from bot.client import TressetteBot
from bot.client.sync import sync_commands
from bot.computer import Computer
from bot.core.settings import Settings
from bot.table import Chance
from cogs.delivery.render import Image
from data.database import Database
from tests.harness.loopback import shapes
from tests.harness.simulation.clock import Loop
from tests.harness.simulation.link import Link

pictures = {}  # each that has been asked for, with its number


def _draw(art):
    """Pictures are uploaded, kept and compared, but not drawn."""
    number = pictures.setdefault(art, len(pictures))
    return Image(art, f"{number}.jpg", f"picture {number}", b"pixels")


class _Connection:
    """As much of aiosqlite's as the bot uses."""

    def __init__(self, connection):
        self._connection = connection

    async def execute_fetchall(self, sql, parameters=()):
        await asyncio.sleep(0)
        return self._connection.execute(sql, parameters).fetchall()

    async def executescript(self, script):
        self._connection.executescript(script)

    async def commit(self):
        self._connection.commit()

    async def rollback(self):
        self._connection.rollback()


@asynccontextmanager
async def _connect(path, **options):
    with closing(sqlite3.connect(path, **options)) as connection:
        yield _Connection(connection)


Image.draw = _draw
aiosqlite.connect = _connect
discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


class _Chance(Chance):
    def __init__(self, random):
        self._random, self._numbers = random, count(random.getrandbits(40))

    def game_id(self):
        return f"{next(self._numbers):012x}"

    def secret(self):
        return self._random.randbytes(32).hex()


class Process:
    """It has an event loop of its own, which dies with it."""

    def __init__(self, world, path, random, pace, tell):
        self.link = world.gateway = Link(world, tell)
        self.loop, self._random = Loop(), random
        self.run(self._start(world, path, pace))
        self.began = time.monotonic()

    def run(self, work):
        return self.loop.run_until_complete(work)

    def kill(self):
        self.link.cut(self._random)
        self.link.world = None
        self.link.request = None
        logging.disable()
        for each in self.loop._scheduled:
            each.cancel()
        while tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.run(asyncio.wait(tasks))
        self.run(self.app.database.close())
        self.loop.close()
        logging.disable(logging.NOTSET)

    async def _start(self, world, path, pace):
        settings = Settings.model_construct(pace=pace, card_emoji=False, search=False)
        self.app = App(settings, await Database.open(path), Computer(search=False), chance=_Chance(self._random))
        bot = TressetteBot(self.app, shard_count=1)
        bot.hears_from = lambda guild_id: asyncio.sleep(0, True)
        await bot._async_setup_hook()
        state, http = bot._connection, bot.http
        http._HTTPClient__session, http._global_over, http.token = self.link, asyncio.Event(), shapes.TOKEN
        http._global_over.set()
        state.user = discord.ClientUser(state=state, data=shapes.BOT.json())
        state.application_id = shapes.APPLICATION_ID
        bot._application = discord.AppInfo(state, world.application.json())
        await bot.load_features()
        if not world.commands:
            await sync_commands(bot)
        for guild in world.guilds.values():
            state._add_guild_from_data(guild.json())
        self.link.hear = lambda name, data: state.parsers[name](data)
        bot._ready.set()
        bot.dispatch("ready")
