"""Example records and seeded random games, for every test that needs a game."""

import json
import random
from pathlib import Path

from bot.engine import PACK, VARIANTS, CallOut, Game, Record

RECORDS = Path(__file__).parents[1] / "records"
EVERY_TABLE = [(name, seats) for name, variant in VARIANTS.items() for seats in variant.seat_counts]


def example(name):
    return json.loads((RECORDS / f"{name}.json").read_text())


def replayed(name):
    return Record.read(example(name)).game


def random_states(seed, name="tressette", seats=4, rules=None):
    """Every state of one game of random legal moves, from the first deal to the result."""
    rng = random.Random(seed)
    game = Game.new(name, seats, rng.randrange(seats), rules)
    while not game.result:
        if game.needs_deal:
            game = game.deal(tuple(rng.sample(PACK, len(PACK))))
            game = game.keep_silent(rng.randrange(seats), rng.random() < 0.3)
        else:
            moves = [move for move in game.legal_moves() if move != CallOut() or rng.random() < 0.1]
            game = game.apply(rng.choice(moves))
        yield game


def random_game(seed, name="tressette", seats=4, rules=None):
    *_, game = random_states(seed, name, seats, rules)
    return game
