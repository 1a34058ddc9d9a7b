"""Learn the weights in bot/computer/family/styles.json by self-play, starting from those that are there.

An evolution strategy: one seat plays the same deals with the weights nudged one way and then the opposite way, and the
weights move towards whichever did better.
"""

import argparse
import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np

from bot.computer.family import calabresella, due, perdere, styles
from bot.computer.family.compiled import Floats, Positions
from bot.computer.family.masks import mask_of
from bot.computer.family.perdere_expert import penalties
from bot.computer.family.position import (
    ASIDE,
    BURIED,
    HAND,
    LUCK,
    SOLOIST,
    TAKEN,
    TURN,
    hand_on_turn,
    play,
    position_of,
)
from bot.engine import PACK, Game, Phase

DEALS_IN_STOCK = 6000
DEALS_A_TRIAL = 60
TRIALS_A_STEP = 24
NUDGE = 0.25
# Weights that multiply a rank or a count of cards need finer steps.
FINE = {"rank", "length", "from_length", "into_length", "partners_help", "sweep_by_masters", "sweep_by_points"}


@dataclass(frozen=True)
class Lesson:
    game: str
    seats: int
    module: Any
    tuned: tuple[int, ...]  # which of the game's styles
    reward: Callable[[Positions, Positions], Floats]  # from deals that have ended, and the pupil's seat in each


def _own_thirds(ended: Positions, pupils: Positions) -> Floats:
    return ended[np.arange(len(ended)), TAKEN + pupils] / 3


def _few_penalties(seats: int) -> Callable[[Positions, Positions], Floats]:
    def reward(ended: Positions, pupils: Positions) -> Floats:
        points = penalties(ended, seats)
        return points.mean(axis=0) - points[pupils, np.arange(len(ended))]

    return reward


def _sides_thirds(ended: Positions, pupils: Positions) -> Floats:
    return _own_thirds(ended, ended[:, SOLOIST]) * np.where(pupils == ended[:, SOLOIST], 1, -1)


LESSONS = {
    "due": Lesson("due", 2, due, (0, 1), _own_thirds),
    **{f"perdere{n}": Lesson("perdere", n, perdere, (n - 3,), _few_penalties(n)) for n in (3, 4, 5)},
    "calabresella": Lesson("calabresella", 3, calabresella, (0, 1), _sides_thirds),
}


def openings(lesson: Lesson, rng: random.Random) -> Positions:
    """Deals at their first lead, with every hand filled in."""
    rows = []
    while len(rows) < DEALS_IN_STOCK:
        game = Game.new(lesson.game, lesson.seats).deal(tuple(rng.sample(PACK, len(PACK))))
        while game.turn is not None and game.deals[-1].phase is not Phase.PLAY:
            game = game.apply(lesson.module.move(game.view(game.turn)))
        if game.turn is not None:
            deal, row = game.deals[-1], position_of(game.view(game.turn))
            for seat, hand in enumerate(deal.hands):
                row[HAND + seat], row[BURIED + seat] = mask_of(hand), mask_of(game.view(seat).discards)
            row[HAND + ASIDE], row[LUCK] = mask_of(deal.aside), rng.randrange(1, 2**31 - 1)
            rows.append(row)
    return np.array(rows)


def learn(lesson: Lesson, steps: int, rate: float, seed: int) -> list[dict[str, float]]:
    best_card, known = lesson.module.best_card, lesson.module.STYLES
    style_type = type(known[0])

    @numba.njit
    def finish(positions: Positions, pupils: Positions, tried: Any, usual: Any) -> None:
        for index, row in enumerate(positions):
            while hand_on_turn(row):
                play(row, best_card(row, tried if row[TURN] == pupils[index] else usual))

    def as_styles(weights: Floats) -> tuple[Any, ...]:
        return tuple(style_type(*row) for row in weights.tolist())

    def trial(deals: Positions, pupils: Positions, tried: Floats, usual: tuple[Any, ...]) -> float:
        ended = deals.copy()
        finish(ended, pupils, as_styles(tried), usual)
        return float(lesson.reward(ended, pupils).mean())

    rng, stock, weights = np.random.default_rng(seed), openings(lesson, random.Random(seed)), np.array(known)
    scale = np.zeros_like(weights)
    scale[list(lesson.tuned)] = [NUDGE * (0.3 if name in FINE else 1) for name in style_type._fields]
    for step in range(steps):
        slope, usual = np.zeros_like(weights), as_styles(weights)
        for _ in range(TRIALS_A_STEP):
            deals, pupils = rng.choice(stock, DEALS_A_TRIAL), rng.integers(lesson.seats, size=DEALS_A_TRIAL)
            nudge = scale * rng.normal(size=weights.shape)
            slope += nudge * (
                trial(deals, pupils, weights + nudge, usual) - trial(deals, pupils, weights - nudge, usual)
            )
        weights += rate * (1 - step / steps) * slope / TRIALS_A_STEP
    pupils = rng.integers(lesson.seats, size=len(stock))
    gain = trial(stock, pupils, weights, known) - trial(stock, pupils, np.array(known), known)
    print(f"{lesson.game} for {lesson.seats}: {gain:+.2f} points a deal against the weights it began with", flush=True)
    return [style._asdict() for style in as_styles(weights.round(2))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", choices=list(LESSONS))
    parser.add_argument("--steps", type=int, default=600)
    parser.add_argument("--rate", type=float, default=6.0)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in options.lessons:
        lesson = LESSONS[name]
        learnt = learn(lesson, options.steps, options.rate, options.seed)
        for index in lesson.tuned:
            styles.WEIGHTS[lesson.game][index] = learnt[index]
        styles.FILE.write_text(json.dumps(styles.WEIGHTS, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
