"""Play worlds to the end, with the policy in every seat and each seat seeing only what it could."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import kernel
from bot.computer.kernels.conventions import LOOSE, courteous_moves, list_options, sensible_moves
from bot.computer.kernels.features import MOST_OPTIONS, Workspace
from bot.computer.kernels.network import consider, draw, to_chances
from bot.computer.kernels.rows import Matrix
from bot.computer.kernels.state import OVER, State, apply

NO_MOVE = -1
TURNS = 40  # numbers of luck for one playout
OUR_TEMPERATURE, THEIR_TEMPERATURE = 0.5, 1.5  # how loosely those who play as we do, and the rest, follow the policy


@kernel
def instincts(state: State, weights: Matrix, work: Workspace) -> tuple[Any, Any]:
    """Every different option of the seat on turn, and the policy's chance of each: 0 if it snubs partner's Busso."""
    options, chances = np.empty(2 * MOST_OPTIONS, np.int64), np.zeros(2 * MOST_OPTIONS)
    consider(state, weights, work)
    to_chances(work, 1.0)
    count = work.count
    for index in range(count):
        options[index], chances[index] = work.options[index], work.scores[index]
    for index in range(list_options(state, sensible_moves(state) & ~courteous_moves(state), work.options)):
        options[count] = work.options[index]
        count += 1
    return options[:count], chances[:count]


@kernel
def play_out(worlds: Any, moves: Any, weights: Matrix, work: Workspace, luck: Any, ends: Any) -> None:
    """Fill `ends[world, move]` with the finished state after each move in each world.

    A world's moves share its row of `luck`, so that they differ by the move and not by chance.
    """
    for row in range(len(worlds)):
        for column in range(len(moves)):
            ends[row, column] = worlds[row]
            state = ends[row, column]
            if moves[column] != NO_MOVE:
                apply(state, moves[column])
            while state.phase != OVER:
                consider(state, weights, work)
                chosen = 0
                if work.count > 1:
                    to_chances(work, OUR_TEMPERATURE if state.styles[state.turn] < LOOSE else THEIR_TEMPERATURE)
                    chosen = draw(work, luck[row, state.tricks * state.seats + state.turn])
                apply(state, work.options[chosen])
