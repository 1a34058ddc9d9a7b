"""What a seat observes: facts that the seat on turn knows, each of which names one row of the network's weights."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner
from bot.computer.kernels.bits import (
    ACE,
    FANTE,
    NO_SUIT,
    beats,
    highest,
    holding,
    kind,
    lowest,
    size,
    thirds,
    thirds_in,
)
from bot.computer.kernels.layout import Layout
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
    TRUMPS,
    State,
    after,
    is_ours,
    is_void,
    unseen,
)
from bot.computer.kernels.styles import PLAIN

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
        ("matches", np.float64, MOST_OPTIONS),  # how far each is the move that was really made
        ("count", np.int64),
        ("padding", np.int64, 2),  # to a whole number of cache lines
    ],
    align=True,
)


LAYOUT = Layout()
# Of a suit. Its role is to be led, followed, set aside while following, not followed, discarded from, or exchanged.
HONOURS = LAYOUT.block("honours", 6, 8, 8)
HONOURS_BY_LENGTH = LAYOUT.block("honours by length", 8, 8, 6)
FIGURES = LAYOUT.block("figures", 8, 8)
LOW_CARDS = LAYOUT.block("low cards", 5, 5)
LENGTHS = LAYOUT.block("lengths", 6, 8, 11)
TOP_CARDS = LAYOUT.block("top cards", 64)
BOTTOM_CARDS = LAYOUT.block("bottom cards", 64)
VOIDS = LAYOUT.block("voids", 6, 16)
HISTORY = LAYOUT.block("history", MOST_SEATS, EVENTS)
SHOWN_HONOURS = LAYOUT.block("shown honours", 4, 8, 8)
SHOWN_OTHERS = LAYOUT.block("shown others", 4, 8, 5)
SHOWN_TOP_CARDS = LAYOUT.block("shown top cards", 2 * 3**4)
RUFFERS = LAYOUT.block("ruffers", 6, 2, 8)
# Of an option. Its role is to lead, knock, follow, fail to follow, call, give or discard.
RANK = LAYOUT.block("rank", 7, 10)
ABOVE = LAYOUT.block("above", 7, 4, 4, 4)
BELOW = LAYOUT.block("below", 7, 6, 5)
CONTEST = LAYOUT.block("contest", MOST_SEATS, 2, 2, 3, 4)
TIMING = LAYOUT.block("timing", 7, LONG + 1, 3)
SHOWN_RIVALS = LAYOUT.block("shown rivals", 7, 3, 3, 2)
OFFER = LAYOUT.block("offer", 4, 3, 3)
# The trump suit and its cards have rows of their own for all of those facts.
AS_TRUMPS = LAYOUT.again_for_trumps(0)
NAMING = LAYOUT.block("naming", 11, 8)
# Of the table.
STAGE = LAYOUT.block("stage", 2, 21, MOST_SEATS)
WINNERS = LAYOUT.block("winners", LONG + 1, 11)
LOSERS = LAYOUT.block("losers", LONG + 1, 11)
FRACTIONS = LAYOUT.block("fractions", 2, 3, 3)
TAKEN = LAYOUT.block("taken", MOST_SEATS, 36)
SCORERS = LAYOUT.block("scorers", 4, 2, 3, 3)
BEST_CARD = LAYOUT.block("best card", MOST_SEATS, 2, KINDS, 4)
STAKE = LAYOUT.block("stake", MOST_SEATS, 2, 10)
HOLDER = LAYOUT.block("holder", MOST_SEATS, MOST_SEATS)
SIGNALS = LAYOUT.block("signals", 4, 4)
SPOKEN = LAYOUT.block("spoken", 27)
CONTRACT = LAYOUT.block("contract", 4, 3, 3)
BIDS = LAYOUT.block("bids", 3, 5)
EXCHANGE = LAYOUT.block("exchange", 5, 5, 3)
DISCARDS = LAYOUT.block("discards", 13)
TRUMP_LENGTHS = LAYOUT.block("trump lengths", 8, 11)
TOP_TRUMPS = LAYOUT.block("top trumps", 64)
TRUMP_VOIDS = LAYOUT.block("trump voids", 4, 8)
NAMER = LAYOUT.block("namer", 4, 11)
TRUMPING = LAYOUT.block("trumping", 4, 2, 3, 3)
FACT_ROWS = LAYOUT.rows


@inner
def note(work: Workspace, where: int, fact: int) -> None:
    work.facts[where, work.fact_count[where]] = fact
    work.fact_count[where] += 1


@inner
def shift(work: Workspace, where: int, first: int, distance: int) -> None:
    """Move the facts of a list, from the one at `first` on, to other rows."""
    for index in range(first, work.fact_count[where]):
        work.facts[where, index] += distance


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
    if state.trumps != NO_SUIT:
        _describe_trumps(state, work, holding(hand, state.trumps), holding(out, state.trumps))
    for index in range(work.count):
        if state.phase == BID:
            offer = (work.options[index] - PASS) * 3 + state.contract - PASS
            note(work, FIRST_OPTION + index, OFFER + offer * 3 + steps_to(state, state.eldest))
        elif state.phase == TRUMPS:
            mine = holding(hand, work.options[index] >> 4)
            note(work, FIRST_OPTION + index, NAMING + size(mine) * 8 + (mine >> ACE))
        else:
            _describe_option(state, work, index, out, shown if is_guessing else 0)


@inner
def _describe_suit(state: State, work: Workspace, suit: int, mine: int, theirs: int) -> None:
    seat, led = state.turn, state.led
    role = 0 if state.place == 0 else 1 + (suit != led) + 2 * (holding(state.hands[seat], led) == 0)
    role = role if state.phase == PLAY else 5
    honours = (mine >> ACE) * 8 + (theirs >> ACE)
    note(work, suit, HONOURS + role * 64 + honours)
    note(work, suit, HONOURS_BY_LENGTH + honours * 6 + min(size(mine), 5))
    note(work, suit, FIGURES + (mine >> FANTE & 7) * 8 + (theirs >> FANTE & 7))
    note(work, suit, LOW_CARDS + size(mine & 15) * 5 + size(theirs & 15))
    note(work, suit, LENGTHS + (role * 8 + min(size(mine), 7)) * 11 + size(theirs))
    note(work, suit, TOP_CARDS + _top_cards(mine, theirs))
    note(work, suit, BOTTOM_CARDS + _bottom_cards(mine, theirs))
    voids = _voids(state, suit)
    if voids:
        note(work, suit, VOIDS + role * 16 + voids)
    if state.trumps != NO_SUIT and suit != state.trumps:
        ruffers = (voids if theirs else 7) & ~_voids(state, state.trumps) if holding(unseen(state), state.trumps) else 0
        note(work, suit, RUFFERS + (role * 2 + (holding(state.hands[seat], state.trumps) != 0)) * 8 + ruffers)


@inner
def _top_cards(mine: int, theirs: int) -> int:
    """Which of the five best cards left are mine, as bits after a leading 1."""
    pattern, left = 1, mine | theirs
    while left and pattern < 32:
        pattern = 2 * pattern + (mine >> highest(left) & 1)
        left ^= 1 << highest(left)
    return pattern


@inner
def _bottom_cards(mine: int, theirs: int) -> int:
    pattern, left = 1, mine | theirs
    while left and pattern < 32:
        pattern = 2 * pattern + (mine >> lowest(left) & 1)
        left &= left - 1
    return pattern


@inner
def _voids(state: State, suit: int) -> int:
    """A bit for each other seat that is known to lack the suit, from the next one on."""
    voids = state.voids >> 8 * suit & 31
    return int(((voids | voids << state.seats) >> state.turn & (1 << state.seats) - 1) >> 1)


@inner
def _describe_trumps(state: State, work: Workspace, mine: int, theirs: int) -> None:
    """How the trumps lie matters to every suit, so it is among the facts of the table too."""
    shift(work, state.trumps, 0, AS_TRUMPS)
    namer = steps_to(state, state.namer)
    note(work, TABLE, TRUMP_LENGTHS + min(size(mine), 7) * 11 + size(theirs))
    note(work, TABLE, TOP_TRUMPS + _top_cards(mine, theirs))
    note(work, TABLE, TRUMP_VOIDS + namer * 8 + _voids(state, state.trumps))
    note(work, TABLE, NAMER + namer * 11 + size(theirs))
    if state.place:
        standing = state.place * 2 + is_ours(state, state.holder)
        contest = 0 if state.led == state.trumps else 1 + (state.best >> 4 == state.trumps)
        note(work, TABLE, TRUMPING + (standing * 3 + contest) * 3 + min(state.rounds[state.led] - 1, 2))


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
    if state.phase != PLAY and state.phase != TRUMPS:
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
    role = int(work.options[index] // SIGNAL == BUSSO) if place == 0 else 2 + (suit != state.led)
    role = role if state.phase == PLAY else 2 + state.phase
    above, lower = size(theirs >> rank), (1 << rank) - 1
    note(work, where, RANK + role * 10 + rank)
    note(work, where, ABOVE + ((role * 4 + value) * 4 + min(above, 3)) * 4 + min(size(mine >> rank + 1), 3))
    note(work, where, BELOW + (role * 6 + min(size(theirs & lower), 5)) * 5 + min(size(mine & lower), 4))
    note(work, where, TIMING + (role * (LONG + 1) + min(state.left, LONG)) * 3 + (above == 0) + (theirs == 0))
    if place:
        contest = (_order(state) * 2 + is_ours(state, state.holder)) * 2 + beats(card, state.best, state.trumps)
        note(work, where, CONTEST + (contest * 3 + min(above, 2)) * 4 + value)
    if shown:
        rivals = (role * 3 + min(size(holding(shown, suit) >> rank), 2)) * 3 + min(
            size(holding(shown, suit) & lower), 2
        )
        note(work, where, SHOWN_RIVALS + rivals * 2 + is_void(state, after(state, state.turn, 1), suit))
    if suit == state.trumps:
        shift(work, where, 0, AS_TRUMPS)
