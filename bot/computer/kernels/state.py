"""A deal of any game as one flat record, and the rules that move it on: legal moves, apply and returns.

A move is the number of a bit. It is a card, which the phase says what to do with, or one of the spare bits above the
first suit. Trumps are named by the 4 of their suit. A lead adds its signal times `SIGNAL`.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import ACE, FOURS, HONOURS, WHOLE_PACK, beats, holding, kind, playable, size, thirds_in
from bot.engine import Win
from bot.engine.cards import LAST_TRICK_THIRDS, POINTS_IN_A_DEAL, THIRDS_IN_A_POINT
from bot.engine.games.calabresella import MONTE_SIZE, POINTS_TO_MAKE

MOST_SEATS, NOBODY = 5, -1
PLAY, BID, CALL, GIVE, DISCARD, TRUMPS, OVER = range(7)
PASS, CHIAMO, SOLO, SOLISSIMO, CALL_OUT = range(10, 15)
SILENT, BUSSO, VOLO, STRISCIO = range(4)
SIGNAL = 64
POINTS, PENALTIES, STAKES = range(3)  # how a deal is scored
CAPPOTTO, STRAMAZZO, CAPPOTTONE = (win.multiplier for win in (Win.CAPPOTTO, Win.STRAMAZZO, Win.CAPPOTTONE))
KINDS = 5
EVENTS = 32 * KINDS  # the ways in which a seat can play a card

State = Any
STATE = np.dtype(
    [
        # The table.
        ("seats", np.int64),
        ("eldest", np.int64),  # the seat on the dealer's right
        ("scoring", np.int64),
        ("has_signals", np.int64),
        ("has_call_out", np.int64),
        ("has_maraffa", np.int64),
        ("namer", np.int64),  # the seat that names trumps, or NOBODY in a game without them
        ("call_at", np.int64, MOST_SEATS),  # the thirds with which a seat could call out
        ("sides", np.int64, MOST_SEATS),  # for each seat, a bit for itself and for its partner
        ("styles", np.int8, MOST_SEATS),  # see styles.py
        # What is hidden.
        ("hands", np.int64, MOST_SEATS),
        ("aside", np.int64),  # the stock, the monte or the discards
        ("stock", np.int8, 20),  # the next card is the last
        ("declared", np.int64, MOST_SEATS),  # cards that each seat announces when the first trick ends
        ("denied", np.int64, MOST_SEATS),  # the fourth card of a declared three
        # What everybody has seen.
        ("phase", np.int64),
        ("turn", np.int64),
        ("stock_size", np.int64),
        ("discarder", np.int64),  # who knows the cards aside
        ("to_discard", np.int64),
        ("bids", np.int8, MOST_SEATS),  # 0 until a seat has spoken
        ("contract", np.int64),  # the highest of them
        ("soloist", np.int64),
        ("called_from", np.int64),
        ("trumps", np.int64),  # a suit, or NO_SUIT
        ("tricks", np.int64),  # finished
        ("left", np.int64),  # tricks not yet finished
        ("place", np.int64),  # cards in this trick
        ("led", np.int64),  # its suit
        ("best", np.int64),  # the card that is winning it
        ("holder", np.int64),  # the seat that played that card, and at the end the winner of the last trick
        ("trick", np.int64),  # its cards
        ("signal", np.int64),
        ("owed", np.int64),  # the suit that the leader should return after partner's Busso, or -1
        ("captured", np.int64, MOST_SEATS),  # the cards in a seat's own tricks
        ("won", np.int64, MOST_SEATS),  # how many those tricks are
        ("taken", np.int64, MOST_SEATS),  # the thirds of its side
        ("shown", np.int64, MOST_SEATS),  # cards that it has declared, or been seen to pick up
        ("voids", np.int64),  # bit 8 * suit + seat, if it can hold none of the suit but those
        ("said_striscio", np.int64),  # the same bit, once it has said so of the suit
        ("spoken", np.int8, MOST_SEATS),  # 1 once it has led, 2 once it has signalled
        ("rounds", np.int8, 4),  # tricks begun in each suit
        ("event_count", np.int8, 4),
        ("events", np.int16, (4, 10)),  # for each suit, who played each of its cards and how
        # How it ended.
        ("points", np.int64, MOST_SEATS),  # what each seat's side writes down
        ("returns", np.float64, MOST_SEATS),  # its lead over the mean of the other scores; more is always better
        ("sweep", np.int64),  # the multiplier of a special win, or 0
        ("called_out", np.int64),
    ],
    align=True,
)


@inner
def after(state: State, seat: int, steps: int) -> int:
    return int(seat + steps - (state.seats if seat + steps >= state.seats else 0))


@inner
def is_ours(state: State, seat: int) -> int:
    """1 if this is the seat on turn or its partner."""
    return int(state.sides[state.turn] >> seat & 1)


@inner
def is_void(state: State, seat: int, suit: int) -> int:
    return int(state.voids >> 8 * suit + seat & 1)


@inner
def unseen(state: State) -> int:
    """The cards that the seat on turn cannot place. Players read this, and never the other hands."""
    hands = state.hands
    held = int(hands[0] | hands[1] | hands[2] | hands[3] | hands[4]) ^ int(hands[state.turn])
    return held if state.turn == state.discarder else held | int(state.aside)


@inner
def declare(state: State, seat: int) -> None:
    """Note what a seat would declare from its hand as dealt. A maraffa depends on the first lead, and is noted then."""
    if state.namer != NOBODY:
        return
    dealt, declared, denied = state.hands[seat], 0, 0
    for rank in range(ACE, ACE + 3):
        if size(dealt & FOURS << rank) >= 3:
            declared |= dealt & FOURS << rank
            denied |= ~dealt & FOURS << rank
    for suit in range(4):
        if holding(dealt, suit) & HONOURS == HONOURS:
            declared |= HONOURS << 16 * suit
    state.declared[seat], state.denied[seat] = declared, denied


@inner
def has_maraffa(state: State, suit: int) -> bool:
    """Whether the seat on turn would declare, if it led the ace of this suit as trumps."""
    is_in_time = state.has_maraffa and state.tricks == 0 and state.place == 0
    return bool(is_in_time and holding(state.hands[state.turn], suit) & HONOURS == HONOURS)


@kernel
def legal_moves(state: State) -> int:
    """A bit for each move, signals apart."""
    hand: int = state.hands[state.turn]
    if state.phase == PLAY:
        return playable(hand, state.led) if state.place else hand | int(state.has_call_out) << CALL_OUT
    if state.phase == BID:
        return 1 << PASS | (2 << SOLISSIMO) - (2 << int(state.contract))
    if state.phase == TRUMPS:
        return FOURS
    return WHOLE_PACK ^ hand if state.phase == CALL else 0 if state.phase == OVER else hand


@kernel
def apply(state: State, move: int) -> None:
    """Make a move that is known to be legal."""
    if move == CALL_OUT:
        state.called_out, state.phase = state.turn, OVER
    elif state.phase == PLAY:
        _play(state, move % SIGNAL, move // SIGNAL)
    elif state.phase == BID:
        _bid(state, move)
    elif state.phase == TRUMPS:
        state.trumps, state.phase = move >> 4, PLAY
    elif state.phase == CALL:
        _take_monte(state)
        for seat in range(state.seats):
            if seat != state.turn and state.hands[seat] >> move & 1:
                _hand_over(state, move, seat, state.turn)
                state.called_from, state.phase = seat, GIVE
    elif state.phase == GIVE:
        _hand_over(state, move, state.turn, state.called_from)
        state.phase = DISCARD
    else:
        state.hands[state.turn] ^= 1 << move
        state.aside |= 1 << move
        state.to_discard -= 1
        if not state.to_discard:
            state.phase, state.turn = PLAY, state.eldest


@inner
def _bid(state: State, bid: int) -> None:
    state.bids[state.turn] = bid
    if bid != PASS:
        state.contract, state.soloist = bid, state.turn
    state.turn = after(state, state.turn, 1)
    if bid != SOLISSIMO and state.turn != state.eldest:
        return
    if state.soloist == NOBODY:
        state.phase = OVER
        return
    state.turn, state.phase = state.soloist, PLAY if bid == SOLISSIMO else CALL
    for seat in range(state.seats):
        state.sides[seat] = 1 << seat if seat == state.soloist else (1 << state.seats) - 1 ^ 1 << state.soloist
    if state.contract == SOLO:
        _take_monte(state)


@inner
def _take_monte(state: State) -> None:
    state.hands[state.turn] |= state.aside
    state.shown[state.turn] |= state.aside
    state.aside, state.discarder, state.to_discard, state.phase = 0, state.turn, MONTE_SIZE, DISCARD


@inner
def _hand_over(state: State, card: int, giver: int, taker: int) -> None:
    state.hands[giver] ^= 1 << card
    state.shown[giver] &= ~(1 << card)
    state.hands[taker] |= 1 << card
    state.shown[taker] |= 1 << card


@inner
def _play(state: State, card: int, signal: int) -> None:
    seat, suit = state.turn, card >> 4
    if card == 16 * state.trumps + ACE and has_maraffa(state, suit):
        state.declared[seat] = HONOURS << 16 * suit
    state.hands[seat] ^= 1 << card
    # Cards of one kind look alike in the history, so that partners can have no secret code in their small cards.
    state.events[suit, state.event_count[suit]] = seat * EVENTS + _manner(state, card, signal) * KINDS + kind(card)
    state.event_count[suit] += 1
    if state.place == 0:
        state.led, state.best, state.holder, state.signal, state.trick = suit, card, seat, signal, 0
        state.rounds[suit] += 1
        state.spoken[seat] = max(state.spoken[seat], 1 + (signal != SILENT))
        state.voids |= (signal == VOLO) << 8 * suit + seat
        state.said_striscio |= (signal == STRISCIO) << 8 * suit + seat
    elif beats(card, state.best, state.trumps):
        state.best, state.holder = card, seat
    state.voids |= (suit != state.led) << 8 * state.led + seat
    state.trick |= 1 << card
    state.place += 1
    state.turn = after(state, seat, 1)
    if state.place == state.seats:
        _gather(state)


@inner
def _manner(state: State, card: int, signal: int) -> int:
    """How a card is being played: one of 8 leads, 4 discards, 2 answers to Busso or 18 other ways to follow suit."""
    suit, place = card >> 4, state.place
    if place == 0:
        return 2 * signal + int(state.rounds[suit] > 0)
    if suit != state.led:
        return 8 + 2 * is_ours(state, state.holder) + int(state.left <= 5)
    if place == 2 and state.signal == BUSSO:
        return 12 + int(beats(card, state.best, state.trumps))
    outcome = 2 if beats(card, state.best, state.trumps) else is_ours(state, state.holder)
    order = 2 if place == state.seats - 1 else int(place > 1)
    return 14 + 6 * order + 2 * outcome + int(state.rounds[suit] > 1)


@inner
def _gather(state: State) -> None:
    winner, leader = state.holder, state.turn
    state.owed = state.led if state.signal == BUSSO and winner != leader and is_ours(state, winner) else -1
    state.turn, state.place, state.tricks, state.left = winner, 0, state.tricks + 1, state.left - 1
    cards = state.trick if state.left else state.trick | state.aside
    state.captured[winner] |= cards
    state.won[winner] += 1
    gain = thirds_in(cards) + (0 if state.left else LAST_TRICK_THIRDS)
    for seat in range(state.seats):
        state.taken[seat] += gain * is_ours(state, seat)
        state.shown[seat] |= state.declared[seat]
    for step in range(state.seats if state.stock_size else 0):
        state.stock_size -= 1
        seat, drawn = after(state, winner, step), 1 << int(state.stock[state.stock_size])
        state.aside ^= drawn
        state.hands[seat] |= drawn
        state.shown[seat] |= drawn
    if not state.left:
        _settle(state)
        _compare(state)


@inner
def _settle(state: State) -> None:
    last, rest, tricks = state.holder, POINTS_IN_A_DEAL, 0
    state.phase = OVER
    for seat in range(state.seats):
        state.points[seat] = state.taken[seat] // THIRDS_IN_A_POINT
        rest -= 0 if seat == last else state.points[seat]
        tricks += state.won[seat] * is_ours(state, seat)
    if state.scoring == PENALTIES:
        for seat in range(state.seats if rest == POINTS_IN_A_DEAL else 0):
            state.points[seat] = POINTS_IN_A_DEAL
        state.points[last] = rest % POINTS_IN_A_DEAL
        return
    if state.points[last] == POINTS_IN_A_DEAL:
        is_alone = state.scoring == POINTS and state.won[last] == state.tricks and size(state.sides[last]) > 1
        state.sweep = CAPPOTTONE if is_alone else CAPPOTTO if tricks == state.tricks else STRAMAZZO
    if state.scoring == STAKES:
        stake = max(1, state.sweep) << state.contract - CHIAMO
        won = stake if state.points[state.soloist] >= POINTS_TO_MAKE else -stake
        for seat in range(state.seats):
            state.points[seat] = 2 * won if seat == state.soloist else -won


@inner
def _compare(state: State) -> None:
    for seat in range(state.seats):
        others = count = 0
        for other in range(state.seats):
            if other != seat and (state.scoring == STAKES or not state.sides[seat] >> other & 1):
                others, count = others + state.points[other], count + 1
        state.returns[seat] = (state.points[seat] - others / count) * (-1 if state.scoring == PENALTIES else 1)
