"""The real bot on a simulated Discord, in a browser."""

from __future__ import annotations

import asyncio
import tempfile
import webbrowser
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from pathlib import Path
from typing import cast

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot.app import App
from bot.client import TressetteBot
from bot.computer import Computer
from bot.pictures import card_emoji, warm_up
from bot.settings import Settings
from cogs.delivery.delivery import Delivery
from cogs.interactions.router import Router
from data.database import Database

SETTLE_SECONDS = 25  # long enough for a review, and shorter than any timer of the normal clock
POLL_SECONDS = 0.5
LEAP = timedelta(seconds=5)


async def demo(*, game: str, port: int | None, browser: bool, search: bool) -> None:
    """Open a lobby in a scratch database, and serve its channel until the page is closed or Ctrl-C is pressed."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tressette-demo-")))
        database = await Database.open(folder / "demo.db")
        stack.push_async_callback(database.close)
        computer = Computer(search=search)
        stack.push_async_callback(computer.close)
        if search:
            print("Waking the expert computer player. The first time, this takes up to a minute.", flush=True)
            computer.start()
            await computer.ready()
        warm_up()  # simcord gives the bot only five seconds to start
        # The browser shows no step between a click and its outcome, so a pause would only be a delay.
        settings = Settings.model_construct(pace=0, rate_limit=0)
        bot = TressetteBot(App(settings, database, computer, now=_now, monotonic=_now), shard_count=1)
        stack.push_async_callback(bot.close)
        env = await stack.enter_async_context(simcord.run(bot, settle_timeout=SETTLE_SECONDS, check_errors=False))
        # Simulated time stands still between timers, so a count of taps would never start again.
        cast(Router, bot.get_cog("Router")).throttle.seconds = 0
        env.backend.bot_user.name = "Tressette"
        guild = env.create_guild("Osteria")
        channel = guild.create_text_channel("tressette")
        player = guild.add_member(guild.owner, nick="Guest")
        await env.settle()
        await player.slash(channel, "tressette-admin settings", clock="none")
        await player.slash(channel, "tressette new", game=game)
        preview = await stack.enter_async_context(
            env.preview(channel, viewers=[player], layout="channel", port=port, assets=emoji_assets(bot))
        )
        print(f"The demo is at {preview.url}\nPress Start there to play, and Ctrl-C here to stop.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await _keep_fresh(env, preview)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def emoji_assets(bot: TressetteBot) -> dict[str, tuple[str, bytes]]:
    """The card emoji by address. simcord takes note of an upload but does not keep its image."""
    faces = cast(Delivery, bot.get_cog("Delivery")).post.faces
    ids = {card: discord.PartialEmoji.from_str(face).id for card, face in faces.items()}
    return {f"{CDN_BASE}/emojis/{ids[card]}.png": (f"{card}.png", card_emoji(card)) for card in ids}


async def _keep_fresh(env: simcord.Env, preview: Preview) -> None:
    """The page redraws after its own clicks. Redraw it too when a timer has made the bot say something."""
    closed = asyncio.ensure_future(preview.wait_closed())
    seen, is_stale = env.now(), False
    while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
        # Simulated time leaps when a timer fires. Small steps happen within clicks, and a needless refresh would
        # make the page drop the next click as stale.
        is_stale, seen = is_stale or env.now() - seen > LEAP, env.now()
        if is_stale:
            with suppress(simcord.SetupError):  # a click is being handled, so try again next time
                await preview.refresh()
                is_stale = False
