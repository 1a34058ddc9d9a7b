"""The real bot on a simulated Discord, in a browser."""

from __future__ import annotations

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.app import App
from bot.client import TressetteBot
from bot.computer import Computer
from bot.core.settings import Settings
from bot.demo.server import serve
from bot.demo.simulation import Simulation
from bot.table import Chance
from data.database import Database


@dataclass(frozen=True)
class Demo:
    """A demo that is running, and the address of its page."""

    url: str
    app: App
    simulation: Simulation


@asynccontextmanager
async def open_demo(
    settings: Settings,
    *,
    game: str | None,
    just_added: bool = False,
    port: int | None = None,
    locale: str = "en",
    chance: Chance | None = None,
) -> AsyncIterator[Demo]:
    """Serve the bot from a scratch database, with a lobby of `game` open. At first everybody speaks `locale`."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tressette-demo-")))
        database = await Database.open(folder / "demo.db")
        stack.push_async_callback(database.close)
        computer = Computer(search=settings.search)
        stack.push_async_callback(computer.close)
        computer.start()
        await computer.ready()
        app = App(settings, database, computer, chance=chance)
        simulation = Simulation(locale)
        await stack.enter_async_context(simulation.connected(TressetteBot(app, shard_count=1), just_added=just_added))
        if game:
            host = simulation.people[0]
            await simulation.answer(host.command(simulation.channel_id, "tressette new", {"game": game}))
        yield Demo(await stack.enter_async_context(serve(simulation, port)), app, simulation)


async def demo(*, game: str | None, port: int | None, browser: bool, search: bool) -> None:
    """Serve the demo until Ctrl-C is pressed. With no game, the server has just added the bot."""
    if search:
        print("Waking the expert computer player. The first time, this takes up to a minute.", flush=True)
    settings = Settings.model_construct(search=search, rate_limit=0)
    async with open_demo(settings, game=game, just_added=game is None, port=port) as running:
        first_step = "Press Start there to play" if game else "Begin there with the bot's greeting"
        print(f"The demo is at {running.url}\n{first_step}, and press Ctrl-C here to stop.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, running.url)
        await asyncio.Event().wait()
