"""The forty cards, their order and their values."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from bot.engine.errors import InvalidNotation

THIRDS_IN_A_POINT = 3
LAST_TRICK_THIRDS = 3
POINTS_IN_A_DEAL = 11


class Suit(IntEnum):
    """The four suits, in the order in which a hand is sorted."""

    DENARI = 0
    COPPE = 1
    SPADE = 2
    BASTONI = 3

    @property
    def code(self) -> str:
        return "dcsb"[self]


class Rank(IntEnum):
    """Ranks compare by their strength in a trick."""

    FOUR = 0
    FIVE = 1
    SIX = 2
    SEVEN = 3
    FANTE = 4
    CAVALLO = 5
    RE = 6
    ACE = 7
    TWO = 8
    THREE = 9

    @property
    def code(self) -> str:
        return "4567FCRA23"[self]


class Card(NamedTuple):
    """One of the forty cards. Cards of one suit compare by their strength."""

    suit: Suit
    rank: Rank

    @classmethod
    def parse(cls, code: str) -> Card:
        """Read a code such as `3d`, in any letter case."""
        card = _BY_CODE.get(code.lower())
        if card is None:
            raise InvalidNotation(f"{quoted(code)} is not a card")
        return card

    @property
    def thirds(self) -> int:
        return (0, 0, 0, 0, 1, 1, 1, 3, 1, 1)[self.rank]

    def beats(self, best: Card, trumps: Suit | None = None) -> bool:
        """Whether this card takes a trick from the one that is winning it."""
        return self.rank > best.rank if self.suit == best.suit else self.suit == trumps

    def __str__(self) -> str:
        return self.rank.code + self.suit.code

    def __repr__(self) -> str:
        return f"<{self}>"


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(suit, rank) for suit in Suit for rank in reversed(Rank))
_BY_CODE = {str(card).lower(): card for card in PACK}


def quoted(text: str) -> str:
    """Quote a stranger's text for an error message: short, and on one line."""
    return repr(text if len(text) <= 24 else text[:24] + "…")


def parse_cards(codes: str) -> Cards:
    return tuple(Card.parse(code) for code in codes.split())


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def in_hand_order(cards: Iterable[Card]) -> Cards:
    """Sort by suit, strongest first."""
    return tuple(sorted(cards, key=lambda card: (card.suit, -card.rank)))


def thirds_of(cards: Iterable[Card]) -> int:
    return sum(card.thirds for card in cards)
