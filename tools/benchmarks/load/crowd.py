"""Many tables at once, under Discord's rate limits."""

import asyncio
import math
import os
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import mean

import aiohttp
import platformdirs

from bot.computer import Computer
from tests.harness import audit
from tests.harness.loopback import Loopback
from tests.harness.party import Party
from tests.harness.process import BotProcess, free_port, until
from tests.harness.seeding import seed_tables
from tools.benchmarks.load.figures import cpu_seconds, megabytes, spread, workers
from tools.benchmarks.load.stopwatch import Stopwatch

MOVE_SECONDS = 5
WARM_UP, DRAIN = 8, 20  # seconds of play before the clock starts; the longest wait for messages after it stops
TABLES_A_SECOND = 20  # at which people sit down


async def crowd(folder, tables, seconds):
    """Tables of four people."""
    async with Loopback(strict=False) as discord:
        bot = BotProcess(discord, folder, pace=1.5, card_emoji=True)
        run = Run(bot, await seed_tables(discord, bot.database, tables), seconds)
        await run.play()
    run.describe()


async def solo(folder, tables, seconds):
    """Tables of one person and three experts."""
    compiler = Computer()  # so that the bot finds the search in the cache, as it does at every start but the first
    compiler.start()
    assert await compiler.ready(), "the search cannot run on this machine"
    await compiler.close()
    port, efforts = free_port(), []

    async def read_effort():
        async with session.get(f"http://127.0.0.1:{port}/metrics") as response:
            efforts.append(float(re.search(r"(?m)^tressette_expert_effort (\S+)", await response.text())[1]))

    async with Loopback(strict=False) as discord, aiohttp.ClientSession() as session:
        cache = platformdirs.user_cache_path()
        bot = BotProcess(discord, folder, cache=cache, pace=1.5, card_emoji=True, search=True, health_port=port)
        run = Run(bot, await seed_tables(discord, bot.database, tables, people=1, level="expert"), seconds)
        await run.play(each_second=read_effort)
    run.describe()
    print(f"the expert's effort, as a share of a full search: mean {mean(efforts):.2f}, least {min(efforts):.2f}")
    print(f"lines in the log about medium standing in for it: {bot.log.lower().count('medium')}")


@dataclass
class Run:
    """Every table moves on a beat. Only what happens between `begins` and `ends` is counted."""

    bot: BotProcess
    parties: list
    seconds: int
    begins: float = math.inf
    ends: float = math.inf
    watches: list = field(default_factory=list)
    sizes: list = field(default_factory=list)  # of the bot and of its workers, each second

    @property
    def laps(self):
        return [lap for watch in self.watches for lap in watch.laps if self.begins <= lap.click.made_at < self.ends]

    async def play(self, each_second=None):
        discord = self.bot.discord
        async with self.bot, asyncio.TaskGroup() as group:
            await until(lambda: len(discord.emoji) >= 40)
            await self._wait_for_workers()
            playing = [group.create_task(self._play_at(*each)) for each in enumerate(self.parties)]
            await until(lambda: len(self.watches) >= len(self.parties), 300)
            await asyncio.sleep(WARM_UP)
            discord.requests.clear()
            self.begins, before = time.monotonic(), self._cpu()
            while time.monotonic() < self.begins + self.seconds:
                await asyncio.sleep(1)
                self.sizes.append((megabytes(self.bot), sum(map(megabytes, self.workers))))
                if each_second:
                    await each_second()
            self.ends, self.requests = time.monotonic(), discord.requests.copy()
            self.cpu = [now - then for now, then in zip(self._cpu(), before, strict=True)]
            # Play goes on meanwhile, or the last moves would be timed on a bot that has nothing else to do.
            laps = self.laps
            while time.monotonic() < self.ends + DRAIN and any(math.inf in (lap.hand, lap.table) for lap in laps):  # noqa: ASYNC110
                await asyncio.sleep(1)
            for each in playing:
                each.cancel()
            self.lost = sum(_moves_missing(self.bot, watch.party) for watch in self.watches)

    def describe(self):
        laps, seconds = self.laps, self.ends - self.begins
        print(f"{len(self.parties)} tables, {len(laps) / seconds:.1f} taps a second; answered moves lost: {self.lost}")
        print(f"tap to answer: {spread([lap.answer for lap in laps])}")
        if hands := [lap.hand for lap in laps if lap.hand is not None]:
            print(f"tap to next hand: {spread(hands)}")
        print(f"tap to table: {spread([lap.table for lap in laps])}")
        _describe_what_gave_way(laps, {party.channel.guild_id: party.users for party in self.parties})
        limited = sum(count for (_, status), count in self.requests.items() if status == 429)
        print(f"requests: {self.requests.total()}, of which 429: {limited}")
        routes = Counter()
        for (route, _), count in self.requests.items():
            routes[route] += count
        print("  for each tap:", ", ".join(f"{route} {count / len(laps):.2f}" for route, count in routes.most_common()))
        print("memory at its highest: {:.0f} MB, and {:.0f} MB of workers".format(*map(max, *self.sizes, (0, 0))))
        bot, search, own = (each / seconds for each in self.cpu)
        print(f"CPU, of one of {os.cpu_count()} cores: bot {bot:.0%}, workers {search:.0%}, this benchmark {own:.0%}")
        print(f"the bot's CPU for each tap: {1000 * self.cpu[0] / len(laps):.1f} ms")

    async def _wait_for_workers(self):
        """They have loaded the search when they stop using the processor."""
        self.workers, before = workers(self.bot), 0
        while before != (before := self._cpu()[1]):  # noqa: ASYNC110
            await asyncio.sleep(2)

    def _cpu(self):
        return cpu_seconds(self.bot), sum(map(cpu_seconds, self.workers)), time.process_time()

    async def _play_at(self, number, party):
        """A move on every beat, or as soon after as the hand allows. A finished game is followed by another."""
        await asyncio.sleep(number / TABLES_A_SECOND)
        for user in party.users:
            while user not in party.panels:
                await party.press(user, party.table, "hand").answered()
        beat = time.monotonic() + party.random.uniform(0, MOVE_SECONDS)
        self.watches.append(watch := Stopwatch(party))
        while True:
            await asyncio.sleep(beat - time.monotonic())
            await party.sees(lambda party=party: party.on_turn or party.closing)
            if party.closing:
                channel = party.discord.channel(party.channel.guild_id)
                party = await Party(party.discord, party.users, channel=channel, **party.options).start()
                self.watches.append(watch := Stopwatch(party))
            elif party.on_turn:
                await watch.move(party.on_turn).click.answered()
            beat = max(beat + MOVE_SECONDS, time.monotonic())


