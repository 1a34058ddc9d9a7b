"""Train the four-player policy from nothing, by self-play: `uv run python -m tools.training.policy`."""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.computer.kernels import network
from bot.computer.kernels.features import FACT_ROWS, THOUGHT
from bot.computer.kernels.position import POSITION
from bot.computer.kernels.rows import WIDTH, Matrix, aligned, new_matrix
from tools.training.critic import CRITIC_ROWS
from tools.training.gradients import SPARE, climb
from tools.training.self_play import practise

DEALS = 2_560_000
BATCH = 128
REPORT_EVERY = 2_500  # batches
FIRST_RATE = 1.5e-3  # falls evenly to nothing
FIRST_ENTROPY, LAST_ENTROPY = 0.04, 0.015  # points paid for keeping options open


class Learner(NamedTuple):
    weights: Matrix
    gradient: Matrix
    mean: Matrix
    square: Matrix

    @classmethod
    def new(cls, rows: int, rng: np.random.Generator) -> Learner:
        spread = np.full((rows, 1), 0.05)
        spread[FACT_ROWS : network.ROWS] = WIDTH**-0.5
        spread[network.TO_WHOLE : network.FROM_SUIT] /= 2  # its input is a sum of four
        spread[network.OUTPUT] /= 3
        learner = cls(*(new_matrix(rows) for _ in cls._fields))
        learner.weights[:] = rng.normal(0, spread, (rows, WIDTH))
        return learner


def train(deals: int, seed: int) -> Iterator[tuple[int, float, Matrix]]:
    """Now and then, and at the end, yield the deals played, the critic's error and the policy's weights."""
    rng = np.random.default_rng(seed)
    policy, critic = Learner.new(network.ROWS, rng), Learner.new(CRITIC_ROWS, rng)
    thoughts, scratch = aligned(2 * 41, THOUGHT), new_matrix(SPARE + 1)
    steps, errors = deals // BATCH, []
    for step in range(1, steps + 1):
        left = 1 - (step - 1) / steps
        entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left
        errors.append(practise(np.zeros(BATCH, POSITION), policy[:2], critic[:2], thoughts, scratch, rng, entropy))
        climb(*policy, FIRST_RATE * left, step)
        climb(*critic, FIRST_RATE * left, step)
        if step % REPORT_EVERY == 0 or step == steps:
            yield step * BATCH, float(np.mean(errors[-100:])), policy.weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=network.WEIGHTS)
    options = parser.parse_args()
    for deals, error, weights in train(options.deals, options.seed):
        np.save(options.output, weights.astype(np.float16))
        print(
            f"{deals:>10,} deals  {time.process_time():6.0f} s of CPU  critic's squared error {error:.3f}", flush=True
        )


if __name__ == "__main__":
    main()
