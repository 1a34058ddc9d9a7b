"""Moves, and the notation that records, buttons and the command line share."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum

from bot.engine.cards import Card, Cards, Rank, Suit, quoted
from bot.engine.errors import InvalidNotation


class Signal(StrEnum):
    """What the player on lead may say."""

    BUSSO = "busso"
    VOLO = "volo"
    STRISCIO = "striscio"

    def is_true(self, card: Card, hand: Cards) -> bool:
        """Whether the signal may go with `card` led from `hand`."""
        if self is Signal.BUSSO:
            return True
        left = [other for other in hand if other.suit == card.suit and other != card]
        return not left if self is Signal.VOLO else any(other.rank <= Rank.RE for other in left)


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card; a lead may carry a signal."""

    card: Card
    signal: Signal | None = None

    def __str__(self) -> str:
        return f"{self.card} {self.signal}" if self.signal else str(self.card)


@dataclass(frozen=True, slots=True)
class CallOut:
    """Claim the game in place of a lead."""

    def __str__(self) -> str:
        return "out"


class Bid(Enum):
    """A bid in Calabresella. Its value is its stake."""

    PASS = 0
    CHIAMO = 1
    SOLO = 2
    SOLISSIMO = 4

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Call:
    """After `chiamo`, name the card that one wants."""

    card: Card

    def __str__(self) -> str:
        return f"call {self.card}"


@dataclass(frozen=True, slots=True)
class Give:
    """Give a card back to the holder of the called one."""

    card: Card

    def __str__(self) -> str:
        return f"give {self.card}"


@dataclass(frozen=True, slots=True)
class Discard:
    """Put a card aside, face down."""

    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@dataclass(frozen=True, slots=True)
class Trumps:
    """Name the suit that beats the others in this deal."""

    suit: Suit

    def __str__(self) -> str:
        return f"trumps {self.suit.name.lower()}"


Move = Play | CallOut | Bid | Call | Give | Discard | Trumps

_CARD_VERBS: dict[str, type[Call | Give | Discard]] = {"call": Call, "give": Give, "discard": Discard}


def parse_move(text: str) -> Move:
    """Read a move such as `3d busso`, `solo`, `discard 4c` or `trumps coppe`."""
    match text.lower().split():
        case ["out"]:
            return CallOut()
        case [bid] if bid.upper() in Bid.__members__:
            return Bid[bid.upper()]
        case [verb, code] if verb in _CARD_VERBS:
            return _CARD_VERBS[verb](Card.parse(code))
        case ["trumps", suit] if suit.upper() in Suit.__members__:
            return Trumps(Suit[suit.upper()])
        case [code]:
            return Play(Card.parse(code))
        case [code, signal] if signal.upper() in Signal.__members__:
            return Play(Card.parse(code), Signal[signal.upper()])
    raise InvalidNotation(f"{quoted(text)} is not a move")
