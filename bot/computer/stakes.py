"""What each way of ending a deal is worth, given the score and the house rules."""

from __future__ import annotations

from functools import cache
from math import exp

import numpy as np
from numpy.typing import NDArray

from bot.computer.kernels.playouts import CALLED_OUT, CAPPOTTO, CAPPOTTONE, OUTCOMES, STRAMAZZO
from bot.engine import View, Win
from bot.engine.cards import POINTS_IN_A_DEAL, THIRDS_IN_A_POINT

Values = NDArray[np.float64]

NEVER = np.array([99, 99])  # thirds at which to call out, where nobody may
POINTS: Values = np.array([*range(POINTS_IN_A_DEAL + 1), *[POINTS_IN_A_DEAL, 0] * 4], dtype=float)  # side 0's
SPREAD = 3.0  # roughly, of a side's points in one deal with its declarations
PRIDE = 0.005  # bottles for a point, so that a game already won or lost is still played properly


def bottles(view: View) -> Values:
    """For each outcome, the bottles that side 0 can expect to win, less those that it can expect to lose."""
    score = list(view.score)
    for combination in view.combinations:
        score[combination.seat % 2] += combination.points
    worth = np.empty(OUTCOMES)
    for outcome, points in enumerate(POINTS.astype(int).tolist()):
        worth[outcome] = _prospects(score[0] + points, score[1] + POINTS_IN_A_DEAL - points, view.rules.target)
    worth[CALLED_OUT:] = 1, -1
    if view.rules.special_wins:
        for outcome, win in ((STRAMAZZO, Win.STRAMAZZO), (CAPPOTTO, Win.CAPPOTTO), (CAPPOTTONE, Win.CAPPOTTONE)):
            worth[outcome : outcome + 2] = win.multiplier, -win.multiplier
    return worth + PRIDE * POINTS


def call_at(view: View) -> NDArray[np.int64]:
    """The thirds with which each side could call out."""
    return THIRDS_IN_A_POINT * (view.rules.target - np.array(view.score)) if view.rules.call_out else NEVER


@cache
def _prospects(ours: int, theirs: int, target: int) -> float:
    """The chance of winning from this score between deals, less the chance of losing, if the sides are equals."""
    if max(ours, theirs) >= target:
        return float(np.sign(ours - theirs))
    odds = [exp(-(((points - POINTS_IN_A_DEAL / 2) / SPREAD) ** 2) / 2) for points in range(POINTS_IN_A_DEAL + 1)]
    after = (_prospects(ours + points, theirs + POINTS_IN_A_DEAL - points, target) for points in range(len(odds)))
    return sum(chance * value for chance, value in zip(odds, after, strict=True)) / sum(odds)
