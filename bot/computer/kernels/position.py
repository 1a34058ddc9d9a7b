"""A deal in progress as one flat record, and the rules that move it on."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner
from bot.computer.kernels.bits import (
    ACE,
    BELOW_ACE,
    FANTE,
    FOURS,
    beats,
    highest,
    holding,
    lowest,
    lowest_equal,
    playable,
    size,
    thirds,
)

SILENT, BUSSO, VOLO, STRISCIO = range(4)
KNOCK = 64  # an option is a card, plus this if it is led with Busso
KINDS = 5  # low, figure, ace, 2 and 3
EVENTS = 32 * KINDS  # the ways in which a seat can play a card

Position = Any
POSITION = np.dtype(
    [
        ("hands", np.int64, 4),
        ("declared", np.int64, 4),  # cards that each seat announces when the first trick ends
        ("denied", np.int64, 4),  # the fourth card of a declared three
        ("turn", np.int64),
        ("tricks", np.int64),  # finished
        ("place", np.int64),  # cards in this trick
        ("best", np.int64),  # the card that is winning it
        ("holder", np.int64),  # the seat that played that card
        ("trick", np.int64),  # its cards
        ("stake", np.int64),  # and their thirds
        ("signal", np.int64),
        ("owed", np.int64),  # the suit that the leader should return after partner's Busso, or -1
        ("taken", np.int64, 2),  # thirds
        ("winners", np.int64),  # a bit for each seat that has won a trick
        ("voids", np.int64),  # bit 4 * suit + seat, once that is public
        ("rounds", np.int8, 4),  # tricks begun in each suit
        ("speaks", np.int8, 4),  # whether a seat gives signals
        ("attends", np.int8, 4),  # whether it heeds signals, declarations and who played what
        ("event_count", np.int8, 4),
        ("events", np.int16, (4, 10)),  # for each suit, who played each of its cards and how
    ],
    align=True,
)


@inner
def kind(card: int) -> int:
    """Cards of one kind look alike in the history, so that partners can have no secret code in their small cards."""
    rank = card & 15
    return 0 if rank < FANTE else 1 if rank < ACE else rank - ACE + 2


@inner
def unseen(position: Position) -> int:
    hands = position.hands
    return int(hands[0] | hands[1] | hands[2] | hands[3]) ^ int(hands[position.turn])


@inner
def is_void(position: Position, seat: int, suit: int) -> int:
    return int(position.voids >> 4 * suit + (seat & 3) & 1)


@inner
def declare(position: Position, seat: int, dealt: int) -> None:
    """Note what a seat would declare from these ten cards."""
    declared = denied = 0
    for rank in range(ACE, ACE + 3):
        if size(dealt & FOURS << rank) >= 3:
            declared |= dealt & FOURS << rank
            denied |= ~dealt & FOURS << rank
    for suit in range(4):
        if holding(dealt, suit) >> ACE == 7:
            declared |= 7 << 16 * suit + ACE
    position.declared[seat], position.denied[seat] = declared, denied


@inner
def legal_cards(position: Position) -> int:
    hand: int = position.hands[position.turn]
    return playable(hand, position.best >> 4) if position.place else hand


@inner
def courteous_cards(position: Position) -> int:
    """The legal cards, narrowed by partner's Busso: the highest unless it is already beaten, then the suit back."""
    hand: int = position.hands[position.turn]
    if not position.attends[position.turn]:
        return legal_cards(position)
    if position.place == 0:
        return playable(hand, position.owed) if position.owed >= 0 else hand
    cards = legal_cards(position)
    top = highest(cards)
    is_asked = position.place == 2 and position.signal == BUSSO and top >> 4 == position.best >> 4
    return 1 << top if is_asked and (top > position.best or position.holder == position.turn ^ 2) else cards


@inner
def plainest(position: Position, card: int) -> int:
    """The card that stands for all those that would do just the same as this one."""
    others = unseen(position) | (1 << position.best if position.place else 0)
    return lowest_equal(card, position.hands[position.turn], others)


@inner
def may_knock(position: Position, card: int) -> bool:
    """Busso promises an honour that is one of the two best cards left, and asks for an honour that is still out."""
    seat, suit = position.turn, card >> 4
    if position.place or not position.speaks[seat] or is_void(position, seat + 2, suit):
        return False
    kept, out = holding(position.hands[seat] ^ 1 << card, suit), holding(unseen(position), suit)
    return kept >> ACE != 0 and out >> ACE != 0 and size(out >> highest(kept)) <= 1


@inner
def list_options(position: Position, cards: int, options: Any) -> int:
    """Fill `options` with the different ways to play one of `cards`, and count them."""
    count, rest = 0, cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        plain = plainest(position, card)
        if plain == card or not cards >> plain & 1:
            options[count] = card
            count += 1
            if may_knock(position, card):
                options[count] = card + KNOCK
                count += 1
    return count


@inner
def signal_for(position: Position, option: int) -> int:
    """Busso is a choice. Volo and Striscio are given whenever they are true."""
    if position.place or not position.speaks[position.turn]:
        return SILENT
    if option >= KNOCK:
        return BUSSO
    kept = holding(position.hands[position.turn] ^ 1 << option, option >> 4)
    return VOLO if not kept else STRISCIO if kept & BELOW_ACE else SILENT


@inner
def take(position: Position, option: int) -> None:
    play(position, option % KNOCK, signal_for(position, option))


@inner
def play(position: Position, card: int, signal: int) -> None:
    seat, suit = position.turn, card >> 4
    position.hands[seat] ^= 1 << card
    position.events[suit, position.event_count[suit]] = (
        seat * EVENTS + _manner(position, card, signal) * KINDS + kind(card)
    )
    position.event_count[suit] += 1
    if position.place == 0:
        position.best, position.holder, position.signal = card, seat, signal
        position.trick = position.stake = 0
        position.rounds[suit] += 1
        position.voids |= (signal == VOLO) << 4 * suit + seat
    elif suit != position.best >> 4:
        position.voids |= 1 << 4 * (position.best >> 4) + seat
    elif card > position.best:
        position.best, position.holder = card, seat
    position.trick |= 1 << card
    position.stake += thirds(card)
    position.place += 1
    position.turn = seat + 1 & 3
    if position.place == 4:
        _gather(position)


@inner
def _gather(position: Position) -> None:
    winner, leader = position.holder, position.turn
    position.tricks += 1
    position.taken[winner & 1] += position.stake + (3 if position.tricks == 10 else 0)
    position.winners |= 1 << winner
    position.owed = position.best >> 4 if position.signal == BUSSO and winner == leader ^ 2 else -1
    position.turn, position.place = winner, 0


@inner
def _manner(position: Position, card: int, signal: int) -> int:
    """How a card is being played: one of 8 leads, 4 discards, 2 answers to Busso or 18 other ways to follow suit."""
    suit, place = card >> 4, position.place
    if place == 0:
        return 2 * signal + int(position.rounds[suit] > 0)
    is_ours = int(position.holder == position.turn ^ 2)
    if suit != position.best >> 4:
        return 8 + 2 * is_ours + int(position.tricks >= 5)
    if place == 2 and position.signal == BUSSO:
        return 12 + int(beats(card, position.best))
    outcome = 2 if beats(card, position.best) else is_ours
    return 14 + 6 * int(place - 1) + 2 * outcome + int(position.rounds[suit] > 1)
