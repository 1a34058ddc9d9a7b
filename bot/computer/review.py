"""Go back over a deal, and find where its points were lost."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.computer.findings import Choice, Comparison, Finding, option_of, options_of
from bot.computer.players import can_search
from bot.engine import CallOut, Game, Move, Phase, Play, View

Step = tuple[Game, Move | None]  # one small job: a position, and the move that was made from it, if any


class ReviewUnavailable(Exception):
    """This deal cannot be reviewed, or not at the moment. The message is for the log."""


class Turn(NamedTuple):
    """One of a seat's moves, with the points that it could expect before and after. Only a mistake changes them."""

    trick: int
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class DealReview:
    """One deal's choices, for every seat.

    `expected` and `perfect` are hindsight, and are empty but in Tressette for four. They count side 0's card points:
    entry 0 is before the first card and entry n is after the nth, so a deal that was played out has 41.
    """

    deal: int  # counted from 1
    expected: tuple[float, ...]  # if good players, each seeing only their own hand, played on from here
    perfect: tuple[int, ...]  # if everyone played on perfectly with open hands
    choices: tuple[Choice, ...]
    outlooks: tuple[float, ...] = ()  # after each move, the points that its player could expect; version 1.0 had none

    def mistakes(self, seat: int) -> tuple[Choice, ...]:
        """A seat's mistakes, in the order of play."""
        return tuple(choice for choice in self.choices if choice.seat == seat and choice.better is not None)

    def costliest(self, seat: int) -> tuple[Choice, ...]:
        """A seat's mistakes, the worst first."""
        return tuple(sorted(self.mistakes(seat), key=lambda choice: -choice.cost))

    def course(self, game: Game, seat: int) -> tuple[Turn, ...]:
        """A seat's turns. Without outlooks, the points start at 0 and lose the cost of each mistake."""
        costs = {choice.index: choice.cost for choice in self.mistakes(seat)}
        sign, after, turns = -1 if game.variant.points_are_bad else 1, 0.0, []
        for index, (position, move) in enumerate(steps(game, self.deal)):
            if move is not None and position.turn == seat:
                cost = costs.get(index, 0)
                after = self.outlooks[index] if self.outlooks else after - cost
                turns.append(Turn(_trick(position), after + sign * cost, after))
        return tuple(turns)


def can_review(game: Game) -> bool:
    """Whether the game has a deal that is over."""
    return any(deal.phase is Phase.OVER for deal in game.deals)


def review_deal(game: Game, deal_number: int, progress: Callable[[float], None] | None = None) -> DealReview:
    """Review a finished deal, counted from 1, in this process."""
    jobs = steps(game, deal_number)
    if not can_search():
        raise ReviewUnavailable("numba is not installed")
    findings = []
    for step in jobs:
        findings.append(examine(*step))
        if progress:
            progress(len(findings) / len(jobs))
    return assemble(deal_number, jobs, findings)


def steps(game: Game, deal_number: int) -> list[Step]:
    """The position before each move of a deal, and after the last. A call out is not judged."""
    if not 1 <= deal_number <= len(game.deals) or game.deals[deal_number - 1].phase is not Phase.OVER:
        raise ReviewUnavailable(f"the game has no finished deal {deal_number}")
    *earlier, (position, last) = game.history(deal_number)
    if isinstance(last, CallOut):
        return [*earlier, (position, None)]
    return [*earlier, (position, last), (position.apply(last), None)]


def examine(game: Game, played: Move | None) -> Finding:
    from bot.computer.coach import examine  # late, so that only a process that searches loads numba

    return examine(game, played)


def justify(view: View, advised: Move) -> Comparison | None:
    from bot.computer.coach import justify

    return justify(view, advised)


def assemble(deal_number: int, jobs: Sequence[Step], findings: Sequence[Finding]) -> DealReview:
    choices = []
    for index, ((game, played), found, then) in enumerate(zip(jobs, findings, findings[1:], strict=False)):
        deal = game.deals[-1]
        if played is None or len(options_of(game.view(deal.turn))) == 1:
            continue
        lost = abs((found.perfect or 0) - (then.perfect or 0))
        choice = Choice(deal.turn, _trick(game), index, option_of(played), None, 0, found.hindsight_better, lost)
        if mistake := found.mistake:
            signal = mistake.rival.signal if isinstance(mistake.rival, Play) else None
            better = option_of(mistake.rival)
            choice = replace(choice, better=better, cost=mistake.points, signal=signal, reason=mistake.reason)
            choice = replace(choice, lines=mistake.lines, as_good=mistake.as_good)
        choices.append(replace(choice, phase=deal.phase))
    return DealReview(
        deal_number,
        tuple(found.expected for found in findings if found.expected is not None),
        tuple(found.perfect for found in findings if found.perfect is not None),
        tuple(choices),
        tuple(found.outlook for found in findings if found.outlook is not None),
    )


def _trick(game: Game) -> int:
    deal = game.deals[-1]
    return len(deal.tricks) + 1 if deal.phase is Phase.PLAY else 0
