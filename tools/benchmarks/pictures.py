"""CPU time and size of each kind of picture, over seeded random games: `python -m tools.benchmarks.pictures`."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

import psutil

from bot import pictures
from bot.engine import PACK, Cards, in_hand_order
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from bot.text.translations import language
from tests.harness.games import EVERY_TABLE, random_states, replayed

ROUNDS = 60
TABLES, MOVES = 400, 44
ENDINGS = ("classic-ordinary-game", "classic-cappotto", "classic-stramazzo-losers-took-nothing", "classic-cappottone")


def _names(rng: random.Random, count: int) -> tuple[str, ...]:
    return tuple("".join(rng.choices("aeioubcdlmnrstčž", k=rng.randint(4, 20))).title() for _ in range(count))


def jobs(rng: random.Random) -> Iterator[tuple[str, Callable[[], pictures.Picture]]]:
    """Every job has names never seen before, and a position out of the blue: the worst case."""
    t = language()

    names = partial(_names, rng)

    def hand(count: int) -> Cards:
        return in_hand_order(rng.sample(PACK, count))

    for name, seats in EVERY_TABLE:
        for game in rng.sample(list(random_states(0, name, seats)), ROUNDS):
            yield "table", partial(pictures.table_picture, t, game.view(None), names(seats))
            yield "table from a seat", partial(tableau_picture, t, Tableau.from_seat(t, game.view(0), names(seats)))
    endings = [replayed(name).view(None) for name in ENDINGS]
    for turn in range(ROUNDS):
        yield "hand", partial(pictures.hand_picture, t, hand(turn % 17 + 1))
        ending = endings[turn % len(endings)]
        yield "end", partial(pictures.end_picture, t, ending, names(4), ending.result.winners)
        yield "4 open hands", partial(pictures.cards_picture, t, tuple((name, hand(10)) for name in names(4)))
        yield "5 open hands", partial(pictures.cards_picture, t, tuple((name, hand(8)) for name in names(5)))
        shelves = tuple((place, name, 5000 // place) for place, name in enumerate(names(5), 1))
        yield "shelves", partial(pictures.shelves_picture, t, "This season", shelves)
        ratings = tuple(rng.gauss(1500 + game, 20) for game in range(500))
        yield "chart of 500", partial(pictures.chart_picture, t, "Rating", ratings, x_label="Games")


def busy_tables(rng: random.Random) -> None:
    """The five pictures that follow each move at many tables for four, half of them in each deck, through a deal."""
    tables = [
        (language(("en", "hr")[number % 2]), _names(rng, 4), random_states(number, "tressette", 4))
        for number in range(TABLES)
    ]
    spent = size = moves = 0.0
    for _ in range(MOVES):
        for t, names, states in tables:
            if game := next(states, None):
                views = [game.view(seat) for seat in (None, *range(4))]
                start = time.process_time()
                size += sum(len(tableau_picture(t, Tableau.from_seat(t, view, names)).data) for view in views)
                spent += time.process_time() - start
                moves += 1
    print(f"a move at {TABLES} tables: {1000 * spent / moves:.2f} ms of CPU and {size / moves / 1000:.0f} kB")


def main() -> None:
    memory, start = psutil.Process().memory_info().rss, time.process_time()
    pictures.warm_up()
    grown = (psutil.Process().memory_info().rss - memory) / 1e6
    print(f"warm-up: {time.process_time() - start:.2f} s of CPU, {grown:.0f} MB resident")
    busy_tables(random.Random(0))
    print(f"after them: {(psutil.Process().memory_info().rss - memory) / 1e6:.0f} MB resident, with the games")
    times, sizes = defaultdict(list), defaultdict(list)
    for kind, draw in jobs(random.Random(0)):
        start = time.process_time()
        picture = draw()
        times[kind].append((time.process_time() - start) * 1000)
        sizes[kind].append(len(picture.data) / 1000)
    print("| Picture | Drawn | Median ms | Slowest ms | Median kB | Largest kB |\n|---|---|---|---|---|---|")
    for kind, spent in times.items():
        speed = f"{statistics.median(spent):.1f} | {max(spent):.1f}"
        print(f"| {kind} | {len(spent)} | {speed} | {statistics.median(sizes[kind]):.0f} | {max(sizes[kind]):.0f} |")


if __name__ == "__main__":
    main()
