"""Try each move in the same guessed deals, and judge how they end."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from bot.computer.family.compiled import Floats, Positions
from bot.engine import Move

ROUNDS = 3
Guesses = tuple[Positions, Floats]


def best_move(
    moves: Sequence[Move],
    playouts: int,
    guess: Callable[[int], Guesses],
    worth: Callable[[Move, Positions], Floats],
) -> Move:
    """The move with the highest mean worth, or the first of several. `worth` may change the positions it is given.

    The worse half of the moves drops out after each round, which leaves more playouts for the close decision.
    """
    totals = dict.fromkeys(moves, 0.0)
    for _ in range(ROUNDS):
        if len(totals) == 1:
            break
        positions, weights = guess(max(1, playouts // (ROUNDS * len(totals))))
        for move in totals:
            totals[move] += len(weights) * float((worth(move, positions.copy()) * weights).sum())
        kept = sorted(totals, key=lambda move: -totals[move])[: max(2, (len(totals) + 1) // 2)]
        totals = {move: totals[move] for move in kept}
    return next(iter(totals))


def chance_of_game(totals: Floats, seat: int, doubt: Floats | float) -> Floats:
    """A rough chance that the seat ends highest, from one row of totals a seat. `doubt` is in points."""
    shares = np.exp((totals - totals.max(axis=0)) / np.maximum(doubt, 0.01))
    chance: Floats = shares[seat] / shares.sum(axis=0)
    return chance


def by_seat(positions: Positions, field: int, seats: int) -> Positions:
    """One row a seat, and one column a position."""
    return np.ascontiguousarray(positions[:, field : field + seats].T)
