"""Guess the hidden cards in ways that agree with all that a view reveals."""

from __future__ import annotations

import numpy as np

from bot.computer.family.compiled import Floats, Positions
from bot.computer.family.position import ASIDE, HAND, LUCK, MAY_HOLD, position_of, unseen
from bot.computer.jit import kernel
from bot.engine import View

PLACES = ASIDE + 1


def guess(view: View, count: int, rng: np.random.Generator, odds: Floats | None = None) -> tuple[Positions, Floats]:
    """Whole deals that the seat on turn cannot tell from the real one, and the weight that each deserves.

    `odds[place, card]` makes a card more or less likely to lie in a place. It must be positive.
    """
    position = position_of(view)
    room = np.zeros(PLACES, np.int64)
    room[: view.seats] = view.hand_sizes
    room[view.seat] = 0
    room[ASIDE] = view.stock_size + view.discard_count - len(view.discards)
    bits = np.arange(40)
    allowed = (np.array(position[MAY_HOLD : MAY_HOLD + PLACES])[:, None] >> bits & 1) * (room[:, None] > 0)
    cards = np.flatnonzero(unseen(position) >> bits & 1)
    # The cards with the fewest places go first, so that a deal seldom runs out of room.
    cards = cards[np.argsort(allowed.sum(axis=0)[cards], kind="stable")]
    positions = np.tile(np.array(position, np.int64), (count, 1))
    positions[:, LUCK] = rng.integers(1, 2**31 - 1, count)
    weights = np.empty(count)
    chances = allowed * (1.0 if odds is None else odds)
    _deal_all(positions, weights, cards, chances, room, room.copy(), int(rng.integers(2**32)))
    return positions, weights / weights.sum()


@kernel
def _deal_all(
    positions: Positions, weights: Floats, cards: Positions, odds: Floats, room: Positions, left: Positions, seed: int
) -> None:
    """Deal card by card, in proportion to odds and room. The weight undoes the bias of dealing in a fixed order."""
    np.random.seed(seed)
    row = 0
    while row < len(positions):
        for place in range(PLACES):
            left[place] = room[place]
            if room[place]:
                positions[row, HAND + place] = 0
        weight = 1.0
        for card in cards:
            total, chosen = 0.0, 0
            for place in range(PLACES):
                share = odds[place, card] * left[place]
                total += share
                if share and np.random.random() * total <= share:
                    chosen = place
            weight *= total
            left[chosen] -= 1
            positions[row, HAND + chosen] |= 1 << card
            if not weight:
                break
        weights[row] = weight
        row += weight > 0
