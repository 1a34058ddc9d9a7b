"""The policy: a small network that scores each option. Each game has its own weights, which all suits share.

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
from bot.computer.kernels import features
from bot.computer.kernels.bits import lowest
from bot.computer.kernels.conventions import courteous_moves, list_options, sensible_moves
from bot.computer.kernels.features import FIRST_OPTION, TABLE, Workspace, describe
from bot.computer.kernels.layout import Layout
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
from bot.computer.kernels.state import PASS, State
from bot.computer.kernels.styles import FIRST_STRANGER, PLAIN, STRANGERS

LAYOUT = Layout(features.LAYOUT)
# Each layer is a row for each input, and then a row of biases.
TO_WHOLE = LAYOUT.block("to whole", WIDTH + 1)
FROM_SUIT = LAYOUT.block("from suit", WIDTH + 1)
FROM_WHOLE = LAYOUT.block("from whole", WIDTH + 1)
TO_VERDICT = LAYOUT.block("to verdict", WIDTH + 1)
OUTPUT = LAYOUT.block("output", 1)
STRANGERS_OUTPUTS = LAYOUT.block("strangers' outputs", len(STRANGERS))  # in their network, in place of OUTPUT
ROWS = LAYOUT.rows

Networks = tuple[Matrix, Matrix]  # the policy and the strangers

# Rows of a workspace's layers. The suits come first, and each option has two rows at the end.
POOL, WHOLE, OPTION_LAYERS = 4, 5, 6


def weights_file(game: str, seats: int) -> Path:
    """Where tools/training keeps the weights for a game."""
    return Path(__file__).parents[1] / "weights" / f"{game}-{seats}.npz"


def strangers_file(game: str, seats: int) -> Path:
    """Where it keeps the network of strangers, for a game that has one."""
    return weights_file(game, seats).with_suffix(".strangers.npz")


@cache
def has_strangers(game: str, seats: int) -> bool:
    return strangers_file(game, seats).exists()


@cache
def trained_networks(game: str, seats: int) -> Networks:
    """In a game without strangers no seat is ever taken for one, and the policy fills their place."""
    policy = _read(weights_file(game, seats))
    return policy, _read(strangers_file(game, seats)) if has_strangers(game, seats) else policy


def _read(path: Path) -> Matrix:
    weights = new_matrix(ROWS)
    with np.load(path) as stored:
        LAYOUT.fill(weights, stored)
    return weights


@inner
def suit_layer(option: int) -> int:
    """The layer that an option belongs to. A bid has no suit, and reads the sum of them all."""
    return POOL if option & 15 >= PASS else option >> 4 & 3


@inner
def consider(state: State, weights: Matrix, work: Workspace) -> None:
    """List the courteous options of the seat on turn, and score them if there is a choice."""
    work.count = list_options(state, state.styles[state.turn], courteous_moves(state), work.options)
    _score_options(state, weights, work)


@inner
def consider_as_strangers(state: State, weights: Matrix, work: Workspace) -> None:
    """List the options of a player who thinks only of the card, ready for `score_as`."""
    work.count = list_options(state, PLAIN, sensible_moves(state), work.options)
    _score_options(state, weights, work)


@inner
def _score_options(state: State, weights: Matrix, work: Workspace) -> None:
    work.scores[0] = 0.0
    if work.count > 1:
        describe(state, work)
        evaluate(weights, work)


@inner
def score_as(style: int, networks: Networks, work: Workspace) -> None:
    """Score the options that have just been considered again, by the output that this style goes by."""
    is_stranger = style >= FIRST_STRANGER
    output = load(networks[is_stranger * 1], STRANGERS_OUTPUTS + style - FIRST_STRANGER if is_stranger else OUTPUT)
    for index in range(work.count if work.count > 1 else 0):
        work.scores[index] = dot(load(work.layers, OPTION_LAYERS + 2 * index + 1), output)


@inner
def evaluate(weights: Matrix, work: Workspace) -> None:
    layers = work.layers
    table, pool = _sum_of_facts(weights, work, TABLE), zeros()
    for suit in range(4):
        row = add(table, _sum_of_facts(weights, work, suit))
        store(layers, suit, gate(row, row))
        pool = add(pool, gate(row, row))
    store(layers, POOL, pool)
    row = _through(weights, TO_WHOLE, work, POOL)
    store(layers, WHOLE, gate(row, row))
    from_whole = _through(weights, FROM_WHOLE, work, WHOLE)
    suit, context = -1, zeros()
    for index in range(work.count):
        if suit_layer(work.options[index]) != suit:
            suit = suit_layer(work.options[index])
            context = add(from_whole, _through(weights, FROM_SUIT, work, suit))
        layer = OPTION_LAYERS + 2 * index
        row = add(context, _sum_of_facts(weights, work, FIRST_OPTION + index))
        store(layers, layer, gate(row, row))
        row = _through(weights, TO_VERDICT, work, layer)
        store(layers, layer + 1, gate(row, row))
        work.scores[index] = dot(gate(row, row), load(weights, OUTPUT))


@inner
def _sum_of_facts(weights: Matrix, work: Workspace, where: int) -> Row:
    total = zeros()
    for index in range(work.fact_count[where]):
        total = add(total, load(weights, work.facts[where, index]))
    return total


@inner
def _through(weights: Matrix, first_row: int, work: Workspace, layer: int) -> Row:
    """Multiply a layer by a block of weights, skipping the inputs that are zero, as most are."""
    total, active = load(weights, first_row + WIDTH), positives(load(work.layers, layer))
    while active:
        unit = lowest(active)
        active &= active - 1
        total = add(total, scale(load(weights, first_row + unit), work.layers[layer, unit]))
    return total


@inner
def favourite(work: Workspace) -> int:
    """The index of the option with the best score."""
    best = 0
    for index in range(1, work.count):
        if work.scores[index] > work.scores[best]:
            best = index
    return best


@inner
def to_chances(work: Workspace, temperature: float) -> None:
    """Turn the scores into the chance that each option is played."""
    top, total = work.scores[favourite(work)], 0.0
    for index in range(work.count):
        work.scores[index] = exp((work.scores[index] - top) / temperature)
        total += work.scores[index]
    for index in range(work.count):
        work.scores[index] /= total


@inner
def draw(work: Workspace, luck: float) -> int:
    """The index of an option, picked by its chance with a number from 0 to 1."""
    for index in range(work.count - 1):
        luck -= work.scores[index]
        if luck < 0:
            return index
    return int(work.count - 1)
