"""Plays games, tournaments and a series under faults, deletions and kills, then audits them. Exits with 1 on a fault.

uv run python -m tools.benchmarks.chaos [--games 200] [--kills 100] [--seed 1]
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.harness.chaos import Chaos
from tests.harness.loopback import Faults, Loopback
from tests.harness.process import BotProcess
from tests.harness.series import Series
from tests.harness.tournaments import tournaments


async def main(options):
    faults = Faults(options.seed, latency=(0.05, 0.2), upload=(0, 0.5), failure_rate=0.01, duplicate_rate=0.02)
    rules = {"deals": options.deals} if options.deals else {}
    series, began = Series(), time.monotonic()
    with tempfile.TemporaryDirectory(prefix="tressette-chaos-") as folder:
        async with (
            Loopback(faults) as discord,
            BotProcess(discord, Path(folder), card_emoji=True, prelude=series.prelude) as bot,
        ):
            sizes = (options.games, options.kills, options.tables)
            chaos = Chaos(bot, *sizes, options=rules, extras=(*tournaments(), series), seed=options.seed)
            telling = asyncio.create_task(tell_progress(chaos))
            await chaos.run()
            telling.cancel()
            complaints = chaos.complaints()
            complaints["tracebacks in the log"] = bot.log.split("Traceback")[1:]
            complaints["damage to the database"] = [
                row for row in bot.query("PRAGMA integrity_check") if row != ("ok",)
            ]
            if options.log:
                options.log.write_text(bot.log)
    describe(chaos, time.monotonic() - began)
    for claim, found in complaints.items():
        print(f"{claim}: {len(found)}", *found[:5], sep="\n  ")
    return any(complaints.values())


async def tell_progress(chaos):
    while True:
        await asyncio.sleep(60)
        print(f"{chaos.done['games']} games, {chaos.done['kills']} kills", file=sys.stderr)


def describe(chaos, seconds):
    discord, finished = chaos.discord, [party for party in chaos.played if party.closing]
    kinds = Counter(party.options["game"] for party in finished)
    print(f"{len(finished)} games {dict(kinds)} and {chaos.done['kills']} kills in {seconds:.0f} s")
    print(f"{sum(len(party.accepted) for party in finished)} answered moves")
    print(f"{sum(len(chaos.played[party]) for party in finished)} distinct sights checked for hidden cards")
    print(f"{discord.count()} requests; injected: {dict(discord.faults.injected)}")
    print(f"trouble made: {dict(chaos.done)}")
    print(f"gateway: {dict(discord.gateway.counts)}")
    print(f"longest that a watched table stood still: {chaos.longest_wait:.0f} s")
    print(f"games with two closing messages: {sum(len(party.public('rematch')) > 1 for party in finished)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=30, help="how many games are played at once")
    parser.add_argument("--deals", type=int, help="end each game after this many, for a shorter run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, help="where to keep the bot's log")
    sys.exit(asyncio.run(main(parser.parse_args())))
