"""Weigh a move against the others, by what its player could know. The seed is fixed, so a verdict never changes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bot.computer import stakes
from bot.computer.beliefs import Beliefs
from bot.computer.findings import Comparison, Finding
from bot.computer.kernels.playouts import NO_MOVE
from bot.computer.kernels.solver import can_solve, shared_solver
from bot.computer.kernels.state import SIGNAL, apply
from bot.computer.reasons import Contrast, is_clear
from bot.computer.states import Array, actual, decode_move, encode_move
from bot.engine import PACK, CallOut, Card, Game, Move, Play, View

HINDSIGHT_PLAYOUTS = 100
PROPOSALS, WORLDS = 900, 150  # to find the best other move; twice as many fresh ones then measure it
LEAST_COST = 0.2  # points


class _Trial:
    """One move and its alternatives, ready to be played out. Calling out is left aside: it ends the count."""

    def __init__(self, view: View, move: Move) -> None:
        self.view = view = replace(view, rules=replace(view.rules, call_out=False))
        self.sign = -1 if view.variant.points_are_bad else 1
        self.beliefs = Beliefs(view, np.random.default_rng(0))
        self.chosen = encode_move(move)
        options, chances = self.beliefs.instincts()
        # Nobody is blamed for answering Busso, or told to play the same card with another signal.
        self.others = options[(chances > 0) & (options % SIGNAL != self.chosen % SIGNAL)]

    def play(self, moves: Array, effort: int = 1) -> tuple[Array, Array, Array]:
        """The finished states and the seat's points, by world and move, and the proposal that each world copies."""
        seat = self.view.seat or 0
        worlds, sources = self.beliefs.worlds(effort * PROPOSALS, effort * WORLDS)
        ends = self.beliefs.play_out(worlds, moves)
        if self.view.seats == 2 and can_solve(worlds[0]):  # both hands are known, so the points are too
            afters = worlds[:1].repeat(len(moves))
            for column, (after, move) in enumerate(zip(afters, moves.tolist(), strict=True)):
                apply(after, move)
                ends["points"][:, column, seat] = shared_solver().points(after, seat)
        return ends, ends["points"][..., seat], sources

    def move(self, number: int) -> Move:
        return decode_move(int(number), self.view.phase)


def judge(view: View, played: Move) -> Finding:
    """What the seat could expect after its move, and a clearly better move if there was one."""
    trial = _Trial(view, played)
    _, points, _ = trial.play(np.append(trial.chosen, trial.others))
    means = points.mean(axis=0)
    gains = trial.sign * (means[1:] - means[0])
    if gains.max(initial=0) < LEAST_COST / 2:
        return Finding(round(float(means[0]), 2))
    # The best of several estimates flatters itself, so the cost is measured afresh.
    rival = trial.others[gains.argmax()]
    ends, points, sources = trial.play(np.array([rival, trial.chosen]), effort=2)
    outlook, gains = round(float(points[:, 1].mean()), 2), trial.sign * points @ [1, -1]
    hurts_the_game = (stakes.worth(trial.view, ends) @ [1, -1]).mean() < 0
    if hurts_the_game or not is_clear(gains, sources, LEAST_COST):
        return Finding(outlook)
    reason = Contrast(view, trial.move(rival), played, ends, sources).reason()
    return Finding(outlook, Comparison(trial.move(rival), round(float(gains.mean()), 2), reason))


def justify(view: View, advised: Move) -> Comparison | None:
    """Set a move beside the best of those that are clearly worse, and for choice one that has a reason."""
    trial = _Trial(view, advised)
    if isinstance(advised, CallOut) or not len(trial.others):
        return None
    ends, points, sources = trial.play(np.append(trial.chosen, trial.others), effort=2)
    found = []
    for column, other in enumerate(trial.others, 1):
        gains = trial.sign * (points[:, 0] - points[:, column])
        if is_clear(gains, sources, LEAST_COST / 2):
            reason = Contrast(view, advised, trial.move(other), ends[:, [0, column]], sources).reason()
            found.append(Comparison(trial.move(other), round(float(gains.mean()), 2), reason))
    return min(found, key=lambda each: (each.reason is None, each.points), default=None)


def examine(game: Game, played: Move | None) -> Finding:
    """One position of a finished deal, and the move that was made from it, if any."""
    deal = game.deals[-1]
    found = Finding() if played is None else judge(game.view(deal.turn), played)
    if game.variant.name != "tressette":
        return found
    world = _actual(game)
    beliefs = Beliefs(game.view(deal.turn), np.random.default_rng(0))
    expected = beliefs.play_out(world.repeat(HINDSIGHT_PLAYOUTS), np.array([NO_MOVE]))["points"][..., 0].mean()
    perfect = shared_solver().points(world[0], 0, round(expected))
    better = _better_in_hindsight(game, played, perfect) if isinstance(played, Play) else None
    return replace(found, expected=round(float(expected), 2), perfect=perfect, hindsight_better=better)


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    game = Game.new().deal(PACK)
    examine(game, Play(game.deals[0].hand[0]))


def _better_in_hindsight(game: Game, played: Play, perfect: int) -> Card | None:
    deal = game.deals[-1]
    cards = (played.card, *(card for card in deal.trick.playable(deal.hand) if card != played.card))
    after = ((card, game.apply(Play(card))) for card in cards)
    best = next(card for card, position in after if shared_solver().points(_actual(position)[0], 0, perfect) == perfect)
    return None if best == played.card else best


def _actual(game: Game) -> Array:
    states = actual(game)
    states["has_call_out"] = False
    return states
