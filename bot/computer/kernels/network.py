"""The policy: a small network that scores each option. All suits share the same weights.

suit    = relu(the suit's facts + the table's facts)
whole   = relu(sum of the suits @ TO_WHOLE)
option  = relu(its suit @ FROM_SUIT + whole @ FROM_WHOLE + the option's facts)
score   = relu(option @ TO_VERDICT) @ OUTPUT
"""

from __future__ import annotations

from functools import cache
from math import exp
from pathlib import Path

import numpy as np

from bot.computer.jit import inner
from bot.computer.kernels.bits import lowest
from bot.computer.kernels.features import FACT_ROWS, FIRST_OPTION, TABLE, Layout, Thought, describe
from bot.computer.kernels.position import Position, courteous_cards, list_options
from bot.computer.kernels.rows import (
    WIDTH,
    Matrix,
    Row,
    add,
    dot,
    gate,
    load,
    new_matrix,
    positives,
    scale,
    store,
    zeros,
)

_layout = Layout(FACT_ROWS)
# Each layer is a row for each input, and then a row of biases.
TO_WHOLE = _layout.block(WIDTH + 1)
FROM_SUIT = _layout.block(WIDTH + 1)
FROM_WHOLE = _layout.block(WIDTH + 1)
TO_VERDICT = _layout.block(WIDTH + 1)
OUTPUT = _layout.block(1)
ROWS = _layout.rows

# Rows of a thought's layers. The suits come first, and each option has two rows at the end.
POOL, WHOLE, OPTION_LAYERS = 4, 5, 6

WEIGHTS = Path(__file__).with_name("policy.npy")  # made by training/policy.py


@cache
def trained_weights() -> Matrix:
    weights = new_matrix(ROWS)
    weights[:] = np.load(WEIGHTS)
    return weights


@inner
def consider(position: Position, weights: Matrix, thought: Thought) -> None:
    """List the courteous options of the seat on turn, and score them if there is a choice."""
    thought.count = list_options(position, courteous_cards(position), thought.options)
    thought.scores[0] = 0.0
    if thought.count > 1:
        describe(position, thought)
        evaluate(weights, thought)


@inner
def evaluate(weights: Matrix, thought: Thought) -> None:
    layers = thought.layers
    table, pool = _sum_of_facts(weights, thought, TABLE), zeros()
    for suit in range(4):
        row = add(table, _sum_of_facts(weights, thought, suit))
        store(layers, suit, gate(row, row))
        pool = add(pool, gate(row, row))
    store(layers, POOL, pool)
    row = _through(weights, TO_WHOLE, thought, POOL)
    store(layers, WHOLE, gate(row, row))
    from_whole = _through(weights, FROM_WHOLE, thought, WHOLE)
    suit, context = -1, zeros()
    for index in range(thought.count):
        if thought.options[index] >> 4 & 3 != suit:
            suit = thought.options[index] >> 4 & 3
            context = add(from_whole, _through(weights, FROM_SUIT, thought, suit))
        layer = OPTION_LAYERS + 2 * index
        row = add(context, _sum_of_facts(weights, thought, FIRST_OPTION + index))
        store(layers, layer, gate(row, row))
        row = _through(weights, TO_VERDICT, thought, layer)
        store(layers, layer + 1, gate(row, row))
        thought.scores[index] = dot(gate(row, row), load(weights, OUTPUT))


@inner
def _sum_of_facts(weights: Matrix, thought: Thought, where: int) -> Row:
    total = zeros()
    for index in range(thought.fact_count[where]):
        total = add(total, load(weights, thought.facts[where, index]))
    return total


@inner
def _through(weights: Matrix, first_row: int, thought: Thought, layer: int) -> Row:
    """Multiply a layer by a block of weights, skipping the inputs that are zero, as most are."""
    total, active = load(weights, first_row + WIDTH), positives(load(thought.layers, layer))
    while active:
        unit = lowest(active)
        active &= active - 1
        total = add(total, scale(load(weights, first_row + unit), thought.layers[layer, unit]))
    return total


@inner
def favourite(thought: Thought) -> int:
    """The index of the option with the best score."""
    best = 0
    for index in range(1, thought.count):
        if thought.scores[index] > thought.scores[best]:
            best = index
    return best


@inner
def to_chances(thought: Thought, temperature: float) -> None:
    """Turn the scores into the chance that each option is played."""
    top, total = thought.scores[favourite(thought)], 0.0
    for index in range(thought.count):
        thought.scores[index] = exp((thought.scores[index] - top) / temperature)
        total += thought.scores[index]
    for index in range(thought.count):
        thought.scores[index] /= total


@inner
def draw(thought: Thought, luck: float) -> int:
    """The index of an option, picked by its chance with a number from 0 to 1."""
    for index in range(thought.count - 1):
        luck -= thought.scores[index]
        if luck < 0:
            return index
    return int(thought.count - 1)
