"""Set medium's figures so that it plays as like the policy as it can: `uv run python -m tools.training.medium`."""

from __future__ import annotations

import argparse
import json
import random
from collections.abc import Iterator

import numpy as np

from bot.computer.considerations import Outlook
from bot.computer.expert import expert
from bot.computer.rules_of_thumb import Worths, candidates, worths_file
from bot.computer.states import Array
from bot.engine import PACK, VARIANTS, Game, Play

SLIPS = 0.1  # the share of cards played at random, so that medium also learns to get out of trouble
CAUTION = 0.5  # how hard each figure is pulled towards 0
STEPS, LONGEST_STEP = 15, 1.5

Lesson = list[dict[tuple[str, str], float]]  # the considerations for each move of one choice, the policy's first


def lessons(name: str, seats: int, deals: int, rng: random.Random) -> Iterator[Lesson]:
    for _ in range(deals):
        game = Game.new(name, seats).deal(tuple(rng.sample(PACK, len(PACK))))
        while game.turn is not None:
            view = game.view(game.turn)
            moves, move = candidates(view), expert(view, 0, effort=0)
            chosen = Play(move.card) if isinstance(move, Play) else move
            if chosen in moves and len(moves) > 1:
                considered = map(Outlook(view).consider, sorted(moves, key=lambda each: each != chosen))
                yield [{(kind, name): amount for name, amount in each.items()} for kind, each in considered]
            game = game.apply(rng.choice(moves) if isinstance(move, Play) and rng.random() < SLIPS else move)


def fit(choices: list[Lesson]) -> Worths:
    """The figures under which the policy's moves are likeliest, by Newton's method."""
    rows = [row for choice in choices for row in choice]
    keys = sorted({key for row in rows for key in row})
    amounts = np.array([[row.get(key, 0) for key in keys] for row in rows], float)
    sizes = np.array([len(choice) for choice in choices])
    firsts = np.cumsum(sizes) - sizes
    amounts -= amounts[firsts].repeat(sizes, axis=0)
    figures: Array = np.zeros(len(keys))
    for _ in range(STEPS):
        chances = np.exp(amounts @ figures)
        chances /= np.add.reduceat(chances, firsts).repeat(sizes)
        means = np.add.reduceat(amounts * chances[:, None], firsts)
        curvature = (amounts.T * chances) @ amounts - means.T @ means + CAUTION * np.eye(len(keys))
        step = np.linalg.solve(curvature, means.sum(axis=0) + CAUTION * figures)
        figures -= step / max(1, np.abs(step).max() / LONGEST_STEP)
    worths: Worths = {}
    for (kind, name), figure in zip(keys, figures.round(2).tolist(), strict=True):
        worths.setdefault(kind, {}).update({name: figure} if figure else {})
    return worths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(VARIANTS), help="default: all")
    parser.add_argument("--deals", type=int, default=500)
    options = parser.parse_args()
    for name in options.games:
        for seats in VARIANTS[name].seat_counts:
            worths = fit(list(lessons(name, seats, options.deals, random.Random(1))))
            worths_file(name, seats).write_text(json.dumps(worths, indent=1) + "\n")


if __name__ == "__main__":
    main()
