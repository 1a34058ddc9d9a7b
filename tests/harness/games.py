"""Example records and seeded random games, for every test that needs a game."""

import json
import random
from pathlib import Path

from bot.engine import PACK, VARIANTS, CallOut, Game, Record, parse_cards, parse_move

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


def set_deal(hands, moves=(), name="tressette", rules=None):
    """A game whose seat 0 is first to move, with these hands (or with none, a new pack's) and then these moves."""
    seats = len(hands) or VARIANTS[name].seat_counts[0]
    game = Game.new(name, seats, seats - 1, rules)
    dealt = game.deal(PACK).deals[0].dealt
    swaps = {
        old: new
        for was, hand in zip(dealt, hands, strict=False)
        for old, new in zip(was, parse_cards(hand), strict=True)
    }
    rest = (card for card in PACK if card not in swaps.values())
    game = game.deal(tuple(swaps.get(card) or next(rest) for card in PACK))
    for move in moves:
        game = game.apply(parse_move(move))
    return game
