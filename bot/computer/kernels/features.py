"""What a seat observes: facts that the seat on turn knows, each of which names one row of the network's weights."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from bot.computer.jit import inner
from bot.computer.kernels.bits import ACE, FANTE, beats, highest, holding, kind, lowest, size, thirds, thirds_in
from bot.computer.kernels.conventions import PLAIN
from bot.computer.kernels.rows import WIDTH
from bot.computer.kernels.state import (
    BID,
    BUSSO,
    EVENTS,
    KINDS,
    MOST_SEATS,
    NOBODY,
    PASS,
    PLAY,
    SIGNAL,
    STAKES,
    State,
    after,
    is_ours,
    is_void,
    unseen,
)

MOST_OPTIONS = 20
# Facts come in lists: one for each suit, one for the whole table, and one for each option.
TABLE, FIRST_OPTION = 4, 5
LISTS = FIRST_OPTION + MOST_OPTIONS
LONG = 13  # tricks to go, above which some facts make no difference

Workspace = Any
WORKSPACE = np.dtype(
    [
        ("layers", np.float32, (6 + 2 * MOST_OPTIONS, WIDTH)),
        ("facts", np.int16, (LISTS, 64)),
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
# Of a suit. Its role is to be led, followed, set aside while following, not followed, discarded from, or exchanged.
HONOURS = _layout.block(6, 8, 8)
HONOURS_BY_LENGTH = _layout.block(8, 8, 6)
FIGURES = _layout.block(8, 8)
LOW_CARDS = _layout.block(5, 5)
LENGTHS = _layout.block(6, 8, 11)
TOP_CARDS = _layout.block(64)
BOTTOM_CARDS = _layout.block(64)
VOIDS = _layout.block(6, 16)
HISTORY = _layout.block(MOST_SEATS, EVENTS)
SHOWN_HONOURS = _layout.block(4, 8, 8)
SHOWN_OTHERS = _layout.block(4, 8, 5)
SHOWN_TOP_CARDS = _layout.block(2 * 3**4)
# Of the table.
STAGE = _layout.block(2, 21, MOST_SEATS)
WINNERS = _layout.block(LONG + 1, 11)
LOSERS = _layout.block(LONG + 1, 11)
FRACTIONS = _layout.block(2, 3, 3)
TAKEN = _layout.block(MOST_SEATS, 36)
SCORERS = _layout.block(4, 2, 3, 3)
BEST_CARD = _layout.block(MOST_SEATS, 2, KINDS, 4)
STAKE = _layout.block(MOST_SEATS, 2, 10)
HOLDER = _layout.block(MOST_SEATS, MOST_SEATS)
SIGNALS = _layout.block(4, 4)
SPOKEN = _layout.block(27)
CONTRACT = _layout.block(4, 3, 3)
BIDS = _layout.block(3, 5)
EXCHANGE = _layout.block(5, 5, 3)
DISCARDS = _layout.block(13)
# Of an option. Its role is to lead, knock, follow, fail to follow, call, give or discard.
RANK = _layout.block(7, 10)
ABOVE = _layout.block(7, 4, 4, 4)
BELOW = _layout.block(7, 6, 5)
CONTEST = _layout.block(MOST_SEATS, 2, 2, 3, 4)
TIMING = _layout.block(7, LONG + 1, 3)
SHOWN_RIVALS = _layout.block(7, 3, 3, 2)
OFFER = _layout.block(4, 3, 3)
FACT_ROWS = _layout.rows


@inner
def note(work: Workspace, where: int, fact: int) -> None:
    work.facts[where, work.fact_count[where]] = fact
    work.fact_count[where] += 1


@inner
def steps_to(state: State, seat: int) -> int:
    return int(seat - state.turn + (state.seats if seat < state.turn else 0))


@inner
def describe(state: State, work: Workspace) -> None:
    """List the facts for the options in `work`."""
    hand, out, shown = state.hands[state.turn], unseen(state), 0
    for where in range(FIRST_OPTION + work.count):
        work.fact_count[where] = 0
    for step in range(1, state.seats):
        shown |= state.shown[after(state, state.turn, step)] & out
    is_guessing = state.seats > 2 or state.stock_size > 0
    winners = losers = 0
    for suit in range(4):
        mine, theirs = holding(hand, suit), holding(out, suit)
        winners += size(mine >> highest(theirs) + 1)
        losers += size(mine & (theirs & -theirs) - 1) if theirs else 0
        _describe_suit(state, work, suit, mine, theirs)
        if is_guessing:
            _describe_clues(state, work, suit, hand | out)
        if is_guessing and holding(shown, suit):
            note(work, suit, SHOWN_TOP_CARDS + _top_owners(mine, theirs, holding(shown, suit)))
    note(work, TABLE, WINNERS + min(state.left, LONG) * 11 + min(winners, 10))
    note(work, TABLE, LOSERS + min(state.left, LONG) * 11 + min(losers, 10))
    _describe_trick(state, work, out)
    _describe_count(state, work)
    _describe_exchange(state, work)
    for index in range(work.count):
        if state.phase == BID:
            offer = (work.options[index] - PASS) * 3 + state.contract - PASS
            note(work, FIRST_OPTION + index, OFFER + offer * 3 + steps_to(state, state.eldest))
        else:
            _describe_option(state, work, index, out, shown if is_guessing else 0)


@inner
def _describe_suit(state: State, work: Workspace, suit: int, mine: int, theirs: int) -> None:
    seat, led = state.turn, state.best >> 4
    role = 0 if state.place == 0 else 1 + (suit != led) + 2 * (holding(state.hands[seat], led) == 0)
    role = role if state.phase == PLAY else 5
    honours = (mine >> ACE) * 8 + (theirs >> ACE)
    note(work, suit, HONOURS + role * 64 + honours)
    note(work, suit, HONOURS_BY_LENGTH + honours * 6 + min(size(mine), 5))
    note(work, suit, FIGURES + (mine >> FANTE & 7) * 8 + (theirs >> FANTE & 7))
    note(work, suit, LOW_CARDS + size(mine & 15) * 5 + size(theirs & 15))
    note(work, suit, LENGTHS + (role * 8 + min(size(mine), 7)) * 11 + size(theirs))
    # Which of the five best cards left are mine, as bits after a leading 1; and which of the five worst.
    top = bottom = 1
    falling = rising = mine | theirs
    while falling and top < 32:
        top, bottom = 2 * top + (mine >> highest(falling) & 1), 2 * bottom + (mine >> lowest(rising) & 1)
        falling, rising = falling ^ 1 << highest(falling), rising & rising - 1
    note(work, suit, TOP_CARDS + top)
    note(work, suit, BOTTOM_CARDS + bottom)
    voids = state.voids >> 8 * suit & 31
    voids = ((voids | voids << state.seats) >> seat & (1 << state.seats) - 1) >> 1
    if voids:
        note(work, suit, VOIDS + role * 16 + voids)


@inner
def _top_owners(mine: int, theirs: int, shown: int) -> int:
    """Whether each of the four best cards left is hidden, mine or shown, as digits after a leading 1."""
    pattern, left = 1, mine | theirs
    while left and pattern < 3**4:
        top = highest(left)
        pattern = 3 * pattern + (mine >> top & 1) + 2 * (shown >> top & 1)
        left ^= 1 << top
    return pattern


@inner
def _describe_clues(state: State, work: Workspace, suit: int, unplayed: int) -> None:
    for index in range(0 if state.styles[state.turn] == PLAIN else state.event_count[suit]):
        event = state.events[suit, index] - state.turn * EVENTS
        note(work, suit, HISTORY + event + (state.seats * EVENTS if event < 0 else 0))
    for step in range(min(state.seats, 4)):
        seat = after(state, state.turn, step)
        shown = holding(state.shown[seat] & unplayed, suit)
        denied = holding(state.denied[seat] & unplayed, suit) >> ACE if state.tricks else 0
        if shown >> ACE or denied:
            note(work, suit, SHOWN_HONOURS + step * 64 + (shown >> ACE) * 8 + denied)
        if shown & (1 << ACE) - 1:
            note(work, suit, SHOWN_OTHERS + (step * 8 + (shown >> FANTE & 7)) * 5 + size(shown & 15))


@inner
def _describe_trick(state: State, work: Workspace, out: int) -> None:
    place, best, attends = state.place, state.best, state.styles[state.turn] != PLAIN
    note(work, TABLE, STAGE + (attends * 21 + state.left) * MOST_SEATS + _order(state))
    if place:
        standing = _order(state) * 2 + is_ours(state, state.holder)
        above = size(holding(out, best >> 4) >> (best & 15))
        note(work, TABLE, BEST_CARD + (standing * KINDS + kind(best)) * 4 + min(above, 3))
        note(work, TABLE, STAKE + standing * 10 + min(thirds_in(state.trick), 9))
        note(work, TABLE, HOLDER + place * MOST_SEATS + steps_to(state, state.holder))
    if state.has_signals and attends:
        spoken = 0
        for step in range(1, 4):
            spoken = 3 * spoken + state.spoken[after(state, state.turn, step)]
        note(work, TABLE, SPOKEN + spoken)
        note(work, TABLE, SIGNALS + place * 4 + (state.signal if place else 0))


@inner
def _order(state: State) -> int:
    """The place in the trick, numbered so that the last is the same at any table."""
    return MOST_SEATS - 1 if state.place == state.seats - 1 else int(state.place)


@inner
def _describe_count(state: State, work: Workspace) -> None:
    ours, theirs, counted, scorers = state.taken[state.turn], 0, state.sides[state.turn], 0
    note(work, TABLE, TAKEN + ours)
    for step in range(1, state.seats):
        seat = after(state, state.turn, step)
        if not counted >> seat & 1:
            note(work, TABLE, TAKEN + step * 36 + state.taken[seat])
            counted |= state.sides[seat]
            theirs, scorers = theirs + state.taken[seat], scorers + (state.taken[seat] >= 3)
    note(work, TABLE, FRACTIONS + (state.left <= 4) * 9 + ours % 3 * 3 + theirs % 3)
    holder = 1 + (state.taken[state.holder] >= 3) if state.place else 0
    note(work, TABLE, SCORERS + ((min(state.left // 3, 3) * 2 + (ours >= 3)) * 3 + min(scorers, 2)) * 3 + holder)


@inner
def _describe_exchange(state: State, work: Workspace) -> None:
    if state.phase != PLAY:
        note(work, TABLE, EXCHANGE + (state.phase * 5 + state.to_discard) * 3 + steps_to(state, state.eldest))
    if state.turn == state.discarder:
        note(work, TABLE, DISCARDS + thirds_in(state.aside))
    if state.scoring == STAKES:
        for step in range(1, 3):
            note(work, TABLE, BIDS + step * 5 + max(0, state.bids[after(state, state.turn, step)] - PASS + 1))
    if state.soloist != NOBODY:
        contract = (state.contract - PASS) * 3 + steps_to(state, state.soloist)
        note(work, TABLE, CONTRACT + contract * 3 + state.place)


@inner
def _describe_option(state: State, work: Workspace, index: int, out: int, shown: int) -> None:
    card, where, place = work.options[index] % SIGNAL, FIRST_OPTION + index, state.place
    suit, rank, value = card >> 4, card & 15, thirds(card)
    mine, theirs = holding(state.hands[state.turn], suit), holding(out & ~(1 << card), suit)
    role = int(work.options[index] // SIGNAL == BUSSO) if place == 0 else 2 + (suit != state.best >> 4)
    role = role if state.phase == PLAY else 2 + state.phase
    above, lower = size(theirs >> rank), (1 << rank) - 1
    note(work, where, RANK + role * 10 + rank)
    note(work, where, ABOVE + ((role * 4 + value) * 4 + min(above, 3)) * 4 + min(size(mine >> rank + 1), 3))
    note(work, where, BELOW + (role * 6 + min(size(theirs & lower), 5)) * 5 + min(size(mine & lower), 4))
    note(work, where, TIMING + (role * (LONG + 1) + min(state.left, LONG)) * 3 + (above == 0) + (theirs == 0))
    if place:
        contest = (_order(state) * 2 + is_ours(state, state.holder)) * 2 + beats(card, state.best)
        note(work, where, CONTEST + (contest * 3 + min(above, 2)) * 4 + value)
    if shown:
        rivals = (role * 3 + min(size(holding(shown, suit) >> rank), 2)) * 3 + min(
            size(holding(shown, suit) & lower), 2
        )
        note(work, where, SHOWN_RIVALS + rivals * 2 + is_void(state, after(state, state.turn, 1), suit))
