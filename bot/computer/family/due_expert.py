"""The expert at Tressette in due: playouts while the stock lasts, and exact play after."""

from __future__ import annotations

from itertools import combinations

import numpy as np

from bot.computer.family import due, ending, hidden
from bot.computer.family.compiled import Floats, Positions
from bot.computer.family.masks import mask_of, number_of
from bot.computer.family.playouts import finish_due, play_card
from bot.computer.family.position import HAND, TAKEN, TRICKS
from bot.computer.family.trials import Guesses, best_move, by_seat, chance_of_game
from bot.engine import PACK, CallOut, Move, Play, View, Win
from bot.engine import declarations as declared
from bot.engine.cards import POINTS_IN_A_DEAL, THIRDS_IN_A_POINT

PLAYOUTS = 2400
# The smallest holdings that a player who declares at all must announce.
TRIPLES = [mask_of(three) for each in declared.combinations(0, PACK) for three in combinations(each.cards, 3)]


def move(view: View, rng: np.random.Generator, effort: float) -> Move:
    usual = due.move(view)
    if usual == CallOut():
        return usual
    if not view.stock_size:
        best = [Play(card) for card in ending.best_cards(view)]
        return usual if usual in best else best[-1]

    def worth(move: Move, positions: Positions) -> Floats:
        assert isinstance(move, Play)
        play_card(positions, number_of(move.card))
        finish_due(positions, due.STYLES)
        return _worth(view, positions)

    moves = [usual, *map(Play, view.trick.playable(view.hand))]
    return best_move(moves, int(PLAYOUTS * effort), lambda count: guess(view, count, rng), worth)


def guess(view: View, count: int, rng: np.random.Generator) -> Guesses:
    """A player who declared something declared everything, so was dealt no other combination."""
    assert view.seat is not None
    other = 1 - view.seat
    announced = [mask_of(each.cards) for each in view.declarations if each.seat == other]
    denied = np.array([t for t in TRIPLES if announced and all(t & ~cards for cards in announced)], np.int64)
    played = mask_of(card for trick in (*view.tricks, view.trick) for seat, card in trick.plays() if seat == other)
    while True:
        positions, weights = hidden.guess(view, count, rng)
        dealt = (positions[:, HAND + other] | played) & ~mask_of(card for _, card in view.drawn)
        agrees = (denied & ~dealt[:, None]).all(axis=1)
        if agrees.any():
            return positions[agrees], weights[agrees] / weights[agrees].sum()


def _worth(view: View, ended: Positions) -> Floats:
    """Bottles won less bottles lost, and a little for each third so that a settled game is still played well."""
    assert view.seat is not None
    taken = by_seat(ended, TAKEN, 2)
    points = taken // THIRDS_IN_A_POINT
    totals = points + np.array(view.score, float)[:, None]
    to_go = view.rules.target - totals.max(axis=0)
    bottles = 2 * chance_of_game(totals, view.seat, np.where(to_go > 0, 2 + 0.2 * to_go, 0)) - 1
    if view.rules.special_wins:
        sweep = np.where(by_seat(ended, TRICKS, 2).all(axis=0), Win.STRAMAZZO.multiplier, Win.CAPPOTTO.multiplier)
        bottles = np.select(
            [points[view.seat] == POINTS_IN_A_DEAL, points[view.seat] == 0], [sweep, -sweep], default=bottles
        )
    worth: Floats = bottles + 0.02 * taken[view.seat]
    return worth
