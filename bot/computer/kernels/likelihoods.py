"""How well each style explains what a seat has said and played, in a deal whose cards are all given."""

from __future__ import annotations

from typing import Any

from bot.computer.jit import inner
from bot.computer.kernels.bits import lowest, size
from bot.computer.kernels.conventions import MAY, MUST, is_heard, kept_with, knocking, plainest, remark
from bot.computer.kernels.features import Workspace
from bot.computer.kernels.network import Networks, consider, consider_as_strangers, score_as, to_chances
from bot.computer.kernels.state import BUSSO, SIGNAL, SILENT, State, legal_moves
from bot.computer.kernels.styles import (
    CLUB,
    FIRST_STRANGER,
    PLAIN,
    SLIPS,
    SPEECH,
    STYLES,
    TEMPERATURES,
    WHIMS,
)

NOBODYS_VIEW = -1


@inner
def fit_signal(world: State, move: int, fits: Any) -> None:
    """Weigh each style by its chance of giving the signal, or the silence, that went with this move."""
    card, signal = move % SIGNAL, move // SIGNAL
    for style in range(STYLES if is_heard(world) else 0):
        if fits[style]:
            knock = knocking(world, SPEECH[style], card)
            chance = 1.0 if knock == MUST else 0.5 if knock == MAY else 0.0
            chance = chance if signal == BUSSO else (1 - chance) * (signal == remark(world, SPEECH[style], card))
            fits[style] *= (1 - SLIPS[style]) * chance + SLIPS[style] * (0.7 if signal == SILENT else 0.15)


@inner
def fit_move(world: State, moves: int, networks: Networks, work: Workspace, fits: Any, ruled_out: float) -> None:
    """Weigh each style by its chance of making one of `moves`.

    A style whose fit is below `ruled_out` times the best is not followed any further.
    """
    choices, best, considered = size(legal_moves(world)), 0.0, NOBODYS_VIEW
    for style in range(STYLES):
        best = max(best, fits[style])
    for style in range(STYLES if choices > 1 else 0):
        if fits[style] <= ruled_out * best:
            fits[style] = 0.0
            continue
        # Styles that see alike share one pass through a network.
        sight = min(style, FIRST_STRANGER) if style >= PLAIN else CLUB
        if sight != considered:
            considered = world.styles[world.turn] = sight
            if sight == FIRST_STRANGER:
                consider_as_strangers(world, networks[1], work)
            else:
                consider(world, networks[0], work)
            _match_options(world, work, moves)
        score_as(style, networks, work)
        to_chances(work, TEMPERATURES[style])
        chance = 0.0
        for index in range(work.count):
            chance += work.scores[index] * work.matches[index]
        fits[style] *= (1 - WHIMS[style]) * chance + WHIMS[style] * size(moves) / choices


@inner
def _match_options(world: State, work: Workspace, moves: int) -> None:
    """The share of each option that these moves are. It is shared evenly among the cards that would do the same."""
    for index in range(work.count):
        work.matches[index] = 0.0
    while moves:
        move = lowest(moves)
        moves &= moves - 1
        plain, twins = plainest(world, move), 1
        others = kept_with(world, move) << (move & 48)
        while others:
            twins += plainest(world, lowest(others)) == plain
            others &= others - 1
        for index in range(work.count):
            option = work.options[index] % SIGNAL
            if option >> 4 == move >> 4 and plainest(world, option) == plain:
                work.matches[index] += 1 / twins
