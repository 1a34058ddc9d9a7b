"""Tricks, and the count at the end of a deal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import LAST_TRICK_THIRDS, POINTS_IN_A_DEAL, THIRDS_IN_A_POINT, Card, Cards, Rank, Suit, thirds_of
from bot.engine.moves import Signal

Sides = tuple[tuple[int, ...], ...]


class Win(StrEnum):
    """How a game was won."""

    GAME = "game"
    CAPPOTTO = "cappotto"
    STRAMAZZO = "stramazzo"
    CAPPOTTONE = "cappottone"

    @property
    def multiplier(self) -> int:
        """How many games this win counts as."""
        return {Win.GAME: 1, Win.CAPPOTTO: 2, Win.STRAMAZZO: 3, Win.CAPPOTTONE: 6}[self]


@dataclass(frozen=True, slots=True)
class Trick:
    """The cards played to one trick so far, from its leader on."""

    seats: int
    leader: int
    cards: Cards = ()
    signal: Signal | None = None
    trumps: Suit | None = None

    @property
    def led(self) -> Suit | None:
        return self.cards[0].suit if self.cards else None

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == self.seats

    @property
    def best(self) -> Card:
        """The card that is winning, once one has been led."""
        best = self.cards[0]
        for card in self.cards[1:]:
            if card.beats(best, self.trumps):
                best = card
        return best

    @property
    def winner(self) -> int:
        """The seat that played the best card so far."""
        return (self.leader + self.cards.index(self.best)) % self.seats

    def would_head(self, card: Card) -> bool:
        """Whether this card, played now, would be the best so far."""
        return not self.cards or card.beats(self.best, self.trumps)

    def plays(self) -> Iterator[tuple[int, Card]]:
        """Each seat with its card, in the order played."""
        return (((self.leader + place) % self.seats, card) for place, card in enumerate(self.cards))

    def playable(self, hand: Cards) -> Cards:
        led = self.led
        return tuple(card for card in hand if card.suit == led) or hand


@dataclass(frozen=True, slots=True)
class Count:
    """What some seats took in a deal."""

    seats: tuple[int, ...]
    tricks: int
    aces: int
    figures: int  # 3s, 2s, Re, Cavallo and Fante: a third each
    last_trick: bool

    @property
    def thirds(self) -> int:
        return self.aces * THIRDS_IN_A_POINT + self.figures + self.last_trick * LAST_TRICK_THIRDS

    @property
    def points(self) -> int:
        return self.thirds // THIRDS_IN_A_POINT


def count(seats: tuple[int, ...], tricks: tuple[Trick, ...], *, played_out: bool, aside: Cards = ()) -> Count:
    """Count the tricks won by `seats`. Cards left aside go with the last trick."""
    won = [trick for trick in tricks if trick.winner in seats]
    last_trick = played_out and tricks[-1].winner in seats
    cards = [card for trick in won for card in trick.cards] + list(aside if last_trick else ())
    aces = sum(card.rank is Rank.ACE for card in cards)
    return Count(seats, len(won), aces, thirds_of(cards) - aces * THIRDS_IN_A_POINT, last_trick)


def sweep(taken: Count, tricks: tuple[Trick, ...]) -> Win | None:
    """The special win, if any, of the side that made this count."""
    if taken.points < POINTS_IN_A_DEAL:
        return None
    return Win.CAPPOTTO if taken.tricks == len(tricks) else Win.STRAMAZZO
