"""What the coach finds, as plain data that can be stored and that loads no numba."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.engine import Bid, CallOut, Card, Move, Phase, Signal, Trick, Trumps, View

TRICKS_IN_A_LINE = 4

Option = Card | Bid | Trumps  # what a move chooses, without its signal


def option_of(move: Move) -> Option:
    assert not isinstance(move, CallOut)
    return move if isinstance(move, Bid | Trumps) else move.card


def options_of(view: View) -> tuple[Option, ...]:
    """What the seat on turn has to choose from, calling out apart."""
    return tuple(dict.fromkeys(option_of(move) for move in view.legal_moves if not isinstance(move, CallOut)))


class Why(StrEnum):
    """What one move does better than another. Its figures are shares of the playouts, or else tricks."""

    ACE_SAVED = "ace_saved"  # the side takes an ace of the player's own
    ACE_WON = "ace_won"  # or any other
    ACE_AVOIDED = "ace_avoided"
    GUARD = "guard"  # it keeps a high card that the other move leaves without enough low ones
    LAST_TRICK = "last_trick"
    LAST_TRICK_AVOIDED = "last_trick_avoided"
    TRICK = "trick"  # it takes the points that lie on the table
    TRICK_AVOIDED = "trick_avoided"
    PARTNERS_SUIT = "partners_suit"  # in tricks that partner has yet to take
    LEAD = "lead"  # the side wins the trick that it leads, and more tricks in all
    HIGH_CARD_KEPT = "high_card_kept"  # in tricks after this one
    HIGH_CARD_SHED = "high_card_shed"  # likewise
    STAKE_WON = "stake_won"
    STAKE_SAVED = "stake_saved"  # the share in which the player pays
    STAKE_RAISED = "stake_raised"  # a higher bid, with the shares in which each bid is made
    STAKE_LOWERED = "stake_lowered"  # a lower one, with the shares in which each fails


@dataclass(frozen=True, slots=True)
class Difference:
    """One difference between the playouts of two moves, with its figure after the better and after the worse."""

    why: Why
    better: float
    worse: float
    card: Card | None = None  # the ace, or the high card


@dataclass(frozen=True, slots=True)
class Line:
    """How a deal goes on after a move: its next tricks, and the points that the mover's side has at the end."""

    tricks: tuple[Trick, ...]
    points: int

    @classmethod
    def of(cls, trick: Trick, cards: Iterable[Card], points: int) -> Line:
        """From the trick in play, and the cards that follow."""
        tricks = []
        for card in cards:
            trick = replace(trick, cards=(*trick.cards, card))
            if trick.is_complete:
                tricks.append(trick)
                trick = Trick(trick.seats, trick.winner, trumps=trick.trumps)
        return cls(tuple(tricks[:TRICKS_IN_A_LINE]), points)


@dataclass(frozen=True, slots=True)
class Comparison:
    """By how many expected points one move and a `rival` differ, and why, if any reason stands out."""

    rival: Move
    points: float
    reason: Difference | None
    lines: tuple[Line, ...] = ()  # see `Choice`
    as_good: tuple[Option, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """A turn at which a seat had more than one card or bid to choose from. Costs are in points for that seat's side."""

    seat: int
    trick: int  # counted from 1; 0 before the first lead
    index: int  # how many moves had been made before it in this deal
    played: Option
    better: Option | None  # judged by what the seat could know; None unless another was clearly better
    cost: float  # expected loss against `better`, or 0
    hindsight_better: Card | None  # in Tressette for four, judged with all hands open; None if no card did better
    hindsight_cost: int
    phase: Phase = Phase.PLAY
    signal: Signal | None = None  # that goes with `better`
    reason: Difference | None = None
    lines: tuple[Line, ...] = ()  # after `better` and after `played`, in one deal that fits what the seat had seen
    as_good: tuple[Option, ...] = ()  # other choices that were hardly worse than `better`


@dataclass(frozen=True, slots=True)
class Finding:
    """All that is found in one position."""

    outlook: float | None = None  # the points that the mover could expect after the move
    mistake: Comparison | None = None
    expected: float | None = None  # these three are hindsight: see `DealReview`
    perfect: int | None = None
    hindsight_better: Card | None = None
