"""Count the mistakes that get a reason, and check each figure: `uv run python -m tools.benchmarks.reasons`."""

import argparse
import random
from collections import Counter

from bot.computer import Level
from bot.computer.coach import judge
from bot.computer.findings import Comparison, option_of, options_of
from bot.engine import VARIANTS, Move, View
from bot.learn.principles import deciding
from tests.harness.reasons import impossible
from tools.benchmarks.review import played_deal


def kind_of(view: View, move: Move, mistake: Comparison) -> str:
    """The best kind of reason that a mistake gets."""
    principle = deciding(view, [option_of(mistake.rival)], [option_of(move)])
    given = {"principle": principle, "figure": mistake.reason, "line": mistake.lines}
    return next((kind for kind, reason in given.items() if reason), "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="half of Tressette, and the rest shared by the others")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    rng, others = random.Random(options.seed), [name for name in VARIANTS if name != "tressette"]
    every, costly, faults = Counter(), Counter(), []
    for number in range(options.deals):
        name = others[number // 2 % len(others)] if number % 2 else "tressette"
        levels = [rng.choice([Level.EASY, Level.MEDIUM]) for _ in range(VARIANTS[name].seat_counts[0])]
        game, seat = played_deal(name, levels, rng), rng.randrange(len(levels))
        for position, move in game.history(1):
            view = position.view(seat)
            if position.turn == seat and len(options_of(view)) > 1 and (mistake := judge(view, move).mistake):
                kind = kind_of(view, move, mistake)
                if kind == "none":
                    print(f"no reason: {name}, deal {number}, {move} for {mistake.rival}, {mistake.points} points")
                every[kind] += 1
                costly[kind] += mistake.points >= 1
                faults += [f"deal {number}: {fault}" for fault in impossible(view, move, mistake)]
    print(f"{options.deals} deals, one seat of each: {every.total()} mistakes, {dict(every)}")
    print(f"of a point or more: {costly.total()}, {dict(costly)}")
    print(f"impossible figures and lines: {len(faults)}", *faults, sep="\n")


if __name__ == "__main__":
    main()
