"""What the network is told: facts that the seat on turn knows, each of which names one row of weights."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from bot.computer.jit import inner
from bot.computer.kernels.bits import ACE, FANTE, beats, highest, holding, size, thirds
from bot.computer.kernels.position import EVENTS, KINDS, KNOCK, Position, is_void, kind, unseen
from bot.computer.kernels.rows import WIDTH

MOST_OPTIONS = 20
# Facts come in lists: one for each suit, one for the whole table, and one for each option.
TABLE, FIRST_OPTION = 4, 5
LISTS = FIRST_OPTION + MOST_OPTIONS

Thought = Any
THOUGHT = np.dtype(
    [
        ("layers", np.float32, (6 + 2 * MOST_OPTIONS, WIDTH)),
        ("facts", np.int16, (LISTS, 32)),
        ("fact_count", np.int64, LISTS),
        ("options", np.int64, MOST_OPTIONS),
        ("scores", np.float64, MOST_OPTIONS),
        ("count", np.int64),
        ("padding", np.int64, 6),  # to a whole number of cache lines
    ],
    align=True,
)


class Layout:
    """Hands out blocks of rows."""

    def __init__(self, rows: int = 0) -> None:
        self.rows = rows

    def block(self, *shape: int) -> int:
        self.rows += prod(shape)
        return self.rows - prod(shape)


_layout = Layout()
HONOURS = _layout.block(5, 8, 8)
HONOURS_BY_LENGTH = _layout.block(8, 8, 6)
FIGURES = _layout.block(8, 8)
LOW_CARDS = _layout.block(5, 5)
LENGTHS = _layout.block(5, 8, 11)
TOP_CARDS = _layout.block(64)
VOIDS = _layout.block(5, 8)
HISTORY = _layout.block(4, EVENTS)
DECLARED = _layout.block(4, 8, 8)
STAGE = _layout.block(2, 10, 4)
WINNERS = _layout.block(10, 11)
FRACTIONS = _layout.block(2, 3, 3)
BEST_CARD = _layout.block(4, 2, KINDS, 4)
STAKE = _layout.block(4, 2, 10)
SIGNAL = _layout.block(4, 4)
RANK = _layout.block(4, 10)
ABOVE = _layout.block(4, 4, 4, 4)
BELOW = _layout.block(4, 6, 5)
CONTEST = _layout.block(4, 2, 2, 3, 4)
TIMING = _layout.block(4, 10, 3)
FACT_ROWS = _layout.rows


@inner
def note(thought: Thought, where: int, fact: int) -> None:
    thought.facts[where, thought.fact_count[where]] = fact
    thought.fact_count[where] += 1


@inner
def describe(position: Position, thought: Thought) -> None:
    """List the facts for the options in `thought`. Of the other hands, only their union is read."""
    hand, out = position.hands[position.turn], unseen(position)
    for where in range(FIRST_OPTION + thought.count):
        thought.fact_count[where] = 0
    winners = 0
    for suit in range(4):
        mine, theirs = holding(hand, suit), holding(out, suit)
        winners += size(mine >> highest(theirs) + 1)
        _describe_suit(position, thought, suit, mine, theirs)
        if position.attends[position.turn]:
            _describe_history(position, thought, suit, hand | out)
    note(thought, TABLE, WINNERS + position.tricks * 11 + winners)
    _describe_table(position, thought, out)
    for index in range(thought.count):
        suit = thought.options[index] >> 4 & 3
        _describe_option(position, thought, index, holding(hand, suit), holding(out, suit))


@inner
def _describe_suit(position: Position, thought: Thought, suit: int, mine: int, theirs: int) -> None:
    seat, led = position.turn, position.best >> 4
    role = 0 if position.place == 0 else 1 + (suit != led) + 2 * (holding(position.hands[seat], led) == 0)
    honours = (mine >> ACE) * 8 + (theirs >> ACE)
    note(thought, suit, HONOURS + role * 64 + honours)
    note(thought, suit, HONOURS_BY_LENGTH + honours * 6 + min(size(mine), 5))
    note(thought, suit, FIGURES + (mine >> FANTE & 7) * 8 + (theirs >> FANTE & 7))
    note(thought, suit, LOW_CARDS + size(mine & 15) * 5 + size(theirs & 15))
    note(thought, suit, LENGTHS + (role * 8 + min(size(mine), 7)) * 11 + size(theirs))
    note(thought, suit, TOP_CARDS + _top_cards(mine, theirs))
    voids = is_void(position, seat + 1, suit) + 2 * is_void(position, seat + 2, suit)
    voids += 4 * is_void(position, seat + 3, suit)
    if voids:
        note(thought, suit, VOIDS + role * 8 + voids)


@inner
def _top_cards(mine: int, theirs: int) -> int:
    """Which of the five best cards left are mine, as bits after a leading 1."""
    pattern, left = 1, mine | theirs
    while left and pattern < 32:
        top = highest(left)
        pattern = 2 * pattern + (mine >> top & 1)
        left ^= 1 << top
    return pattern


@inner
def _describe_history(position: Position, thought: Thought, suit: int, unplayed: int) -> None:
    for index in range(position.event_count[suit]):
        event = position.events[suit, index] - position.turn * EVENTS
        note(thought, suit, HISTORY + event + (4 * EVENTS if event < 0 else 0))
    for step in range(4 if position.tricks else 0):
        seat = position.turn + step & 3
        declared = holding(position.declared[seat] & unplayed, suit) >> ACE
        denied = holding(position.denied[seat] & unplayed, suit) >> ACE
        if declared or denied:
            note(thought, suit, DECLARED + step * 64 + declared * 8 + denied)


@inner
def _describe_table(position: Position, thought: Thought, out: int) -> None:
    seat, place, best = position.turn, position.place, position.best
    note(thought, TABLE, STAGE + position.attends[seat] * 40 + position.tricks * 4 + place)
    fractions = position.taken[seat & 1] % 3 * 3 + position.taken[~seat & 1] % 3
    note(thought, TABLE, FRACTIONS + (position.tricks >= 6) * 9 + fractions)
    if place:
        standing = place * 2 + (position.holder == seat ^ 2)
        above = size(holding(out, best >> 4) >> (best & 15))
        note(thought, TABLE, BEST_CARD + (standing * KINDS + kind(best)) * 4 + min(above, 3))
        note(thought, TABLE, STAKE + standing * 10 + position.stake)
        note(thought, TABLE, SIGNAL + place * 4 + position.signal * position.attends[seat])


@inner
def _describe_option(position: Position, thought: Thought, index: int, mine: int, theirs: int) -> None:
    option, where, place = thought.options[index], FIRST_OPTION + index, position.place
    rank, value = option & 15, thirds(option)
    role = option // KNOCK if place == 0 else 2 + (option >> 4 != position.best >> 4)
    above, lower = size(theirs >> rank), (1 << rank) - 1
    note(thought, where, RANK + role * 10 + rank)
    note(thought, where, ABOVE + ((role * 4 + value) * 4 + min(above, 3)) * 4 + min(size(mine >> rank + 1), 3))
    note(thought, where, BELOW + (role * 6 + min(size(theirs & lower), 5)) * 5 + min(size(mine & lower), 4))
    note(thought, where, TIMING + (role * 10 + position.tricks) * 3 + (above == 0) + (theirs == 0))
    if place:
        contest = (place * 2 + (position.holder == position.turn ^ 2)) * 2 + beats(option, position.best)
        note(thought, where, CONTEST + (contest * 3 + min(above, 2)) * 4 + value)
