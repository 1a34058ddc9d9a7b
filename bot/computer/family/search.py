"""The expert: guess the hidden cards many times, and play each move out by the rules of thumb."""

import random

import numpy as np

from bot.computer.family import calabresella_expert, due_expert, perdere_expert
from bot.engine import PACK, VARIANTS, Game, Move, View

_GAMES = {"due": due_expert.move, "perdere": perdere_expert.move, "calabresella": calabresella_expert.move}


def expert(view: View, seed: int, effort: float = 1.0) -> Move:
    """The move for the seat on turn. `effort`, from 0 to 1, scales the number of playouts."""
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    return _GAMES[view.variant.name](view, np.random.default_rng(seed % 2**64), effort)


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, by playing one deal of each game."""
    pack = tuple(random.Random(0).sample(PACK, len(PACK)))
    for name in _GAMES:
        game = Game.new(name, VARIANTS[name].seat_counts[0]).deal(pack)
        while game.turn is not None:
            game = game.apply(expert(game.view(game.turn), seed=0, effort=0.01))
