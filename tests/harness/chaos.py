"""Whole games under random faults, with the bot killed at random instants, and an audit of what came of it."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from tests.harness import audit
from tests.harness.loopback import User
from tests.harness.party import NAMES, Party
from tests.harness.process import until

# The game, its seats, and how many of them people take.
EVERY_KIND = (
    ("tressette", 4, 4),
    ("due", 2, 2),
    ("tressette", 4, 2),
    ("calabresella", 3, 3),
    ("tressette", 4, 1),
    ("perdere", 4, 2),
    ("tressette", 4, 3),
    ("calabresella", 3, 1),
    ("perdere", 3, 3),
    ("perdere", 5, 2),
)


@dataclass
class Chaos:
    bot: object
    games: int
    kills: int
    tables: int  # at once
    kinds: tuple = EVERY_KIND
    seed: int = 0
    life: float = 4  # mean seconds from a login to the next kill
    thinking: float = 0.2
    stuck_after: float = 100  # longer than the minute after which a player is reminded
    played: dict = field(default_factory=dict)  # each party, and all that it was shown
    done: Counter = field(default_factory=Counter)
    stuck: list = field(default_factory=list)
    longest_wait: float = 0

    def __post_init__(self):
        self.discord = self.bot.discord
        self._random = Random(self.seed)
        self._kinds = cycle(self.kinds)

    async def run(self):
        """Play until there have been enough games and enough kills, or a table sticks."""
        guilds = [self.discord.channel().guild_id for _ in range(self.tables)]
        async with asyncio.TaskGroup() as group:
            lanes = [group.create_task(self._play_in(guild_id)) for guild_id in guilds]
            await self._make_trouble()
            while not self.stuck and not all(lane.done() for lane in lanes):
                await self._expect_progress()
            for lane in lanes:
                lane.cancel()

    def complaints(self):
        finished = [party for party in self.played if party.closing]
        return {
            "answered moves lost": [each for party in finished for each in audit.lost_moves(party)],
            "bottles paid wrongly": audit.wrong_bottles(self.bot, finished),
            "hands shown to another": [
                each for party in finished for each in audit.shown_hands(party, self.played[party])
            ],
            "tables stuck": self.stuck,
            "malformed requests": self.discord.malformed,
        }

    async def _play_in(self, guild_id):
        users = [User(name) for name in NAMES]
        while len(self.played) < self.games or self.done["kills"] < self.kills:
            game, seats, people = next(self._kinds)
            options = {"game": game} | ({"players": seats} if game == "perdere" else {})
            channel, seed = self.discord.channel(guild_id), self._random.random()
            party = Party(self.discord, self._random.sample(users, people), channel=channel, seed=seed, **options)
            self.played[party] = audit.watch(party)
            await party.start()
            await party.play(thinking=self.thinking)
            self.done["games"] += 1

    async def _make_trouble(self):
        while self.done["kills"] < self.kills and not self.stuck:
            await asyncio.sleep(self._random.expovariate(2 / self.life))
            if self._random.random() < 0.3:
                await self.discord.gateway.disconnect()
            if self.done["kills"] % 10 == 9:
                # A restart would free a stuck table, so now and then every table must move on without one.
                await self._expect_progress()
            await asyncio.sleep(self._random.expovariate(2 / self.life))
            await self._kill()
            if self.done["kills"] < self.kills and self._random.random() < 0.1:
                await self.bot.launch()
                await asyncio.sleep(self._random.uniform(0, 2))
                await self._kill()
            await self.bot.start()

    async def _kill(self):
        assert self.bot.is_running, self.bot.log
        await self.bot.kill()
        self.done["kills"] += 1

    async def _expect_progress(self):
        began = time.monotonic()
        before = {party: len(party.accepted) for party in self.played if not party.closing}

        def waiting():
            return [party for party, moves in before.items() if not party.closing and len(party.accepted) == moves]

        await asyncio.sleep(0.1)
        await until(lambda: not waiting() or time.monotonic() > began + self.stuck_after, 2 * self.stuck_after)
        self.stuck += [f"channel {party.channel.id} stood still for {self.stuck_after} s" for party in waiting()]
        self.longest_wait = max(self.longest_wait, time.monotonic() - began)
