"""Teach a network to foretell players by rules of thumb: `uv run python -m tools.training.strangers`."""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Iterator
from math import log
from typing import Any

import numpy as np

from bot.computer import rules_of_thumb
from bot.computer.jit import kernel
from bot.computer.kernels import network
from bot.computer.kernels.bits import encode
from bot.computer.kernels.conventions import plainest
from bot.computer.kernels.features import WORKSPACE, Workspace
from bot.computer.kernels.network import STRANGERS_OUTPUTS, consider_as_strangers, score_as, to_chances
from bot.computer.kernels.rows import Matrix, aligned, new_matrix
from bot.computer.kernels.state import STATE, apply
from bot.computer.kernels.styles import FIRST_STRANGER, STRANGERS
from bot.computer.states import Array, actual, encode_move
from bot.engine import PACK, Game, Play, Rules
from tools.training import habits
from tools.training.gradients import SCRATCH_ROWS, climb, propagate, pull
from tools.training.learner import Learner

GAME, SEATS, HAND = "tressette", 4, 10
BATCH, RATE = 256, 3e-3
HELD_BACK = 0.03  # the share of the positions on which the network is only measured
TALKERS = 0.3  # the share of seats that medium itself takes, so that signals are heard

LESSON = np.dtype(
    [("state", STATE), ("count", np.int64), ("cards", np.int64, HAND), ("chances", np.float32, (len(STRANGERS), HAND))],
    align=True,
)


def lessons(deals: int, rng: np.random.Generator) -> Iterator[Array]:
    """Positions from tables of mixed strangers, each with what every stranger would play there."""
    luck = random.Random(int(rng.integers(2**32)))
    for _ in range(deals):
        game = Game.new(GAME, SEATS, rules=Rules(deals=1)).deal(tuple(luck.sample(PACK, len(PACK))))
        players = ["medium" if luck.random() < TALKERS else luck.choice(STRANGERS) for _ in range(SEATS)]
        state = actual(game)[0]
        while game.turn is not None:
            view, player = game.view(game.turn), players[game.turn]
            cards = list(view.trick.playable(view.hand))
            card = cards[0]
            if len(cards) > 1:
                chances, lesson = habits.chances(view, cards, rng), np.zeros(1, LESSON)
                lesson["state"], lesson["count"] = state, len(cards)
                lesson["cards"][0, : len(cards)] = [encode(each) for each in cards]
                lesson["chances"][0, :, : len(cards)] = [chances[name] for name in STRANGERS]
                yield lesson
                [card] = luck.choices(cards, chances[player])
            move = Play(card, rules_of_thumb.signal(view, card) if player == "medium" else None)
            game = game.apply(move)
            apply(state, encode_move(move))


@kernel
def study(batch: Any, weights: Matrix, gradient: Matrix, work: Workspace, scratch: Matrix) -> float:
    """Add to `gradient` for every stranger in each lesson. Returns the mean cross-entropy."""
    loss = 0.0
    for lesson in batch:
        consider_as_strangers(lesson.state, weights, work)
        for stranger in range(len(STRANGERS) if work.count > 1 else 0):
            score_as(FIRST_STRANGER + stranger, (weights, weights), work)
            to_chances(work, 1.0)
            for index in range(work.count):
                wanted = 0.0
                for each in range(lesson.count):
                    if plainest(lesson.state, lesson.cards[each]) == work.options[index]:
                        wanted += lesson.chances[stranger, each]
                loss -= wanted * log(work.scores[index] + 1e-12)
                output = STRANGERS_OUTPUTS + stranger
                pull(weights, gradient, work, index, output, wanted - work.scores[index], scratch)
        propagate(weights, gradient, work, (1 << work.count) - 1 if work.count > 1 else 0, scratch)
    return loss / len(batch) / len(STRANGERS)


def teach(learner: Learner, all_lessons: Array, passes: int, rng: np.random.Generator) -> Iterator[float]:
    """After each pass, yield the cross-entropy on the lessons that are held back."""
    work, scratch = aligned(1, WORKSPACE)[0], new_matrix(SCRATCH_ROWS)
    held_back, taught = np.split(all_lessons, [int(HELD_BACK * len(all_lessons))])
    batches, step = len(taught) // BATCH, 0
    for _ in range(passes):
        for rows in np.array_split(rng.permutation(len(taught)), batches):
            study(taught[rows], learner.weights, learner.gradient, work, scratch)
            step += 1
            climb(*learner, RATE * (1 - step / (passes * batches + 1)), step)
        yield study(held_back, learner.weights, new_matrix(network.ROWS), work, scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--passes", type=int, default=5)
    options = parser.parse_args()
    positions = np.fromiter((each[0] for each in lessons(options.deals, np.random.default_rng(1))), LESSON)
    rng = np.random.default_rng(2)
    learner = Learner.new(network.ROWS, rng)
    learner.start_from(network.LAYOUT, network.weights_file(GAME, SEATS))
    for loss in teach(learner, positions, options.passes, rng):
        print(
            f"{len(positions):,} positions  {time.process_time():5.0f} s of CPU  cross-entropy {loss:.4f}", flush=True
        )
    np.savez_compressed(network.strangers_file(GAME, SEATS), **network.LAYOUT.split(learner.learnt()))


if __name__ == "__main__":
    main()
