"""How long a round of 64 people takes to be dealt under Discord's rate limits: from Start to the last table's message.

uv run python -m tools.benchmarks.tournament [--people 64]
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tests.harness.loopback import Faults, Loopback
from tests.harness.process import BotProcess, until
from tests.harness.tournaments import Entrants


async def deal_a_round(discord, people, **options):
    entrants, tables = Entrants(discord, people, **options), -(-people // 4)
    await entrants.sign_up()
    await discord.quiet(6)  # the sign-up's edits are out, and the channel's limit is free again
    requests, refused, began = discord.count(), discord.count(status=429), time.monotonic()
    await entrants.start()

    def dealt():
        list(entrants.called())
        return sum(bool(party.users and party.table) for party in entrants.parties)

    await until(dealt)
    first = time.monotonic() - began
    await until(lambda: dealt() == tables)
    print(
        f"{'duplicate' if options['duplicate'] else 'ordinary':9} first table after {first:.1f} s,"
        f" all {tables} after {time.monotonic() - began:.1f} s;"
        f" {discord.count() - requests} requests, {discord.count(status=429) - refused} of them refused"
    )


async def main(options):
    for duplicate in (False, True):
        with tempfile.TemporaryDirectory(prefix="tressette-tournament-") as folder:
            async with Loopback(Faults(latency=(0.05, 0.2))) as discord, BotProcess(discord, Path(folder)):
                await deal_a_round(discord, options.people, duplicate=duplicate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--people", type=int, default=64)
    asyncio.run(main(parser.parse_args()))
