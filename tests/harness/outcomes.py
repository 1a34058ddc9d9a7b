"""Closed games for the cellar's tests, as a table would hand them over."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace

from bot.cellar import Cellar, Ranking
from bot.cellar.honours import Finisher, Title
from bot.engine import Record
from bot.table import Ending, Outcome, Participant, Person, Setup
from data.database import Database
from tests.harness.games import replayed

SERVER, OTHER_SERVER = 900_000_000_000_000_001, 900_000_000_000_000_002
JANUARY = 1_800_000_000.0  # 15 January 2027
DAY = 24 * 3600
NAMES = ("Annalisa", "Bruno", "Carla", "Davor", "Elena", "Franjo", "Gianna", "Hrvoje")
PEOPLE = tuple(Person(123_456_789_012_345_000 + number, name) for number, name in enumerate(NAMES))
ANNA, BRUNO, CARLA, DAVOR, ELENA = PEOPLE[:5]
MANAGER = PEOPLE[-1]

ORDINARY, CAPPOTTO, DUE = map(replayed, ("classic-ordinary-game", "classic-cappotto", "family-due"))


def outcome(game_id, game, seated, *, server=SERVER, at=JANUARY, left=(), extra=(), **setup):
    """`seated` has a person, or None for a computer, for each seat. `left` are the seats whose people walked out."""
    people = tuple(
        Participant(
            person.id,
            person.name,
            seat,
            credited=True,
            forfeited=seat in left,
            won=game.result and seat in game.result.winners and seat not in left,
        )
        for seat, person in enumerate(seated)
        if person
    )
    ranked = all(any(seated[seat] for seat in side) for side in game.sides)
    ending = Ending.PLAYED if game.result else Ending.ENDED
    chosen = Setup(game.variant.name, game.seats, game.rules, **setup)
    return Outcome(game_id, server, 1, at, ending, chosen, ranked, Record(game), (*people, *extra))


def winners_first(game, *people):
    """Seat people so that the first of them are the winners."""
    order = sorted(range(game.seats), key=lambda seat: seat not in game.result.winners)
    return [people[order.index(seat)] for seat in range(game.seats)]


async def store(database, cellar, closed):
    async with database.writing() as run:
        await cellar.settle(run, closed)


class Vault:
    """A cellar in a real file, with a clock that a test can set."""

    def __init__(self, path):
        self.path = path
        self.now = JANUARY
        self.games = 0

    async def open(self):
        self.database = await Database.open(self.path)
        self.cellar = Cellar(self.database, lambda: self.now)
        self.moderation = self.cellar.moderation

    async def restart(self):
        await self.database.close()
        await self.open()

    async def settle(self, game, seated, told=None, **details):
        """`told` replaces fields of the outcome."""
        self.games += 1
        closed = outcome(f"game{self.games}", game, seated, at=self.now, **details)
        await store(self.database, self.cellar, replace(closed, **told or {}))
        return closed.game_id

    async def win(self, *people, game=None, **details):
        """The first half of two or four people beat the second half."""
        game = game or (DUE if len(people) == 2 else ORDINARY)
        return await self.settle(game, winners_first(game, *people), **details)

    async def confirm(self, action, server=SERVER):
        return await self.moderation.confirm(server, MANAGER.id, action.id)

    async def void(self, game_id, reason="", server=SERVER):
        action, _ = await self.moderation.ask_to_void(server, MANAGER, game_id, reason)
        return await self.confirm(action, server)

    async def adjust(self, person, bottles, reason="At the bar", kind="tressette", server=SERVER):
        action = await self.moderation.ask_to_adjust(server, MANAGER, person, bottles, kind, reason)
        return await self.confirm(action, server)

    async def award(self, champions, prizes=(), number=1, server=SERVER):
        async with self.database.writing() as run:
            title = Title("evening", number, "tressette")
            finishers = [Finisher(person, place, 1, bottles) for place, (person, bottles) in enumerate(prizes, 1)]
            await self.cellar.award(run, server, f"key{number}", title, champions, finishers)

    async def close_season(self, server=SERVER):
        return await self.confirm(await self.moderation.ask_to_close_season(server, MANAGER), server)

    async def stats(self, person, viewer=None, server=SERVER):
        return await self.cellar.stats(server, person.id, (viewer or person).id)

    async def standings(self, server=SERVER, page=0, **ranking):
        board = await self.cellar.board(server, ANNA.id, Ranking(**ranking), page)
        return [
            (each.place, *(owner.name for owner in each.shelf.owners), each.shelf.bottles, each.shelf.casual)
            for each in board.entries
        ]


async def every_row(database):
    tables = await database.read("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {name: await database.read(f"SELECT * FROM {name}") for (name,) in tables}


def traces_of(person, path):
    """Which forms of a person are in any column, or anywhere in the database's files, free pages and journal included.

    A few bytes turn up in a file by chance, so a short name is sought only as a word in a column.
    """
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        cells = [cell for (table,) in tables for row in connection.execute(f"SELECT * FROM {table}") for cell in row]
    text = "\n".join(cell for cell in cells if isinstance(cell, str))
    stored = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    name = person.name.encode()
    found = {
        "name": name in stored if len(name) > 3 else re.search(rf"(?i)(?<!\w){re.escape(person.name)}(?!\w)", text),
        "id as text": str(person.id).encode() in stored,
        "id": person.id in cells or any(form in stored for form in (person.id.to_bytes(8, "big"), _as_key(person.id))),
    }
    return [form for form, is_found in found.items() if is_found]


def _as_key(number):
    """SQLite writes an INTEGER PRIMARY KEY seven bits to a byte, but a ninth byte whole. Discord's ids need nine."""
    return bytes([*(0x80 | number >> shift & 0x7F for shift in range(57, 7, -7)), number & 0xFF])
