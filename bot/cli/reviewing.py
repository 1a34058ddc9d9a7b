"""The coach in a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console
from rich.progress import Progress

from bot.cli.printing import coloured, console, names_of, print_hands
from bot.computer import Choice, DealReview, review_deal
from bot.engine import Phase, Record
from bot.engine.cards import POINTS_IN_A_DEAL

BARS = "▁▂▃▄▅▆▇█"
COSTLIEST = 3


def print_review(record: Record, seats: Sequence[int]) -> None:
    out, names = console(), names_of(record)
    for number, deal in enumerate(record.game.deals, 1):
        if deal.phase is not Phase.OVER:
            continue
        review = _study(record, number)
        out.print(f"Deal {number}", style="bold")
        print_hands(out, names, deal.dealt)
        chart = "".join(BARS[round(value / POINTS_IN_A_DEAL * (len(BARS) - 1))] for value in review.expected)
        out.print(f"  Expected points for {names[0]} & {names[2]}, card by card, in hindsight:")
        out.print(f"  {review.expected[0]:.1f} {chart} {review.expected[-1]:.1f}")
        for seat in seats:
            worst = review.costliest(seat)[:COSTLIEST]
            out.print(f"  {names[seat]}:" + ("" if worst else " no other card was clearly better"))
            for choice in worst:
                _print_mistake(out, choice)
        out.print()
    out.print("Each card is judged by what its player could know at the time. Hindsight sees all four hands.")


def _study(record: Record, number: int) -> DealReview:
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task(f"Studying deal {number}", total=1)
        return review_deal(record.game, number, lambda done: progress.update(task, completed=done))


def _print_mistake(out: Console, choice: Choice) -> None:
    assert choice.better is not None
    cost = f"was better by {choice.cost:.1f} (in hindsight it cost {choice.hindsight_cost})"
    out.print(f"    trick {choice.trick}: played", coloured([choice.played]), "but", coloured([choice.better]), cost)
