"""Game after game in one process, each with new people in a new channel."""

import asyncio
import gc
import sys
from itertools import cycle

from tests.harness import audit
from tests.harness.loopback import Loopback
from tests.harness.party import Party
from tests.harness.process import PATIENCE, BotProcess, until
from tools.benchmarks.load.figures import megabytes

AT_ONCE = 4
SETTLING = 100  # games
# The game, and how many people play it. Most are one person's against computers, which are the quickest to play out.
KINDS = (("tressette", 4), ("due", 2), ("calabresella", 1), ("perdere", 1), ("marafone", 1), *[("tressette", 1)] * 15)


async def memory(folder, games):
    sizes, kinds = {}, cycle(KINDS)
    async with (
        Loopback(rate_limits=False, strict=False) as discord,
        BotProcess(discord, folder, card_emoji=True) as bot,
    ):
        discord.answer_seconds = PATIENCE  # so that a busy machine changes nothing but the time
        guild_id = discord.channel().guild_id

        async def play(numbers):
            for number in numbers:
                game, people = next(kinds)
                party = Party(discord, people, channel=discord.channel(guild_id), seed=number, game=game)
                await party.start()
                await party.play(until=lambda party=party: party.idle > PATIENCE)
                if not party.closing:
                    raise SystemExit(audit.describe(bot, party.channel, "stood still", party.clicks))
                discord.clear(party.channel)

        for played in range(0, games, SETTLING):
            numbers = iter(range(played, min(games, played + SETTLING)))
            await asyncio.gather(*(play(numbers) for _ in range(AT_ONCE)))
            await until(lambda: not bot.query("SELECT 1 FROM tables"))
            gc.collect()  # in this process, which does not do so by itself
            [(stored,)] = bot.query("SELECT count(*) FROM games")
            sizes[stored] = megabytes(bot)
            print(f"after {stored} games: {sizes[stored]:.1f} MB", file=sys.stderr, flush=True)
    first, last = min(sizes), max(sizes)
    print(f"{sizes[first]:.1f} MB after {first} games, {sizes[last]:.1f} MB after {last}")
    print(f"growth: {sizes[last] - sizes[first]:.1f} MB")
