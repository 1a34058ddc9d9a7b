"""The real program in a process of its own, which knows of no Discord but the loopback one."""

import asyncio
import inspect
import os
import socket
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from tests.harness.forks import CAN_FORK, Fork
from tests.harness.loopback import shapes

ROOT = Path(__file__).parents[2]
PATIENCE = float(os.environ.get("TEST_PATIENCE", "90"))  # seconds; only a test that fails waits this long
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
# discord.py waits 5 s between two logins, and 2 s for more servers after the last.
_NO_LOGIN_WAITS = """
import asyncio, functools, discord
discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
discord.Client.__init__ = functools.partialmethod(discord.Client.__init__, guild_ready_timeout=0.3)
"""


async def until(condition, seconds=PATIENCE, every=0.02):
    """Wait for a condition, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting for: {inspect.getsource(condition).strip()}")
        await asyncio.sleep(every)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class BotProcess:
    """Its database, cache, working folder and log are all in `folder`. Other keywords are `TRESSETTE_` settings.

    `checkout` runs another copy of the project, with that copy's own `.venv` if it has one. In a test the program is
    forked with its imports done, unless it is `cold`; a benchmark's always starts cold, as a host's does. `prelude`
    is code to run in the process first, with which a test can shorten a long wait.
    """

    def __init__(
        self,
        discord,
        folder,
        *,
        token=shapes.TOKEN,
        program=("-m", "bot", "run"),
        checkout=ROOT,
        cache=None,
        cold=False,
        prelude="",
        **settings,
    ):
        self.discord = discord
        self.folder = folder
        self.program = program
        is_test = "PYTEST_CURRENT_TEST" in os.environ and not cold
        self._prelude = _NO_LOGIN_WAITS + prelude if is_test else prelude
        self._is_forked = CAN_FORK and is_test and checkout == ROOT
        own_python = checkout / ".venv" / "bin" / "python"
        self._python = own_python if checkout != ROOT and own_python.exists() else sys.executable
        self.database = settings.setdefault("database", folder / "tressette.db")
        folder.mkdir(parents=True, exist_ok=True)
        defaults = {"pace": 0, "search": False, "card_emoji": False, "rate_limit": 50 * discord.limits.enforced}
        loopback = {"discord_api": discord.api_url, "discord_gateway": discord.gateway_url}
        self._environment = {
            **{name: os.environ[name] for name in _INHERITED if name in os.environ},
            **{f"TRESSETTE_{name.upper()}": str(value) for name, value in (defaults | settings | loopback).items()},
            **dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(folder)),
            "XDG_CACHE_HOME": str(cache or folder),
            "DISCORD_TOKEN": token,
            "PYTHONPATH": str(checkout),
            **({} if checkout == ROOT else {"PYTHONDONTWRITEBYTECODE": "1"}),
            "PYTHONUNBUFFERED": "1",
        }
        self._process = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def is_running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        """Everything that it has printed, over all its starts."""
        return (self.folder / "log").read_text()

    async def launch(self):
        self.discord.bot = self
        self._process = await self._spawn(self.program, self.folder / "log")

    async def start(self):
        """Launch it, and wait until every shard has logged in."""
        gateway = self.discord.gateway
        logins = gateway.counts["identify"] + gateway.shards
        await self.launch()
        await until(lambda: gateway.counts["identify"] >= logins or not self.is_running)
        assert self.is_running, self.log

    async def kill(self):
        """`kill -9`."""
        if self.is_running:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._process.wait()

    async def terminate(self):
        self._process.terminate()
        return await self.exit_status()

    async def exit_status(self):
        return await asyncio.wait_for(self._process.wait(), PATIENCE)

    async def command(self, *arguments):
        """Run another subcommand with the same settings, and return its exit status and output."""
        with tempfile.NamedTemporaryFile() as output:
            process = await self._spawn(("-m", "bot", *map(str, arguments)), Path(output.name))
            return await process.wait(), output.read().decode()

    def query(self, sql, *parameters):
        """Read its database from outside."""
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, parameters).fetchall()

    async def _spawn(self, program, log):
        with log.open("ab") as output:
            if self._is_forked and program[:2] == ("-m", "bot"):
                return Fork(self._prelude, program[2:], self._environment, self.folder, log)
            if self._prelude and program[:2] == ("-m", "bot"):
                program = ("-c", f"{self._prelude}\nfrom bot.cli import main\nmain()", *program[2:])
            streams = {"stdin": asyncio.subprocess.DEVNULL, "stdout": output, "stderr": asyncio.subprocess.STDOUT}
            place = {"cwd": self.folder, "env": self._environment}
            return await asyncio.create_subprocess_exec(self._python, *program, **place, **streams)
