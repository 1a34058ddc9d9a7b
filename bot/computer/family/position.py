"""A deal as a flat row of numbers: a list for medium, and a row of an array when the expert plays it out.

Places are the seats and ASIDE, which holds the stock, the monte or the discards. A position made from a view has no
hand but the viewer's. The expert fills in the others with guesses.
"""

from __future__ import annotations

from typing import Any

from bot.computer.family.masks import EVERY_CARD, above, lowest, mask_of, number_of, size, suit_of, thirds, thirds_in
from bot.engine import Auction, View
from bot.engine.cards import LAST_TRICK_THIRDS, thirds_of

Position = Any  # a list of ints or an array, which have no static type in common

SEATS = 0
TURN = 1
SOLOIST = 2  # NOBODY when every seat plays for itself
STOCK = 3  # how many of the cards aside are still to be drawn
LUCK = 4  # a seed for the order in which they come
UNPLAYED = 5
BEST = 6  # the card that is winning this trick
WINNER = 7  # and its seat
STAKE = 8  # the thirds in this trick
PLAYED = 9  # the cards in this trick
# One entry for each place, as in `position[HAND + seat]`.
HAND = 10
MAY_HOLD = 16  # as far as the whole table knows
MUST_HOLD = 22
BURIED = 28  # the seat's own discards
TAKEN = 34  # thirds
TRICKS = 40
LENGTH = 46

ASIDE = 5
NOBODY = -1


def position_of(view: View) -> Position:
    """All that the seat on turn knows."""
    assert view.seat is not None
    position = [0] * LENGTH
    position[SEATS], position[TURN], position[SOLOIST] = view.seats, view.seat, NOBODY
    position[HAND + view.seat], position[BURIED + view.seat] = mask_of(view.hand), mask_of(view.discards)
    position[UNPLAYED] = EVERY_CARD
    for place in (*range(view.seats), ASIDE):
        position[MAY_HOLD + place] = EVERY_CARD
    if view.auction:
        _note_auction(position, view.auction)
    else:
        position[STOCK] = view.stock_size
    _note_tricks(position, view)
    # After the voids, which a card drawn from the stock may have filled.
    for seat, card in view.drawn:
        show(position, seat, 1 << number_of(card))
    for declaration in view.declarations:
        show(position, declaration.seat, mask_of(declaration.cards))
    return position


def _note_auction(position: Position, auction: Auction) -> None:
    if auction.soloist is None:
        return
    position[SOLOIST] = auction.soloist
    note_taken_up(position, mask_of((*auction.monte, auction.called) if auction.called else auction.monte))
    if auction.given and auction.called_from is not None:
        show(position, auction.called_from, 1 << number_of(auction.given))


def _note_tricks(position: Position, view: View) -> None:
    for trick in (*view.tricks, view.trick):
        position[UNPLAYED] &= ~mask_of(trick.cards)
        for seat, card in trick.plays():
            if card.suit != trick.cards[0].suit:
                position[MAY_HOLD + seat] &= ~suit_of(number_of(trick.cards[0]))
    for trick in view.tricks:
        position[TAKEN + trick.winner] += thirds_of(trick.cards)
        position[TRICKS + trick.winner] += 1
    if cards := view.trick.cards:
        position[BEST] = number_of(max(card for card in cards if card.suit == cards[0].suit))
        position[WINNER], position[STAKE], position[PLAYED] = view.trick.winner, thirds_of(cards), len(cards)


def show(position: Position, seat: int, cards: int) -> None:
    """Let everyone know that a seat holds these cards."""
    for place in range(ASIDE + 1):
        position[MAY_HOLD + place] &= ~cards
    position[MAY_HOLD + seat] |= cards
    position[MUST_HOLD + seat] |= cards


def note_taken_up(position: Position, cards: int) -> None:
    """Let everyone know that the soloist took these cards, and may or may not have kept them."""
    for seat in range(position[SEATS]):
        if seat != position[SOLOIST]:
            position[MAY_HOLD + seat] &= ~cards


def hand_on_turn(position: Position) -> int:
    hand: int = position[HAND + position[TURN]]
    return hand


def playable(position: Position) -> int:
    hand = hand_on_turn(position)
    following = hand & suit_of(position[BEST]) if position[PLAYED] else 0
    return following or hand


def play(position: Position, card: int) -> None:
    seat = position[TURN]
    position[HAND + seat] &= ~(1 << card)
    position[UNPLAYED] &= ~(1 << card)
    if not position[PLAYED] or above(position[BEST]) >> card & 1:
        position[BEST], position[WINNER] = card, seat
    elif card // 10 != position[BEST] // 10:
        position[MAY_HOLD + seat] &= ~suit_of(position[BEST])
    position[STAKE] += thirds(card)
    position[PLAYED] += 1
    position[TURN] = seat + 1 if seat + 1 < position[SEATS] else 0
    if position[PLAYED] == position[SEATS]:
        _gather(position)


def _gather(position: Position) -> None:
    winner = position[WINNER]
    position[TAKEN + winner] += position[STAKE]
    position[TRICKS + winner] += 1
    position[TURN], position[STAKE], position[PLAYED] = winner, 0, 0
    if position[STOCK]:
        _draw(position, winner)
        _draw(position, 1 - winner)
    elif not position[HAND + winner]:
        position[TAKEN + winner] += LAST_TRICK_THIRDS + thirds_in(position[UNPLAYED])


def _draw(position: Position, seat: int) -> None:
    stock = position[HAND + ASIDE]
    position[LUCK] = position[LUCK] * 48271 % 2147483647  # Park and Miller's generator
    for _ in range(position[LUCK] % size(stock)):
        stock &= stock - 1
    drawn = 1 << lowest(stock)
    position[HAND + ASIDE] &= ~drawn
    position[HAND + seat] |= drawn
    position[STOCK] -= 1
    show(position, seat, drawn)


def give(position: Position, seat: int, receiver: int, card: int) -> None:
    """Pass a card face up."""
    position[HAND + seat] &= ~(1 << card)
    position[HAND + receiver] |= 1 << card
    show(position, receiver, 1 << card)


def bury(position: Position, seat: int, card: int) -> None:
    """Discard face down."""
    position[HAND + seat] &= ~(1 << card)
    position[HAND + ASIDE] |= 1 << card
    position[BURIED + seat] |= 1 << card


def unseen(position: Position) -> int:
    """The unplayed cards that are not the own of the seat on turn."""
    cards: int = position[UNPLAYED] & ~hand_on_turn(position) & ~position[BURIED + position[TURN]]
    return cards
