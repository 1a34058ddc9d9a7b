"""Play deals with one policy in all four seats, and work out how it and the critic should change."""

from __future__ import annotations

from math import log
from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.features import Thought
from bot.computer.kernels.network import consider, draw, to_chances
from bot.computer.kernels.position import Position, declare, take
from bot.computer.kernels.rows import Matrix
from tools.training.critic import appraise
from tools.training.gradients import propagate

# A mixed table, so that the policy cannot count on everyone playing and listening as it does.
SILENT_TABLES, UNDECLARED_TABLES = 0.12, 0.2
SILENT_SEATS, HEEDLESS_SEATS, CARELESS_SEATS = 0.12, 0.1, 0.12
CARELESS_TEMPERATURE = 4.0

TRACE = 0.75  # how much of a surprise is passed back to the choice before
CORRECTION = 0.4  # how much of it reaches the policy directly, and not through the critic

TURN = np.dtype(
    [("side", np.int64), ("chosen", np.int64), ("banked", np.float64), ("is_careless", np.bool_)], align=True
)


@kernel
def deal(position: Position, rng: Any) -> None:
    """Deal into a blank position, and give each seat its habits."""
    for place, card in enumerate(rng.permutation(40)):
        position.hands[place & 3] |= 1 << card // 10 * 16 + card % 10
    position.owed = -1
    has_signals, has_declarations = rng.random() > SILENT_TABLES, rng.random() > UNDECLARED_TABLES
    for seat in range(4):
        position.attends[seat] = rng.random() > HEEDLESS_SEATS
        position.speaks[seat] = has_signals and position.attends[seat] and rng.random() > SILENT_SEATS
        if has_declarations:
            declare(position, seat, position.hands[seat])


@kernel
def practise(
    positions: Any, policy: Any, critic: Any, thoughts: Any, scratch: Matrix, rng: Any, entropy: float
) -> float:
    """Play out blank positions. `policy` and `critic` are (weights, gradient). Returns the critic's squared error."""
    turns = np.zeros(40, TURN)
    error = 0.0
    for position in positions:
        deal(position, rng)
        count = _play_out(position, policy[0], critic[0], thoughts, turns, rng)
        outcome = position.taken[0] // 3 - 5.5
        for index in range(count - 1, -1, -1):
            turn, chances, values = turns[index], thoughts[2 * index], thoughts[2 * index + 1]
            sign = 1 - 2 * turn.side
            surprise = sign * (outcome - turn.banked) - values.scores[turn.chosen]
            error += surprise**2 / count
            outcome = turn.banked + sign * (_average(chances, values) + TRACE * surprise)
            if not turn.is_careless:
                _policy_slopes(chances, values, turn.chosen, CORRECTION * surprise, entropy)
                propagate(policy[0], policy[1], chances, scratch)
            values.scores[:] = 0.0
            values.scores[turn.chosen] = surprise
            propagate(critic[0], critic[1], values, scratch)
    return error / len(positions)


@kernel
def _play_out(position: Position, policy: Matrix, critic: Matrix, thoughts: Any, turns: Any, rng: Any) -> int:
    """Keep both networks' thoughts at each real choice, and count those choices."""
    careless = rng.random(4) < CARELESS_SEATS
    count = 0
    while position.tricks < 10:
        thought, turn = thoughts[2 * count], turns[count]
        consider(position, policy, thought)
        turn.chosen = 0
        if thought.count > 1:
            appraise(position, critic, thought, thoughts[2 * count + 1])
            turn.side, turn.is_careless = position.turn & 1, careless[position.turn]
            to_chances(thought, CARELESS_TEMPERATURE if turn.is_careless else 1.0)
            turn.chosen, turn.banked = draw(thought, rng.random()), (position.taken[0] - position.taken[1]) / 6
            count += 1
        take(position, thought.options[turn.chosen])
    return count


@inner
def _average(chances: Thought, values: Thought) -> float:
    total = 0.0
    for index in range(chances.count):
        total += chances.scores[index] * values.scores[index]
    return total


@inner
def _policy_slopes(chances: Thought, values: Thought, chosen: int, surprise: float, entropy: float) -> None:
    """The policy gradient over every option by the critic's values, corrected by how the chosen one really went."""
    for index in range(chances.count):
        values.scores[index] -= entropy * log(chances.scores[index] + 1e-12)
    average = _average(chances, values)
    for index in range(chances.count):
        chance = chances.scores[index]
        chances.scores[index] = chance * (values.scores[index] - average) + surprise * ((index == chosen) - chance)
        # The gradient vanishes for an option that is never played, so a slight pull keeps every one within reach.
        chances.scores[index] += 0.1 * entropy * (1 / chances.count - chance)
