"""How quickly the cellar answers in a large server, and how long its work holds up a move.

    uv run python -m tools.benchmarks.cellar [GAMES ...]

The server has 2,000 players, who are paired at random so that nearly every partnership is a new one, and one regular
who is in half of all the games. Discord's own time is not included.
"""

from __future__ import annotations

import argparse
import asyncio
import random
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.cellar import Cellar, Period, Ranking
from bot.pictures import warm_up
from bot.table import Outcome, Person
from bot.text.translations import language
from cogs.cellar.screens.board import board_screen, ratings_screen
from cogs.cellar.screens.history import history_screen
from cogs.cellar.screens.stats import stats_screen
from cogs.delivery.render import Image, Payload
from data.database import Database
from data.table.queries import TableRow, save
from tests.harness.games import random_game
from tests.harness.outcomes import JANUARY, SERVER, outcome, store

PLAYERS = [Person(10**17 + number, f"Player {number}") for number in range(2000)]
REGULAR, MANAGER = PLAYERS[:2]
KINDS = [("tressette", 4)] * 7 + [("due", 2), ("perdere", 4), ("calabresella", 3)]
YEAR = 365 * 24 * 3600
REPEATS = 30
SECONDS_BETWEEN_MOVES = 0.02
ATTACHMENT_LIMIT = 10 * 2**20

Work = Callable[[], Awaitable[object]]


class Evenings:
    """Finished games, spread over a year. A hundred random games are played again and again by different people."""

    def __init__(self, games: int) -> None:
        self._rng = random.Random(1)
        self._pool = [random_game(seed, *KINDS[seed % len(KINDS)]) for seed in range(100)]
        self._interval = YEAR / games
        self.played = 0

    def now(self) -> float:
        return JANUARY + self.played * self._interval

    def next(self) -> Outcome:
        game = self._rng.choice(self._pool)
        seated = self._rng.sample(PLAYERS[1:], game.seats)
        if self.played % 2 == 0:
            seated[self._rng.randrange(game.seats)] = REGULAR
        self.played += 1
        return outcome(f"game{self.played}", game, seated, at=self.now())


async def fill(path: Path, cellar: Cellar, evenings: Evenings, games: int) -> None:
    """Settle every game with the real code, but on a plain connection and without waiting for the disk."""
    with closing(sqlite3.connect(path)) as plain:
        plain.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")

        async def run(sql: str, parameters: Any) -> list[Any]:
            return plain.execute(sql, parameters).fetchall()

        for _ in range(games):
            await cellar.settle(run, evenings.next())
        plain.commit()
        plain.executescript("PRAGMA synchronous = FULL; PRAGMA wal_checkpoint(TRUNCATE)")


def spread(seconds: list[float]) -> str:
    ms = sorted(1000 * each for each in seconds)
    return f"median {statistics.median(ms):5.1f} ms, 99% {ms[len(ms) * 99 // 100]:5.1f}, worst {ms[-1]:5.1f}"


async def time_answer(name: str, work: Work) -> None:
    times, cpu = [], time.process_time()
    for _ in range(REPEATS):
        began = time.perf_counter()
        await work()
        times.append(time.perf_counter() - began)
    print(f"  {name:38} {spread(times)}; CPU {1000 * (time.process_time() - cpu) / REPEATS:5.1f} ms", flush=True)


async def time_moves_during(name: str, database: Database, work: Work) -> None:
    """Commit a move at another server's table 50 times a second, timing each from the moment it was due."""
    waits, began = [], time.perf_counter()
    row = TableRow(name, 1, 1, is_open=False)
    await save(database.write, row, "{}", [], None, is_new=True)
    working = asyncio.ensure_future(work())
    while not working.done():
        due = time.perf_counter() + SECONDS_BETWEEN_MOVES
        await asyncio.sleep(SECONDS_BETWEEN_MOVES)
        async with database.batch() as run:
            await save(run, row, "{}", ["3d"], None, is_new=False)
        waits.append(time.perf_counter() - due)
    await working
    print(f"  {name:38} {spread(waits)}; over {time.perf_counter() - began:5.1f} s", flush=True)


def answers(cellar: Cellar) -> dict[str, Work]:
    """Each is the whole answer: queries, text and a freshly drawn picture."""
    t = language()

    def drawn(screen):
        return Payload(screen, Image.draw(screen.art) if screen.art else None)

    async def bottles(ranking: Ranking, page: int) -> None:
        drawn(board_screen(t, await cellar.board(SERVER, MANAGER.id, ranking, page), MANAGER.id))

    async def ratings() -> None:
        drawn(ratings_screen(t, await cellar.rating_board(SERVER, MANAGER.id, "all"), MANAGER.id))

    async def stats() -> None:
        drawn(stats_screen(t, await cellar.stats(SERVER, REGULAR.id, MANAGER.id)))

    async def history() -> None:
        drawn(history_screen(t, await cellar.history(SERVER, REGULAR.id, 10**9)))

    return {
        "/bottles": lambda: bottles(Ranking(), 0),
        "/bottles, partnerships": lambda: bottles(Ranking(Period.ALL_TIME, pairs=True), 0),
        "/bottles, partnerships, last page": lambda: bottles(Ranking(Period.ALL_TIME, pairs=True), 10**9),
        "/bottles, by rating": ratings,
        "stats of the regular": stats,
        "history of the regular, last page": history,
    }


def chores(cellar: Cellar) -> dict[str, Work]:
    async def ask_without_pause() -> None:
        for work in [*answers(cellar).values()] * REPEATS:
            await work()

    async def void() -> None:
        action, _ = await cellar.moderation.ask_to_void(SERVER, MANAGER, "game1", "")
        await cellar.moderation.confirm(SERVER, MANAGER.id, action.id)
        await cellar.moderation.recount()

    async def export() -> None:
        sizes = [sum(len(f.content) for f in files) async for files in cellar.export_server(SERVER, ATTACHMENT_LIMIT)]
        print(f"  (the export is {sum(sizes) / 2**20:.0f} MiB in {len(sizes)} messages)")

    async def delete() -> None:
        await cellar.retention.removed(SERVER)
        await cellar.retention.delete(SERVER)
        await cellar.retention.sweep()

    return {
        "nothing else": lambda: asyncio.sleep(3),
        "those answers, without a pause": ask_without_pause,
        "voiding the first game, and recounting": void,
        "exporting the server": export,
        "erasing the regular": lambda: cellar.erase(REGULAR.id),
        "deleting the server": delete,
    }


async def measure(path: Path, games: int) -> None:
    database, evenings = await Database.open(path), Evenings(games)
    try:
        cellar = Cellar(database, evenings.now)
        await fill(path, cellar, evenings, games)
        [(size,)] = await database.read("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        print(f"{games:,} games, {size / 2**20:.0f} MiB\n Time to answer")
        for name, work in answers(cellar).items():
            await time_answer(name, work)
        await time_answer("paying for one more game", lambda: store(database, cellar, evenings.next()))
        print(" Time to commit a move, during")
        for name, work in chores(cellar).items():
            await time_moves_during(name, database, work)
    finally:
        await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", type=int, nargs="*", default=[10_000, 100_000])
    warm_up()
    for games in parser.parse_args().games:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder) / "cellar.db", games))


if __name__ == "__main__":
    main()
