"""The coach in a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console
from rich.progress import Progress

from bot.cli.printing import coloured, console, names_of, print_hands, print_play
from bot.computer import Choice, DealReview, review_deal
from bot.computer.review import Step, steps
from bot.engine import Game, Phase, Record, format_cards
from bot.learn.coaching import breach_sentence, broken_by, moment, reason_sentence
from bot.text.translations import language

CHART_ROWS = 6
COLUMN = 3  # characters for each turn


def print_review(record: Record, seats: Sequence[int]) -> None:
    out, game, names = console(), record.game, names_of(record)
    for number, deal in enumerate(game.deals, 1):
        if deal.phase is not Phase.OVER:
            continue
        review = _study(record, number)
        out.print(f"Deal {number}", style="bold")
        print_hands(out, names, deal.dealt)
        print_play(out, game.view(None, number), names)
        for seat in seats:
            mistakes = review.mistakes(seat)
            out.print(f"\n  {names[seat]}:" + ("" if mistakes else " no other card was clearly better"), style="bold")
            if mistakes:
                _print_chart(out, game, review, seat)
            for place, choice in enumerate(mistakes, 1):
                _print_mistake(out, place, choice, steps(game, number)[choice.index], names)
        out.print()
    out.print("Each card is judged by what its player could know at the time.")


def _study(record: Record, number: int) -> DealReview:
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task(f"Studying deal {number}", total=1)
        return review_deal(record.game, number, lambda done: progress.update(task, completed=done))


def _print_chart(out: Console, game: Game, review: DealReview, seat: int) -> None:
    """Up is better. A turn is a dot, and a mistake is its number, with a fall to what was left."""
    turns, is_bad = review.course(game, seat), game.variant.points_are_bad
    figures = [points for turn in turns for points in (turn.before, turn.after)]
    top, bottom = sorted((min(figures), max(figures)), reverse=not is_bad)
    grid, falls = [[""] * len(turns) for _ in range(CHART_ROWS)], 0
    for column, turn in enumerate(turns):
        first, last = (round((top - points) / (top - bottom) * (CHART_ROWS - 1)) for points in turn[1:])
        for row in range(first, last + 1):
            grid[row][column] = "v" if row == last else "|"
        falls += turn.before != turn.after
        grid[first][column] = str(falls) if turn.before != turn.after else "."
    out.print("    Expected points" + " (fewer is better)" * is_bad)
    labels = [f"{top - (top - bottom) * row / (CHART_ROWS - 1):.1f}" for row in range(CHART_ROWS)]
    for label, cells in zip([*labels, "trick"], [*grid, [str(turn.trick or "-") for turn in turns]], strict=True):
        out.print(f"    {label:>5} " + "".join(cell.rjust(COLUMN) for cell in cells).rstrip())


def _print_mistake(out: Console, place: int, choice: Choice, step: Step, names: Sequence[str]) -> None:
    t, (position, move) = language(), step
    deal, better = position.deals[-1], f"{choice.better} {choice.signal or ''}".strip()
    out.print(f"    {place}. {moment(t, choice)}: {move}, but {better} was better by {choice.cost:.1f} points.")
    if choice.reason:
        out.print(f"       {reason_sentence(t, choice.reason)}")
    if principle := broken_by(position.view(choice.seat), choice):
        out.print(f"       {principle.name}: {breach_sentence(t, principle, choice.played)}")
    else:
        for option, line in zip((choice.better, choice.played), choice.lines, strict=False):
            tricks = " / ".join(format_cards(trick.cards) for trick in line.tricks)
            out.print(f"       In one possible deal, {option} gives {line.points}: {tricks}")
    if deal.trick.cards:
        led = f"({names[deal.trick.leader]} led{f' with {deal.trick.signal}' if deal.trick.signal else ''})"
        out.print("       Table:", coloured(deal.trick.cards), led)
    out.print("       Hand: ", coloured(deal.hand))
