"""What the coach finds, as plain data that can be stored and that loads no numba."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bot.engine import Bid, Card, Move, Phase, Signal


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
    PARTNERS_SUIT = "partners_suit"  # in tricks that partner takes
    LEAD = "lead"  # the side wins the trick that it leads, and more tricks in all
    HIGH_CARD_KEPT = "high_card_kept"  # in tricks after this one
    HIGH_CARD_SHED = "high_card_shed"  # likewise
    STAKE_WON = "stake_won"
    STAKE_SAVED = "stake_saved"  # the share in which the player pays


@dataclass(frozen=True, slots=True)
class Difference:
    """One difference between the playouts of two moves, with its figure after the better and after the worse."""

    why: Why
    better: float
    worse: float
    card: Card | None = None  # the ace, or the high card


@dataclass(frozen=True, slots=True)
class Comparison:
    """By how many expected points one move and a `rival` differ, and why, if any reason stands out."""

    rival: Move
    points: float
    reason: Difference | None


@dataclass(frozen=True, slots=True)
class Choice:
    """A turn at which a seat had more than one card or bid to choose from. Costs are in points for that seat's side."""

    seat: int
    trick: int  # counted from 1; 0 before the first lead
    index: int  # how many moves had been made before it in this deal
    played: Card | Bid
    better: Card | Bid | None  # judged by what the seat could know; None unless another was clearly better
    cost: float  # expected loss against `better`, or 0
    hindsight_better: Card | None  # in Tressette for four, judged with all hands open; None if no card did better
    hindsight_cost: int
    phase: Phase = Phase.PLAY
    signal: Signal | None = None  # that goes with `better`
    reason: Difference | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """All that is found in one position."""

    outlook: float | None = None  # the points that the mover could expect after the move
    mistake: Comparison | None = None
    expected: float | None = None  # these three are hindsight: see `DealReview`
    perfect: int | None = None
    hindsight_better: Card | None = None
