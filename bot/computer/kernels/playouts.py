"""Play worlds to the end, with each seat in its style and seeing only what it could."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.conventions import courteous_moves, list_options, sensible_moves, spoken
from bot.computer.kernels.features import MOST_OPTIONS, Workspace
from bot.computer.kernels.network import Networks, consider, consider_as_strangers, draw, score_as, to_chances
from bot.computer.kernels.rows import Matrix
from bot.computer.kernels.state import OVER, State, apply
from bot.computer.kernels.styles import CLUB, FIRST_STRANGER, PLAYOUT_TEMPERATURES, SPEECH

NO_MOVE = -1
TURNS = 40  # numbers of luck for one playout


@kernel
def instincts(state: State, weights: Matrix, work: Workspace) -> tuple[Any, Any]:
    """Every different option of the seat on turn, and the policy's chance of each: 0 if it snubs partner's Busso."""
    options, chances = np.empty(2 * MOST_OPTIONS, np.int64), np.zeros(2 * MOST_OPTIONS)
    consider(state, weights, work)
    to_chances(work, 1.0)
    count = work.count
    for index in range(count):
        options[index], chances[index] = work.options[index], work.scores[index]
    snubs = sensible_moves(state) & ~courteous_moves(state)
    for index in range(list_options(state, CLUB, snubs, work.options)):
        options[count] = work.options[index]
        count += 1
    return options[:count], chances[:count]


@kernel
def play_out(
    worlds: Any, moves: Any, networks: Networks, work: Workspace, luck: Any, last_trick: int, ends: Any
) -> None:
    """Fill `ends[world, move]` with the state that each move leads to in each world, when the deal or trick ends.

    A world's moves share its row of `luck`, so that they differ by the move and not by chance.
    """
    for row in range(len(worlds)):
        for column in range(len(moves)):
            ends[row, column] = worlds[row]
            state = ends[row, column]
            if moves[column] != NO_MOVE:
                _advance(state, moves[column])
            while state.phase != OVER and state.tricks < last_trick:
                _advance(state, _foretell(state, networks, work, luck[row, state.tricks * state.seats + state.turn]))


@inner
def _advance(state: State, move: int) -> None:
    """Make a move, but let each seat draw the same cards whoever wins the tricks.

    The stock is in random order, so this is as fair as the rule, and two moves no longer differ by luck in the draw.
    """
    in_stock = state.stock_size
    apply(state, move)
    if state.stock_size < in_stock and state.turn:
        pair = 1 << int(state.stock[in_stock - 1]) | 1 << int(state.stock[in_stock - 2])
        for seat in range(state.seats):
            state.hands[seat] ^= pair
            state.shown[seat] ^= pair


@inner
def _foretell(state: State, networks: Networks, work: Workspace, luck: float) -> int:
    style, chosen = state.styles[state.turn], 0
    if style < FIRST_STRANGER:
        consider(state, networks[0], work)
    else:
        consider_as_strangers(state, networks[1], work)
        score_as(style, networks, work)
    if work.count > 1:
        to_chances(work, PLAYOUT_TEMPERATURES[style])
        chosen = draw(work, luck)
    move: int = work.options[chosen]
    return move if style < FIRST_STRANGER else spoken(state, SPEECH[style], move)
