"""The end of a deal of due, which can be played exactly: once the stock is gone, each player knows the other's hand."""

from __future__ import annotations

import numpy as np

from bot.computer.kernels.solver import shared_solver
from bot.computer.kernels.state import CAPPOTTO, STRAMAZZO, apply
from bot.computer.states import Array
from bot.engine.cards import POINTS_IN_A_DEAL, THIRDS_IN_A_POINT


def exactly_best(world: Array, options: Array) -> Array:
    """Which options are sure to call out first, or else of the most points. `world` is an array of one open state."""
    solver, state, seat = shared_solver(), world[0], int(world[0]["turn"])
    afters = world.repeat(len(options))
    for after, option in zip(afters, options.tolist(), strict=True):
        apply(after, option)
    if state["has_call_out"]:
        ours, theirs = (int(state["call_at"][each]) for each in (seat, 1 - seat))
        if any(wins := [solver.reaches(after, seat, ours, theirs) for after in afters]):
            return np.flatnonzero(wins)
    best = solver.points(state, seat)
    return np.flatnonzero([solver.reaches(after, seat, THIRDS_IN_A_POINT * best) for after in afters])


def scored_exactly(states: Array) -> Array:
    """Write into open states the score that perfect play would end with, and return them."""
    flat, guess = states.reshape(-1), POINTS_IN_A_DEAL // 2
    positions = np.column_stack([flat["hands"], flat["turn"], flat["taken"]])
    _, firsts, copies = np.unique(positions, axis=0, return_index=True, return_inverse=True)
    solved = np.array([guess := shared_solver().points(flat[index], 0, guess) for index in firsts])
    points = solved[copies].reshape(states.shape)
    for seat, taken in enumerate((points, POINTS_IN_A_DEAL - points)):
        states["points"][..., seat], states["returns"][..., seat] = taken, 2 * taken - POINTS_IN_A_DEAL
        states["taken"][..., seat] = THIRDS_IN_A_POINT * taken
        # The solver counts points and not tricks, so a loser who has no trick yet is taken to get none.
        sweep = np.where(states["won"][..., 1 - seat], STRAMAZZO, CAPPOTTO)
        states["sweep"] += (taken == POINTS_IN_A_DEAL) * sweep
    return states
