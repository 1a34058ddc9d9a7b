"""Back-propagation through the network, and the Adam update."""

from __future__ import annotations

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import lowest
from bot.computer.kernels.features import FIRST_OPTION, TABLE, Thought
from bot.computer.kernels.network import FROM_SUIT, FROM_WHOLE, OPTION_LAYERS, OUTPUT, POOL, TO_VERDICT, TO_WHOLE, WHOLE
from bot.computer.kernels.rows import WIDTH, Matrix, Row, add, dot, gate, load, positives, scale, store, zeros

SPARE = 4  # the row of the scratch matrix after those of the suits


@inner
def propagate(weights: Matrix, gradient: Matrix, thought: Thought, scratch: Matrix) -> None:
    """Add to `gradient`, given a thought whose scores have been replaced by the slope at each."""
    layers, suits, to_whole = thought.layers, 0, zeros()
    for suit in range(4):
        store(scratch, suit, zeros())
    for index in range(thought.count):
        slope, layer, suit = thought.scores[index], OPTION_LAYERS + 2 * index, thought.options[index] >> 4 & 3
        if slope:
            _add_to(gradient, OUTPUT, scale(load(layers, layer + 1), slope))
            row = gate(scale(load(weights, OUTPUT), slope), load(layers, layer + 1))
            row = _back(weights, gradient, TO_VERDICT, thought, layer, row, scratch)
            _add_to_facts(gradient, thought, FIRST_OPTION + index, row)
            _add_to(scratch, suit, row)
            to_whole = add(to_whole, row)
            suits |= 1 << suit
    if not suits:
        return
    row = _back(weights, gradient, FROM_WHOLE, thought, WHOLE, to_whole, scratch)
    to_pool, to_table = _back(weights, gradient, TO_WHOLE, thought, POOL, row, scratch), zeros()
    for suit in range(4):
        row = gate(to_pool, load(layers, suit))
        if suits >> suit & 1:
            row = add(row, _back(weights, gradient, FROM_SUIT, thought, suit, load(scratch, suit), scratch))
        _add_to_facts(gradient, thought, suit, row)
        to_table = add(to_table, row)
    _add_to_facts(gradient, thought, TABLE, to_table)


@inner
def _add_to(matrix: Matrix, index: int, row: Row) -> None:
    store(matrix, index, add(load(matrix, index), row))


@inner
def _add_to_facts(gradient: Matrix, thought: Thought, where: int, row: Row) -> None:
    for index in range(thought.fact_count[where]):
        _add_to(gradient, thought.facts[where, index], row)


@inner
def _back(
    weights: Matrix, gradient: Matrix, first: int, thought: Thought, layer: int, row: Row, scratch: Matrix
) -> Row:
    """Take the slopes in `row` back through one block of weights, to the layer that feeds it."""
    _add_to(gradient, first + WIDTH, row)
    store(scratch, SPARE, zeros())
    active = positives(load(thought.layers, layer))
    while active:
        unit = lowest(active)
        active &= active - 1
        _add_to(gradient, first + unit, scale(row, thought.layers[layer, unit]))
        scratch[SPARE, unit] = dot(load(weights, first + unit), row)
    return load(scratch, SPARE)


@kernel
def climb(weights: Matrix, gradient: Matrix, mean: Matrix, square: Matrix, rate: float, step: int) -> None:
    """Take one Adam step up the gradient, and clear it."""
    single = np.float32
    pace, keep = single(rate * np.sqrt(1 - 0.998**step) / (1 - 0.9**step)), single(1 - 0.01 * rate)
    for row in range(len(weights)):
        for unit in range(WIDTH):
            slope = gradient[row, unit] + single(1e-12)  # keeps unused rows out of the slow subnormal range
            mean[row, unit] += single(0.1) * (slope - mean[row, unit])
            square[row, unit] += single(0.002) * (slope * slope - square[row, unit])
            change = pace * mean[row, unit] / (np.sqrt(square[row, unit]) + single(0.02))
            weights[row, unit] = keep * weights[row, unit] + change
            gradient[row, unit] = 0
