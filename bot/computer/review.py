"""Go back over a deal of the four-player game, and find where its points were lost."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.computer.players import can_search
from bot.engine import Card, Game, Phase, Play


class ReviewUnavailable(Exception):
    """This deal cannot be reviewed, or not at the moment. The message is for the log."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A turn at which a seat had more than one card to choose from. Costs are in points for that seat's side."""

    seat: int
    trick: int  # counted from 1
    index: int  # how many cards had been played before it in this deal
    played: Card
    better: Card | None  # judged by what the seat could know; None unless another card was clearly better
    cost: float  # expected loss against `better`, or 0
    hindsight_better: Card | None  # judged with all four hands open; None if no card did better
    hindsight_cost: int


@dataclass(frozen=True, slots=True)
class DealReview:
    """Both series are hindsight, since they see all four hands. They count side 0's card points, out of 11.

    Entry 0 is before the first card and entry n is after the nth, so a deal that was played out has 41.
    """

    deal: int  # counted from 1
    expected: tuple[float, ...]  # if good players, each seeing only their own hand, played on from here
    perfect: tuple[int, ...]  # if everyone played on perfectly with open hands
    choices: tuple[Choice, ...]

    def costliest(self, seat: int) -> tuple[Choice, ...]:
        """A seat's mistakes, the worst first."""
        mistakes = (choice for choice in self.choices if choice.seat == seat and choice.better is not None)
        return tuple(sorted(mistakes, key=lambda choice: -choice.cost))


@dataclass(frozen=True, slots=True)
class Step:
    """One small job: a position, and the card that was played from it, if any."""

    game: Game
    played: Play | None


@dataclass(frozen=True, slots=True)
class Finding:
    expected: float
    perfect: int
    hindsight_better: Card | None = None
    better: Card | None = None
    cost: float = 0.0


def can_review(game: Game) -> bool:
    """Whether this is a game that the coach knows, with a deal that is over."""
    return game.variant.name == "tressette" and any(deal.phase is Phase.OVER for deal in game.deals)


def review_deal(game: Game, deal_number: int, progress: Callable[[float], None] | None = None) -> DealReview:
    """Review a finished deal, counted from 1, in this process."""
    jobs = steps(game, deal_number)
    if not can_search():
        raise ReviewUnavailable("numba is not installed")
    findings = []
    for step in jobs:
        findings.append(examine(step))
        if progress:
            progress(len(findings) / len(jobs))
    return assemble(game, deal_number, findings)


def steps(game: Game, deal_number: int) -> list[Step]:
    """The position before each card of a deal, and after the last."""
    if not can_review(game):
        raise ReviewUnavailable("only finished deals of the four-player game can be reviewed")
    if not 1 <= deal_number <= len(game.deals) or game.deals[deal_number - 1].phase is not Phase.OVER:
        raise ReviewUnavailable(f"the game has no finished deal {deal_number}")
    deal = game.deals[deal_number - 1]
    position = replace(game, deals=game.deals[: deal_number - 1], result=None).deal(deal.pack)
    for seat in deal.silent:
        position = position.keep_silent(seat)
    found = []
    for move in deal.moves:
        if isinstance(move, Play):
            found.append(Step(position, move))
            position = position.apply(move)
    return [*found, Step(position, None)]


def examine(step: Step) -> Finding:
    from bot.computer import coach  # late, so that only a process that searches loads numba

    return coach.examine(step)


def assemble(game: Game, deal_number: int, findings: Sequence[Finding]) -> DealReview:
    choices = []
    for index, step in enumerate(steps(game, deal_number)):
        deal, found = step.game.deals[-1], findings[index]
        if step.played is None or len(deal.trick.playable(deal.hand)) == 1:
            continue
        lost = abs(found.perfect - findings[index + 1].perfect)
        card = step.played.card
        choices.append(
            Choice(deal.turn, index // 4 + 1, index, card, found.better, found.cost, found.hindsight_better, lost)
        )
    expected = tuple(round(found.expected, 2) for found in findings)
    return DealReview(deal_number, expected, tuple(found.perfect for found in findings), tuple(choices))
