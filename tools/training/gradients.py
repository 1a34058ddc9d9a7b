"""Back-propagation through the network, and the Adam update."""

from __future__ import annotations

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import lowest
from bot.computer.kernels.features import FIRST_OPTION, MOST_OPTIONS, TABLE, Workspace
from bot.computer.kernels.network import (
    FROM_SUIT,
    FROM_WHOLE,
    OPTION_LAYERS,
    POOL,
    TO_VERDICT,
    TO_WHOLE,
    WHOLE,
    suit_layer,
)
from bot.computer.kernels.rows import WIDTH, Matrix, Row, add, dot, gate, load, positives, scale, store, zeros

# Rows of the scratch matrix. The slopes at the suits and their pool come first, and those at the options last.
SPARE, SLOPES = POOL + 1, POOL + 2
SCRATCH_ROWS = SLOPES + MOST_OPTIONS


@inner
def pull(
    weights: Matrix, gradient: Matrix, work: Workspace, index: int, output: int, slope: float, scratch: Matrix
) -> None:
    """Ask for more of one output for one option. `propagate` takes it the rest of the way."""
    _add_to(gradient, output, scale(load(work.layers, OPTION_LAYERS + 2 * index + 1), slope))
    _add_to(scratch, SLOPES + index, scale(load(weights, output), slope))


@inner
def propagate(weights: Matrix, gradient: Matrix, work: Workspace, pulled: int, scratch: Matrix) -> None:
    """Add to `gradient` for the options that have been pulled, which have a bit each."""
    layers, suits, to_whole = work.layers, 0, zeros()
    for suit in range(POOL + 1):
        store(scratch, suit, zeros())
    while pulled:
        index = lowest(pulled)
        pulled &= pulled - 1
        layer, suit = OPTION_LAYERS + 2 * index, suit_layer(work.options[index])
        row = gate(load(scratch, SLOPES + index), load(layers, layer + 1))
        store(scratch, SLOPES + index, zeros())
        row = _back(weights, gradient, TO_VERDICT, work, layer, row, scratch)
        _add_to_facts(gradient, work, FIRST_OPTION + index, row)
        _add_to(scratch, suit, row)
        to_whole = add(to_whole, row)
        suits |= 1 << suit
    if not suits:
        return
    row = _back(weights, gradient, FROM_WHOLE, work, WHOLE, to_whole, scratch)
    to_pool, to_table = _back(weights, gradient, TO_WHOLE, work, POOL, row, scratch), zeros()
    if suits >> POOL:
        to_pool = add(to_pool, _back(weights, gradient, FROM_SUIT, work, POOL, load(scratch, POOL), scratch))
    for suit in range(4):
        row = gate(to_pool, load(layers, suit))
        if suits >> suit & 1:
            row = add(row, _back(weights, gradient, FROM_SUIT, work, suit, load(scratch, suit), scratch))
        _add_to_facts(gradient, work, suit, row)
        to_table = add(to_table, row)
    _add_to_facts(gradient, work, TABLE, to_table)


@inner
def _add_to(matrix: Matrix, index: int, row: Row) -> None:
    store(matrix, index, add(load(matrix, index), row))


@inner
def _add_to_facts(gradient: Matrix, work: Workspace, where: int, row: Row) -> None:
    for index in range(work.fact_count[where]):
        _add_to(gradient, work.facts[where, index], row)


@inner
def _back(weights: Matrix, gradient: Matrix, first: int, work: Workspace, layer: int, row: Row, scratch: Matrix) -> Row:
    """Take the slopes in `row` back through one block of weights, to the layer that feeds it."""
    _add_to(gradient, first + WIDTH, row)
    store(scratch, SPARE, zeros())
    active = positives(load(work.layers, layer))
    while active:
        unit = lowest(active)
        active &= active - 1
        _add_to(gradient, first + unit, scale(row, work.layers[layer, unit]))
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
