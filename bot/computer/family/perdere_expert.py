"""The expert at Tressette a perdere."""

from __future__ import annotations

import numpy as np

from bot.computer.family import hidden, perdere
from bot.computer.family.compiled import Floats, Positions
from bot.computer.family.masks import number_of
from bot.computer.family.playouts import finish_perdere, play_card
from bot.computer.family.position import TAKEN, TURN, WINNER, bury
from bot.computer.family.trials import best_move, by_seat, chance_of_game
from bot.engine import Discard, Move, Play, View
from bot.engine.cards import POINTS_IN_A_DEAL, THIRDS_IN_A_POINT

PLAYOUTS = 3000


def move(view: View, rng: np.random.Generator, effort: float) -> Move:
    def worth(move: Move, positions: Positions) -> Floats:
        match move:
            case Discard(card):
                bury(positions.T, view.dealer, number_of(card))
                positions[:, TURN] = (view.dealer + 1) % view.seats
            case Play(card):
                play_card(positions, number_of(card))
        finish_perdere(positions, perdere.STYLES)
        return _worth(view, positions)

    moves = [perdere.move(view), *view.legal_moves]
    return best_move(moves, int(PLAYOUTS * effort), lambda count: hidden.guess(view, count, rng), worth)


def penalties(ended: Positions, seats: int) -> Positions:
    """What each seat scores: the last trick takes the rest of the eleven, and all eleven turns the tables."""
    took_last = np.arange(seats)[:, None] == ended[:, WINNER]
    whole = by_seat(ended, TAKEN, seats) // THIRDS_IN_A_POINT * ~took_last
    rest = POINTS_IN_A_DEAL - whole.sum(axis=0)
    points: Positions = np.where(rest == POINTS_IN_A_DEAL, POINTS_IN_A_DEAL * ~took_last, whole + rest * took_last)
    return points


def _worth(view: View, ended: Positions) -> Floats:
    """The chance of the bottle, and a little for each point so that a settled game is still played well."""
    assert view.seat is not None
    points = penalties(ended, view.seats)
    totals = points + np.array(view.score, float)[:, None]
    to_go = view.rules.target - totals.max(axis=0)
    chance = chance_of_game(-totals, view.seat, np.where(to_go > 0, 2 + 0.2 * to_go, 0))
    worth: Floats = chance + 0.02 * (points.mean(axis=0) - points[view.seat])
    return worth
