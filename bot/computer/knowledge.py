"""What a seat in the four-player game can be sure of, and what it owes its partner."""

from __future__ import annotations

from bot.engine import CallOut, Card, Rank, Signal, Suit, View
from bot.engine.tricks import count


def possible_holders(view: View) -> dict[Card, set[int]]:
    """The seats that may hold each unseen card, given discards, Volo and declarations."""
    others = {seat for seat in range(view.seats) if seat != view.seat and view.hand_sizes[seat]}
    voids = _voids(view)
    holders = {card: {seat for seat in others if (seat, card.suit) not in voids} for card in view.unseen}
    for declaration in view.declarations:
        for card in holders.keys() & declaration.cards:
            holders[card] = {declaration.seat}
        if declaration.missing_suit is not None:
            holders.get(Card(declaration.missing_suit, declaration.cards[0].rank), set()).discard(declaration.seat)
    return holders


def _voids(view: View) -> set[tuple[int, Suit | None]]:
    tricks = (*view.tricks, view.trick)
    discarded = {(seat, trick.led) for trick in tricks for seat, card in trick.plays() if card.suit != trick.led}
    return discarded | {(trick.leader, trick.led) for trick in tricks if trick.signal is Signal.VOLO}


def promised_low_cards(view: View) -> set[tuple[int, Suit]]:
    """Seats that said Striscio in a suit and have played no low card of it since."""
    promised: set[tuple[int, Suit]] = set()
    for trick in (*view.tricks, view.trick):
        promised -= {(seat, card.suit) for seat, card in trick.plays() if card.rank <= Rank.RE}
        if trick.signal is Signal.STRISCIO:
            promised.add((trick.leader, trick.cards[0].suit))
    return promised


def can_call_out(view: View) -> bool:
    """Whether calling out is allowed now and sure to win the game."""
    if not view.rules.call_out or view.seat is None or CallOut() not in view.legal_moves:
        return False
    side = view.side_of(view.seat)
    return view.score[side] + count(view.sides[side], view.tricks, played_out=False).points >= view.rules.target
