"""What each way of ending a deal is worth to a seat, given the score and the house rules."""

from __future__ import annotations

import numpy as np

from bot.computer.kernels.state import NOBODY
from bot.computer.states import Array
from bot.engine import View
from bot.engine.cards import POINTS_IN_A_DEAL
from bot.engine.declarations import HIGH_RANKS

MARAFFA = len(HIGH_RANKS)  # points
DOUBT = 3.0  # roughly the points by which one more deal can change the standings
PRIDE = 0.02  # bottles for a point of lead, so that a game already won or lost is still played properly
TIDINESS = 0.0005  # and for a third, where it changes no score


def worth(view: View, ends: Array) -> Array:
    """For each finished state, the bottles that the view's seat can expect to win, less those that it may lose.

    A game of a fixed number of deals pays none, and its points are compared with other tables', so only they count.
    """
    seat = view.seat
    assert seat is not None
    sign = -1 if view.variant.points_are_bad else 1
    pride = PRIDE * ends["returns"][..., seat] + TIDINESS * sign * ends["taken"][..., seat]
    side, declared = view.side_of(seat), _still_to_declare(view, ends)
    if view.variant.has_trumps:  # only there does a move decide what is declared
        pride += PRIDE * declared
    if view.rules.deals:
        return pride
    totals = ends["points"][..., [seats[0] for seats in view.sides]] + np.array(view.score)
    totals[..., side] += declared
    doubt = DOUBT * np.sqrt(_deals_to_come(view, ends, totals)) + 0.01
    shares = np.exp((sign * totals - (sign * totals).max(axis=-1, keepdims=True)) / doubt[..., None])
    bottles = 2 * shares[..., side] / shares.sum(axis=-1) - 1
    if view.rules.special_wins:
        bottles = np.where(ends["sweep"] > 0, ends["sweep"] * np.sign(ends["returns"][..., seat]), bottles)
    caller = ends["called_out"]
    return np.where(
        caller == NOBODY,
        bottles + pride,
        np.where(np.isin(caller, view.sides[side]), 1, -1) * (1 + PRIDE * POINTS_IN_A_DEAL),
    )


def _still_to_declare(view: View, ends: Array) -> Array:
    """The points of the seat's own combinations that are not in the score yet."""
    if view.variant.has_trumps:
        return 0 if view.tricks else MARAFFA * (ends["declared"][..., view.seat] != 0)
    return sum(combination.points for combination in view.combinations if not view.silent)


def _deals_to_come(view: View, ends: Array, totals: Array) -> Array:
    if length := view.variant.length(view.rules):
        return length - view.deals_played - (ends["tricks"] > 0)
    to_go = view.rules.target - totals.max(axis=-1)
    return np.where(to_go > 0, 1 + to_go * len(view.sides) / POINTS_IN_A_DEAL, 0)
