"""Play worlds to the end, with the policy in every seat and each seat seeing only its own hand."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import size
from bot.computer.kernels.features import Thought
from bot.computer.kernels.network import consider, draw, to_chances
from bot.computer.kernels.position import Position, courteous_cards, legal_cards, list_options, take
from bot.computer.kernels.rows import Matrix

# An outcome is side 0's points, from 0 to 11, or one of these plus the side that achieved it.
STRAMAZZO, CAPPOTTO, CAPPOTTONE, CALLED_OUT = 12, 14, 16, 18
OUTCOMES = 20
NO_OPTION = -1
TEMPERATURE = 0.5


@kernel
def instincts(position: Position, weights: Matrix, thought: Thought) -> tuple[Any, Any]:
    """Every different option of the seat on turn, and the policy's chance of each: 0 if it snubs partner's Busso."""
    options, chances = np.empty(24, np.int64), np.zeros(24)
    consider(position, weights, thought)
    to_chances(thought, 1.0)
    count = thought.count
    for index in range(count):
        options[index], chances[index] = thought.options[index], thought.scores[index]
    for index in range(list_options(position, legal_cards(position) & ~courteous_cards(position), thought.options)):
        options[count] = thought.options[index]
        count += 1
    return options[:count], chances[:count]


@kernel
def play_out(worlds: Any, options: Any, call_at: Any, weights: Matrix, thought: Thought, luck: Any) -> Any:
    """The outcome of each option in each world. A side on lead calls out once it has taken `call_at[side]` thirds.

    A world's options share its row of `luck`, so that they differ by the option and not by chance.
    """
    outcomes, spare = np.empty((len(worlds), len(options)), np.int64), np.empty(1, worlds.dtype)
    for row in range(len(worlds)):
        for column in range(len(options)):
            spare[0] = worlds[row]
            position = spare[0]
            if options[column] != NO_OPTION:
                take(position, options[column])
            while position.tricks < 10 and (
                position.place or position.taken[position.turn & 1] < call_at[position.turn & 1]
            ):
                consider(position, weights, thought)
                chosen = 0
                if thought.count > 1:
                    to_chances(thought, TEMPERATURE)
                    chosen = draw(thought, luck[row, 4 * position.tricks + position.turn])
                take(position, thought.options[chosen])
            outcomes[row, column] = _outcome(position)
    return outcomes


@inner
def _outcome(position: Position) -> int:
    side: int = position.turn & 1
    if position.tricks < 10:
        return CALLED_OUT + side
    if position.taken[side] < 33:
        return int(position.taken[0] // 3)
    if position.winners & 0b1010 >> side:
        return STRAMAZZO + side
    return (CAPPOTTONE if size(position.winners) == 1 else CAPPOTTO) + side
