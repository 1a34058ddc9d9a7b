"""Play deals with one policy in every seat, and work out how it and the critic should change.

Values are in points: half of a seat's lead over the others, which in Tressette is what its side takes above 5.5.
"""

from __future__ import annotations

from math import log
from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import thirds, thirds_in
from bot.computer.kernels.features import Workspace
from bot.computer.kernels.network import OUTPUT, consider, draw, to_chances
from bot.computer.kernels.rows import Matrix
from bot.computer.kernels.state import (
    BID,
    MOST_SEATS,
    OVER,
    PENALTIES,
    PLAY,
    SIGNAL,
    STAKES,
    State,
    after,
    apply,
    declare,
    is_ours,
)
from bot.computer.kernels.styles import PLAIN
from tools.training.critic import OUTPUTS, appraise, taker, value
from tools.training.gradients import propagate, pull

MOST_CHOICES = 48  # in one deal
CARELESS_MOVES, CARELESS_TEMPERATURE = 0.05, 4.0
GREED = 0.12  # points that the plain style adds for each third in the trick in hand
BID_ENTROPY = 3.0  # times that of a card, so that every bid goes on being tried
PRIDE = 0.15  # the worth of a card point, where only the contract is paid for

TRACE = 0.75  # how much of a surprise is passed back to the choice before
CORRECTION = 0.4  # how much of it reaches the policy directly, and not through the critic
LEAST_SLOPE, LEAST_SURPRISE = 0.04, 0.2  # anything smaller is now and then rounded up to this, and otherwise skipped

CHOICE = np.dtype(
    [
        ("seat", np.int64),
        ("chosen", np.int64),
        ("is_careless", np.bool_),
        ("entropy", np.float64),
        ("banked", np.float64, MOST_SEATS),
    ],
    align=True,
)


@kernel
def practise(
    states: Any, declares: Any, luck: Any, policy: Any, critic: Any, works: Any, scratch: Matrix, entropy: float
) -> float:
    """Play out fresh deals. `policy` and `critic` are (weights, gradient). Returns the critic's squared error.

    `luck` has four numbers from 0 to 1 for each choice of each deal.
    """
    choices, outcomes, surprises = np.zeros(MOST_CHOICES, CHOICE), np.zeros(MOST_SEATS), np.zeros(MOST_SEATS)
    error = 0.0
    for number in range(len(states)):
        state = states[number]
        for seat in range(state.seats if declares[number] else 0):
            declare(state, seat)
        count = _play_out(state, policy[0], critic[0], works, choices, luck[number])
        for seat in range(state.seats):
            outcomes[seat] = state.returns[seat] / 2 + (_banked(state, seat) if state.scoring == STAKES else 0.0)
        for index in range(count - 1, -1, -1):
            choice, chances, values = choices[index], works[2 * index], works[2 * index + 1]
            _back_up(state, choice, critic[0], chances, values, outcomes, surprises)
            error += surprises[0] ** 2 / count
            if not choice.is_careless:
                _policy_slopes(chances, values, choice.chosen, CORRECTION * surprises[0], entropy * choice.entropy)
                _teach_policy(policy[0], policy[1], chances, scratch, luck[number, index, 2])
            _teach_critic(
                state, critic[0], critic[1], values, choice.chosen, surprises, scratch, luck[number, index, 3]
            )
    return error / len(states)


@inner
def _play_out(state: State, policy: Matrix, critic: Matrix, works: Any, choices: Any, luck: Any) -> int:
    """Keep both networks' workspaces at each real choice, and count those choices."""
    count = 0
    while state.phase != OVER:
        chances, values, choice = works[2 * count], works[2 * count + 1], choices[count]
        consider(state, policy, chances)
        choice.chosen = 0
        if chances.count > 1:
            appraise(state, critic, chances, values)
            for index in range(chances.count):
                values.scores[index] = value(critic, values, index, 0) + _temptation(state, chances.options[index])
            for seat in range(state.seats):
                choice.banked[seat] = _banked(state, seat)
            choice.seat, choice.is_careless = state.turn, luck[count, 0] < CARELESS_MOVES
            choice.entropy = BID_ENTROPY if state.phase == BID else 1.0
            to_chances(chances, CARELESS_TEMPERATURE if choice.is_careless else 1.0)
            choice.chosen = draw(chances, luck[count, 1])
            count += 1
        apply(state, chances.options[choice.chosen])
    return count


