"""What a rush on one server's daily deal costs a lone player in another.

    uv run python -m tools.benchmarks.rush [--people 200] [--tries 6]

The real bot runs on the loopback Discord, with no pause between cards. The lone player's wait runs from a tap until the
hand offers cards again. They play the same number of daily deals, each in a new server, first on an idle bot and then
while the crowd plays. The crowd opens the deal within ten seconds, and each of them thinks for up to five at a turn.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import platformdirs

from bot.computer import Computer
from tests.harness.loopback import Loopback, User
from tests.harness.party import MOVES
from tests.harness.process import BotProcess, until
from tools.benchmarks.load.figures import spread

ARRIVAL_SECONDS, THINKING_SECONDS, DEADLINE, PATIENCE = 10, 5, 3, 600
TRICKS = 10


async def play(discord, user, channel, rng, thinking=0.0):
    """Yield the seconds until the opening was answered, and then the wait after each card but the last."""
    opening = discord.command(user, channel, "tressette daily")
    assert await opening.answered(PATIENCE)
    yield opening.answered_at - opening.made_at
    await until(lambda: opening.original and opening.original.enabled(*MOVES), PATIENCE)
    hand = opening.original
    for _ in range(TRICKS - 1):
        await asyncio.sleep(rng.uniform(0, thinking))
        offered = hand.enabled(*MOVES)
        click = discord.click(user, hand, rng.choice(offered))
        await until(lambda offered=offered: set(hand.enabled(*MOVES)) - set(offered), PATIENCE, 0.005 + thinking / 20)
        yield time.monotonic() - click.made_at


async def alone(discord, tries):
    waits = []
    for number in range(tries):
        _, *turns = [each async for each in play(discord, User("Ada"), discord.channel(), Random(number))]
        waits += turns
    return waits


async def in_the_crowd(discord, channel, number, openings, waits):
    rng = Random(number)
    await asyncio.sleep(rng.uniform(0, ARRIVAL_SECONDS))
    game = play(discord, User(f"Player {number}"), channel, rng, THINKING_SECONDS)
    openings.append(await anext(game))
    async for wait in game:
        waits.append(wait)


async def compare(folder, people, tries):
    compiler = Computer()  # so that the bot finds the search in the cache
    compiler.start()
    assert await compiler.ready(), "the search cannot run on this machine"
    await compiler.close()
    openings, waits = [], []
    async with (
        Loopback(strict=False) as discord,
        BotProcess(discord, folder, cache=platformdirs.user_cache_path(), search=True),
    ):
        await alone(discord, 1)
        idle, channel = await alone(discord, tries), discord.channel()
        crowd = [asyncio.create_task(in_the_crowd(discord, channel, each, openings, waits)) for each in range(people)]
        await asyncio.sleep(ARRIVAL_SECONDS / 2)
        busy = await alone(discord, tries)
        playing = sum(not each.done() for each in crowd)
        await asyncio.gather(*crowd)
    print(f"openings: {spread(openings)}; later than {DEADLINE} s: {sum(each > DEADLINE for each in openings)}")
    print(f"the crowd's wait for a turn: {spread(waits)}")
    print(f"the lone player's, on an idle bot: {spread(idle)}")
    print(f"and in the rush, with {playing} still playing at the end: {spread(busy)}")
    print(f"which is {statistics.fmean(busy) / statistics.fmean(idle):.2f} times as long, by the means")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--tries", type=int, default=6)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(compare(Path(folder), arguments.people, arguments.tries))


if __name__ == "__main__":
    main()
