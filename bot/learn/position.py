"""What a player on turn can work out for certain, in the terms that the principles use."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from bot.computer.knowledge import partners, possible_places
from bot.engine import Card, Cards, Rank, Suit, View


class Position:
    """The view of a seat that is to play a card."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.trick = view.trick
        self.cards = view.trick.playable(view.hand)
        self.is_on_lead = not view.trick.cards
        self.is_void = not self.is_on_lead and not self.held(view.trick.cards[0].suit)
        self.partners = partners(view)
        self.opponents = set(range(view.seats)) - self.partners - {view.seat}
        self.still_to_play = {
            (view.trick.leader + n) % view.seats for n in range(len(view.trick.cards) + 1, view.seats)
        }

    @cached_property
    def places(self) -> dict[Card, set[int]]:
        return possible_places(self.view)

    @property
    def is_theirs(self) -> bool:
        """Whether an opponent is winning the trick so far."""
        return not self.is_on_lead and self.trick.winner in self.opponents

    @property
    def winners(self) -> Cards:
        """The cards that would head the trick."""
        return tuple(filter(self.trick.would_head, self.cards))

    def held(self, suit: Suit) -> Cards:
        """Strongest first."""
        return tuple(card for card in self.view.hand if card.suit == suit)

    def out(self, suit: Suit) -> Cards:
        return tuple(card for card in self.places if card.suit == suit)

    def above(self, card: Card) -> int:
        """How many cards of its suit that beat it are still out."""
        return sum(other.beats(card, None) for other in self.out(card.suit))

    def is_unbeatable(self, card: Card) -> bool:
        """Whether neither a higher card of its suit nor a trump that beats it is still out."""
        return not any(other.beats(card, self.view.trumps) for other in self.places)

    def may_hold(self, seat: int, suit: Suit) -> bool:
        return any(seat in self.places[card] for card in self.out(suit))

    def is_sure(self, card: Card) -> bool:
        """Whether this side takes the trick with this card on it, whatever the opponents hold."""
        trick, later = replace(self.trick, cards=(*self.trick.cards, card)), self.still_to_play & self.opponents
        threats = (other for other, seats in self.places.items() if seats & later)
        return trick.winner not in self.opponents and not any(map(trick.would_head, threats))

    def spare_guards(self, suit: Suit) -> int:
        """A suit's best card needs a lower one to give to each card above it. Below 0, it has too few."""
        best, *lower = self.held(suit)
        return len(lower) - self.above(best)

    def is_alike(self, card: Card, other: Card) -> bool:
        """Whether two cards of the hand are worth the same, with nothing left in play that ranks between them."""
        low, high = sorted((card, other))
        is_parted = any(low < each < high for each in (*self.places, *self.trick.cards))
        return card.suit == other.suit and card.thirds == other.thirds and not is_parted


def aces(cards: Cards) -> Cards:
    return tuple(card for card in cards if card.rank is Rank.ACE)


def voids(view: View) -> dict[int, list[Suit]]:
    """For each other seat, the suits that it has failed to follow since it last drew a card."""
    tricks = (*view.tricks[len(view.drawn) // view.seats :], view.trick)
    failed = {(seat, trick.led) for trick in tricks for seat, card in trick.plays() if card.suit != trick.led}
    found = {seat: [suit for suit in Suit if (seat, suit) in failed] for seat in range(view.seats)}
    return {seat: suits for seat, suits in found.items() if suits and seat != view.seat}
