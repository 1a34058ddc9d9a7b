"""The app's tables on a real SQLite file, with no Discord and a clock that the test winds on."""

import asyncio
import random

from bot.app import App
from bot.computer import Computer, Level
from bot.core.settings import Settings
from bot.engine import Play
from bot.table import Person, Setup
from bot.table.lobby import NewLobby
from bot.table.place import Kind, Occasion, Place, Venue
from bot.text.refusal import Refusal
from data.database import Database
from tests.harness.club import NAMES, SeededChance

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
PEOPLE = ANNA, BRUNO, CARLA, DINO, ELSA, FABIO = [Person(1000 + at, name) for at, name in enumerate(NAMES)]
SERVER = 1


class Bench:
    """`elapsed` is real time. The system's clock can be set apart from it, by `clock_error`."""

    def __init__(self, path):
        self.path, self.rng, self.chance = path, random.Random(1), SeededChance(1)
        self.elapsed = self.clock_error = self.channels = 0
        self.outcomes = []

    def now(self):
        return 1_800_000_000 + self.elapsed + self.clock_error

    async def start(self):
        self.database = await Database.open(self.path)
        settings, computer = Settings.model_construct(pace=0), Computer(search=False)
        self.app = App(
            settings, self.database, computer, chance=self.chance, now=self.now, monotonic=lambda: self.elapsed
        )
        self.tables = self.app.tables
        self.tables.services.storage.subscribe(self._settle)
        await self.app.start()

    async def stop(self):
        await self.app.stop()
        await self.database.close()

    async def restart(self, down_for=0):
        await self.stop()
        self.elapsed += down_for
        await self.start()

    async def wait(self, seconds=0):
        """Let this much time pass, with each chore done at its moment."""
        end = self.elapsed + seconds
        while True:
            for table in self.tables.loaded:
                table.wind()
            while any(table._busy for table in self.tables.loaded):  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            if self.elapsed >= end:
                return
            waits = [table.next_due - self.app.timekeeper.now() for table in self.tables.loaded if table.next_due]
            self.elapsed = min([end, *(self.elapsed + max(wait, 0.001) for wait in waits)])

    async def lobby(self, *people, **options):
        self.channels += 1
        setup = Setup.choose({"level": Level.MEDIUM, **options})
        table = await self.tables.open(NewLobby(Place(SERVER, self.channels), "en", setup, people[0]))
        for person in people[1:]:
            await table.join(person)
        return table

    async def game(self, *people, **options):
        table = await self.lobby(*people, **options)
        await table.start(people[0].id)
        await self.wait()
        return table

    async def seated(self, *seats, kind=Kind.SOLO, sealed=False, table_id=None, **options):
        self.channels += 1
        place = Place(SERVER, self.channels, Venue.CHANNEL if kind is Kind.TOURNAMENT else Venue.OWN)
        setup, occasion = Setup.choose({"level": Level.MEDIUM, **options}), Occasion(kind, sealed=sealed)
        seats = [*seats, *[None] * (setup.seats - len(seats))]
        table = await self.tables.open_seated(place, "en", setup, seats, occasion=occasion, table_id=table_id)
        await self.wait()
        return table

    async def play(self, table, moves=None, until=lambda: False):
        """Make this many moves for whoever is on turn, or play on until the game ends."""
        made = 0
        while made != moves and not until() and (user_id := table.progress.on_turn):
            legal = table.view(user_id).legal_moves
            await table.play(user_id, self.rng.choice([move for move in legal if isinstance(move, Play)] or legal))
            await self.wait()
            made += 1

    def results(self):
        """Whether each person of the last game to close has won, lost or neither."""
        return {each.name: each.won for each in self.outcomes[-1].participants}

    async def _settle(self, run, outcome):
        assert run.__self__.in_transaction
        self.outcomes.append(outcome)


async def refusal(command):
    """The reason for which a command is refused, or None if it is carried out."""
    try:
        await command
    except Refusal as refused:
        return refused.message
    return None
