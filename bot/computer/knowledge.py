"""What a seat can be sure of, in plain Python."""

from __future__ import annotations

from bot.engine import CallOut, Card, Play, Rank, Signal, Suit, View
from bot.engine.tricks import count

ASIDE = 5  # in place of a seat: the stock, the monte or the discards


def room(view: View) -> list[int]:
    """How many unseen cards each seat holds, and last how many lie aside."""
    held = [0 if seat == view.seat else cards for seat, cards in enumerate(view.hand_sizes)]
    return [*held, *[0] * (ASIDE - view.seats), view.stock_size + view.discard_count - len(view.discards)]


def possible_places(view: View) -> dict[Card, set[int]]:
    """Where each unseen card may be, given failures to follow suit, Volo, declarations and the cards shown."""
    open_places, voids = {place for place, cards in enumerate(room(view)) if cards}, _voids(view)
    places = {card: {place for place in open_places if (place, card.suit) not in voids} for card in view.unseen}
    known = list(view.drawn)
    if view.namer is not None and view.namers_card:
        known.append((view.namer, view.namers_card))
    for declaration in view.declarations:
        known += [(declaration.seat, card) for card in declaration.cards]
        if declaration.missing_suit is not None:
            places.get(Card(declaration.missing_suit, declaration.cards[0].rank), set()).discard(declaration.seat)
    if auction := view.auction:
        for card in places.keys() & {*auction.monte, auction.called} - {auction.given}:
            places[card] &= {auction.soloist, ASIDE}
        if auction.given and auction.called_from is not None:
            known.append((auction.called_from, auction.given))
    return places | {card: {seat} for seat, card in known if card in places}


def _voids(view: View) -> set[tuple[int, Suit | None]]:
    tricks = (*view.tricks, view.trick)
    discarded = {(seat, trick.led) for trick in tricks for seat, card in trick.plays() if card.suit != trick.led}
    return discarded | {(trick.leader, trick.led) for trick in tricks if trick.signal is Signal.VOLO}


def partners(view: View) -> set[int]:
    """The other seats whose tricks count with this one's."""
    assert view.seat is not None
    if view.auction and view.auction.soloist not in (None, view.seat):
        return set(range(view.seats)) - {view.seat, view.auction.soloist}
    return set(view.sides[view.side_of(view.seat)]) - {view.seat}


def overtakes(view: View, move: object) -> bool:
    """Whether this takes a trick that partner is already sure of, other than to bring an ace home."""
    trick = view.trick
    if not isinstance(move, Play) or not trick.cards or trick.winner not in partners(view):
        return False
    is_safe = len(trick.cards) == view.seats - 1 or not any(map(trick.would_head, view.unseen))
    return is_safe and trick.would_head(move.card) and move.card.rank is not Rank.ACE


def is_news(view: View, card: Card, signal: Signal) -> bool:
    """Whether a Volo or Striscio with this lead would tell the table anything.

    Volo does not when no other card of the suit is unaccounted for. Striscio does not when no 3, 2 or ace is, nor when
    the leader has said it of the suit before. Then the lack of a Volo says the rest.
    """
    declared = {each for declaration in view.declarations for each in declaration.cards}
    unplaced = [other for other in view.unseen if other.suit == card.suit and other not in declared]
    if signal is Signal.VOLO:
        return bool(unplaced)
    has_said_so = any((t.leader, t.led, t.signal) == (view.seat, card.suit, signal) for t in view.tricks)
    return not has_said_so and any(other.rank >= Rank.ACE for other in unplaced)


def can_call_out(view: View) -> bool:
    """Whether calling out is allowed now and sure to win the game."""
    if not view.rules.call_out or view.seat is None or CallOut() not in view.legal_moves:
        return False
    side = view.side_of(view.seat)
    return view.score[side] + count(view.sides[side], view.tricks, played_out=False).points >= view.rules.target