async def restart(folder, tables):
    """From launch, somebody presses My hand ten times a second, each at another table, until all are redrawn."""
    async with Loopback(strict=False) as discord:
        bot = BotProcess(discord, folder, pace=1.5, card_emoji=True, search=True)
        parties = await seed_tables(discord, bot.database, tables)
        launched, clicks, random = time.monotonic(), [], Random(1)
        await bot.launch()
        try:
            stale = list(parties)
            while stale and time.monotonic() < launched + tables / 5 + 60:
                party = random.choice(parties)
                clicks.append(party.press(random.choice(party.users), party.table, "hand"))
                await asyncio.sleep(0.1)
                if len(clicks) % 10 == 0:
                    stale = [party for party in stale if not party.table.text]
            seconds, size = time.monotonic() - launched, megabytes(bot)
            await asyncio.gather(*(click.answered() for click in clicks))
        finally:
            await bot.terminate()
    first = next(number for number, click in enumerate(clicks) if click.answer)
    print(f"{tables} open tables: first tap answered {clicks[first].answered_at - launched:.1f} s after launch")
    waits = [click.answered_at - click.made_at if click.answer else float("inf") for click in clicks[first:]]
    print(f"tap to answer from then on: {spread(waits)}")
    print(f"{tables - len(stale)} tables redrawn in {seconds:.0f} s; {size:.0f} MB")
    print(f"busiest second: {discord.limits.peak} requests with the bot's token; 429s: {discord.count(status=429)}")


def _moves_missing(bot, party):
    if party.closing:
        return len(audit.lost_moves(party))
    sql = "SELECT entry FROM moves JOIN tables ON id = table_id WHERE channel_id = ?"
    answered = Counter(click.data["custom_id"].split(":")[4] for click in audit.confirmed(party.accepted))
    return (answered - Counter(entry for (entry,) in bot.query(sql, party.channel.id))).total()


def _describe_what_gave_way(laps, users_by_server):
    """What a move had not reached when the next was made."""
    moves, no_redraw, no_picture = Counter(), Counter(), Counter()
    for lap in laps:
        roles = dict.fromkeys(users_by_server[lap.click.channel.guild_id], "waiting hands")
        roles |= {lap.next_up: "next hands", lap.click.user: "movers' hands", None: "tables"}
        for viewer, role in roles.items():
            moves[role] += 1
            no_redraw[role] += viewer not in lap.redrawn
            no_picture[role] += viewer not in lap.pictures
    for role, count in sorted(moves.items()):
        print(f"{role}: {no_redraw[role] / count:.0%} skipped a move, {no_picture[role] / count:.0%} its picture")
