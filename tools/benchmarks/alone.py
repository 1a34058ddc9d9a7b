"""What stored solo games and daily results cost a running bot.

    uv run python -m tools.benchmarks.alone [--stored 100000] [--starts 5]

One person plays into a solo game and finishes a daily deal, on the loopback Discord. The bot is then started and asked
for both again: with those alone, and with that many copies under other people's ids. The daily results are all on one
day's board in one server, which is the slowest case, and the person who asks is last on it.
"""

import argparse
import asyncio
import shutil
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.harness.loopback import Loopback, User
from tests.harness.party import MOVES
from tests.harness.process import PATIENCE, BotProcess, until
from tools.benchmarks.load.figures import megabytes, spread

SOLO_CARDS, ASKED, SETTLING_SECONDS = 8, 30, 3  # a person may tap 40 times in ten seconds

_COPIES = """
    CREATE TEMP TABLE copies AS
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
    SELECT n, printf('%012d', n) AS game_id, 100000000000000000 + n AS person FROM numbers;

    INSERT INTO tables (id, guild_id, channel_id, is_open, session, owner, purpose, turn_began, active_at)
    SELECT game_id, guild_id, channel_id, is_open, replace(replace(session, id, game_id), owner, person), person,
           purpose, turn_began, active_at
    FROM copies, tables;
    INSERT INTO moves SELECT game_id, number, entry FROM copies, moves;

    INSERT INTO daily_tries (deal, user_id, name, game_id, ended_at, points, streak)
    SELECT deal, person, 'Player ' || n, copies.game_id, ended_at + n / 1000.0, points + 1 + n % 11, 1
    FROM copies, daily_tries;
"""


async def answer(interaction):
    assert await interaction.answered(PATIENCE)
    return interaction


async def play(discord, user, channel, command, cards):
    hand = (await answer(discord.command(user, channel, command))).original
    for _ in range(cards):
        await answer(discord.click(user, hand, (await until(lambda: hand.enabled(*MOVES)))[0]))
    await until(lambda: hand.enabled(*MOVES, "share"))


async def measure(discord, folder, user, channel, starts):
    seconds, sizes, waits = [], [], {"tressette solo": [], "tressette daily": []}
    for _ in range(starts):
        began = time.monotonic()
        async with BotProcess(discord, folder) as bot:
            await answer(discord.command(user, channel, "tressette rules"))
            seconds.append(time.monotonic() - began)
            await asyncio.sleep(SETTLING_SECONDS)
            sizes.append(megabytes(bot))
            for command in list(waits) * (ASKED // len(waits)):
                asked = await answer(discord.command(user, channel, command))
                assert asked.shown.enabled(*MOVES, "share")
                waits[command].append(asked.answered_at - asked.made_at)
                await asyncio.sleep(0.1)
            [stored] = bot.query("SELECT (SELECT count(*) FROM tables), (SELECT count(*) FROM daily_tries)")
    print("{:,} paused solo games and {:,} daily results".format(*stored))
    print(f"  launch to first answer: median {statistics.median(seconds):.2f} s (n={starts})")
    print(f"  memory: median {statistics.median(sizes):.1f} MB")
    for command, times in waits.items():
        print(f"  /{command}: {spread(times)}")


async def compare(folder, stored, starts):
    few, many = folder / "few", folder / "many"
    async with Loopback(rate_limits=False) as discord:
        user, channel = User("Ada"), discord.channel()
        async with BotProcess(discord, few) as bot:
            await play(discord, user, channel, "tressette daily", 10)
            await play(discord, user, channel, "tressette solo", SOLO_CARDS)
            await bot.terminate()
        shutil.copytree(few, many)
        with closing(sqlite3.connect(many / bot.database.name)) as connection:
            connection.executescript(_COPIES.format(count=stored))
        for each in (few, many):
            await measure(discord, each, user, channel, starts)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stored", type=int, default=100_000)
    parser.add_argument("--starts", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(compare(Path(folder), arguments.stored, arguments.starts))


if __name__ == "__main__":
    main()
