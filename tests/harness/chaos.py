"""Whole games under random faults and deletions, with the bot killed at random instants, and an audit of it all."""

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
    ("marafone", 4, 4),
    ("tressette", 4, 1),
    ("perdere", 4, 2),
    ("tressette", 4, 3),
    ("calabresella", 3, 1),
    ("perdere", 3, 3),
    ("perdere", 5, 2),
    ("marafone", 4, 2),
)
SLOW_UPLOAD = (3.5, 3.5)  # longer than Discord waits for an answer


@dataclass
class Chaos:
    """Plays at `tables` tables until there have been enough games and kills.

    Each of `extras` is an `async (chaos)` that runs beside them to its own end. It has its parties audited by passing
    them to `play`, and may add to `findings`.
    """

    bot: object
    games: int
    kills: int
    tables: int  # at once
    kinds: tuple = EVERY_KIND
    options: dict = field(default_factory=dict)  # of `/tressette new`
    extras: tuple = ()
    seed: int = 0
    life: float = 8  # mean seconds from a login to the next kill
    between_deletions: float = 30  # mean seconds, at each table
    slow_lives: float = 0.15  # the share of lives in which every upload is slow
    thinking: float = 0.2
    stuck_after: float = 100  # longer than the minute after which a player is reminded
    played: dict = field(default_factory=dict)  # each party, and all that it was shown
    findings: dict = field(default_factory=dict)  # more complaints, by kind
    prizes: Counter = field(default_factory=Counter)  # bottles that tournaments owe, by user id
    done: Counter = field(default_factory=Counter)
    stuck: list = field(default_factory=list)
    longest_wait: float = 0

    def __post_init__(self):
        self.discord = self.bot.discord
        self.random = Random(self.seed)
        self._kinds = cycle(self.kinds)
        self._audited = set()

    async def run(self):
        """It ends early if a table sticks."""
        guilds = [self.discord.channel().guild_id for _ in range(self.tables)]
        async with asyncio.TaskGroup() as group:
            lanes = [group.create_task(self._play_in(guild_id)) for guild_id in guilds]
            lanes += [group.create_task(extra(self)) for extra in self.extras]
            deleting = group.create_task(self._keep_deleting())
            await self._make_trouble()
            while not self.stuck and not all(lane.done() for lane in lanes):
                await self._expect_progress()
            for task in (*lanes, deleting):
                task.cancel()

    async def play(self, party, *, is_started=False):
        """Play one game to its end, under watch."""
        self.played[party] = audit.watch(party)
        if not is_started:
            await party.start()
        await party.play(thinking=self.thinking)
        self.done["games"] += 1

    def complaints(self):
        finished = [party for party in self.played if party.closing]
        return {
            "answered moves lost": [each for party in finished for each in audit.lost_moves(party)],
            "bottles paid wrongly": audit.wrong_bottles(self.bot, finished, self.prizes),
            "hands shown to another": [
                each for party in finished for each in audit.shown_hands(party, self.played[party])
            ],
            "tables stuck": self.stuck,
            "malformed requests": self.discord.malformed,
            **self.findings,
        }

    async def _play_in(self, guild_id):
        users = [User(name) for name in NAMES]
        while len(self.played) < self.games or self.done["kills"] < self.kills:
            game, seats, people = next(self._kinds)
            options = self.options | {"game": game} | ({"players": seats} if game == "perdere" else {})
            channel, seed = self.discord.channel(guild_id), self.random.random()
            await self.play(
                Party(self.discord, self.random.sample(users, people), channel=channel, seed=seed, **options)
            )

    async def _keep_deleting(self):
        """A lobby, a table or a reminder, whether or not the bot is there to hear of it."""
        while True:
            await asyncio.sleep(self.random.expovariate(self.tables / self.between_deletions))
            parties = [party for party in self.played if not party.closing]
            if messages := [each for party in parties for each in party.public("hand") + party.public("join")]:
                self.discord.delete(self.random.choice(messages))
                self.done["deletions"] += 1

    async def _make_trouble(self):
        usual_upload = self.discord.faults.upload
        while self.done["kills"] < self.kills and not self.stuck:
            if self.random.random() < self.slow_lives:
                self.discord.faults.upload = SLOW_UPLOAD
                self.done["spells of slow uploads"] += 1
            await asyncio.sleep(self.random.expovariate(2 / self.life))
            if self.random.random() < 0.3:
                await self._drop_the_gateway()
            if self.done["kills"] % 10 == 9:
                # A restart would free a stuck table, so now and then every table must move on without one.
                await self._expect_progress()
            await asyncio.sleep(self.random.expovariate(2 / self.life))
            await self._kill()
            if self.done["kills"] < self.kills and self.random.random() < 0.1:
                await self.bot.launch()
                await asyncio.sleep(self.random.uniform(0, 2))
                await self._kill()
            self.discord.faults.upload = usual_upload
            await self.bot.start()

    async def _drop_the_gateway(self):
        fresh = self.random.random() < 0.3
        async with self.discord.gateway.down(fresh=fresh):
            self.done["fresh sessions" if fresh else "dropped connections"] += 1

    async def _kill(self):
        assert self.bot.is_running, self.bot.log
        await self.bot.kill()
        # One that has closed is looked at once more, since its last move is the easiest to lose unseen.
        for party in (each for each in self.played if each not in self._audited):
            audit.note_kill(party)
            if party.closing:
                self._audited.add(party)
        self.done["kills"] += 1

    async def _expect_progress(self):
        began = time.monotonic()
        before = {party: len(party.accepted) for party in self.played if not party.closing}

        def waiting():
            return [party for party, moves in before.items() if not party.closing and len(party.accepted) == moves]

        await asyncio.sleep(0.1)
        await until(lambda: not waiting() or time.monotonic() > began + self.stuck_after, 2 * self.stuck_after, 0.2)
        what = f"stood still for {self.stuck_after} s"
        self.stuck += [audit.describe(self.bot, party.channel, what, party.clicks) for party in waiting()]
        self.longest_wait = max(self.longest_wait, time.monotonic() - began)