@inner
def _point(state: State) -> float:
    """What a card point is roughly worth to the side that takes it."""
    return -1.0 if state.scoring == PENALTIES else PRIDE if state.scoring == STAKES else 1.0


@inner
def _banked(state: State, seat: int) -> float:
    """The worth of the tricks so far, which the critic need not learn."""
    others = count = 0
    for other in range(state.seats):
        if not state.sides[seat] >> other & 1:
            others, count = others + state.taken[other], count + 1
    return float(_point(state) * (state.taken[seat] - others / count) / 6)


@inner
def _temptation(state: State, option: int) -> float:
    if state.styles[state.turn] != PLAIN or state.phase != PLAY:
        return 0.0
    stake = 1 + thirds(option) + (thirds_in(state.trick) if state.place else 0)
    return GREED * _point(state) * stake * (2 * is_ours(state, taker(state, option % SIGNAL)) - 1)


@inner
def _back_up(
    state: State, choice: Any, critic: Matrix, chances: Workspace, values: Workspace, outcomes: Any, surprises: Any
) -> None:
    """Compare each seat's outcome with what the critic expected of this choice, and move it back to before it."""
    for step in range(state.seats):
        seat, average = after(state, choice.seat, step), 0.0
        for index in range(chances.count):
            average += chances.scores[index] * value(critic, values, index, step)
        surprises[step] = outcomes[seat] - choice.banked[seat] - value(critic, values, choice.chosen, step)
        outcomes[seat] = choice.banked[seat] + average + TRACE * surprises[step]


@inner
def _policy_slopes(chances: Workspace, values: Workspace, chosen: int, surprise: float, entropy: float) -> None:
    """The policy gradient over every option by the critic's values, corrected by how the chosen one really went."""
    average = 0.0
    for index in range(chances.count):
        values.scores[index] -= entropy * log(chances.scores[index] + 1e-12)
        average += chances.scores[index] * values.scores[index]
    for index in range(chances.count):
        chance = chances.scores[index]
        chances.scores[index] = chance * (values.scores[index] - average) + surprise * ((index == chosen) - chance)
        # The gradient vanishes for an option that is never played, so a slight pull keeps every one within reach.
        chances.scores[index] += 0.1 * entropy * (1 / chances.count - chance)


@inner
def _boost(slope: float, least: float, luck: float) -> float:
    """A factor that is 1 on average, and mostly 0 for a slope too small to be worth the time."""
    return 1.0 if abs(slope) >= least else least / abs(slope) if luck * least < abs(slope) else 0.0


@inner
def _teach_policy(weights: Matrix, gradient: Matrix, work: Workspace, scratch: Matrix, luck: float) -> None:
    pulled = 0
    for index in range(work.count):
        slope = work.scores[index] * _boost(work.scores[index], LEAST_SLOPE, luck)
        if slope:
            pull(weights, gradient, work, index, OUTPUT, slope, scratch)
            pulled |= 1 << index
    propagate(weights, gradient, work, pulled, scratch)


@inner
def _teach_critic(
    state: State,
    weights: Matrix,
    gradient: Matrix,
    work: Workspace,
    chosen: int,
    surprises: Any,
    scratch: Matrix,
    luck: float,
) -> None:
    largest = 0.0
    for step in range(state.seats):
        largest = max(largest, abs(surprises[step]))
    boost = _boost(largest, LEAST_SURPRISE, luck)
    if boost:
        for step in range(state.seats):
            share = 1 / (state.seats - 1) if step else 1.0
            pull(weights, gradient, work, chosen, OUTPUTS + step, boost * share * surprises[step], scratch)
        propagate(weights, gradient, work, 1 << chosen, scratch)
