"""The expert: try each move in many likely worlds, and make the one that wins most."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bot.computer import stakes
from bot.computer.beliefs import Beliefs
from bot.computer.endings import exactly_best, scored_exactly
from bot.computer.kernels.solver import can_solve
from bot.computer.knowledge import overtakes, partners, room
from bot.computer.states import Array, decode_move
from bot.engine import PACK, Game, Move, Play, Rules, Signal, View


class Search(NamedTuple):
    """How a game's time for a move is spent."""

    proposals: int = 1400  # worlds dealt and weighed
    playouts: float = 1.0  # times `ROUNDS`
    trust: float = 0.02  # points that an option must gain for each factor of e by which the policy likes it less


# In due few cards are hidden, and the playouts are less noisy.
SEARCHES = {"tressette": Search(2520, 1.8), "due": Search(700, trust=0.01)}
ROUNDS = (48, 48, 96, 128, 192)  # worlds in which each option that is still in the running is played out
MARGIN = 1.5  # standard errors behind the best at which an option drops out
OBVIOUS, GLANCE = 0.98, 0.3  # a move that the policy is this sure of gets only this share of the effort
LEAST_CHANCE = 1e-4
# Handicaps, in points: half of a seat's lead over the others.
FEW_WORLDS = 64  # with which every handicap counts double, since the playouts say so little
DISCOURTESY = 0.5  # what an option must gain if it ignores partner's Busso
OVERTAKING = 1.0  # or takes a trick that is already partner's
RETURN = 0.1  # in favour of leading back the suit that partner has just led, as people expect


def expert(view: View, seed: int, effort: float = 1.0) -> Move:
    """The move for the seat on turn. `effort` scales the samples, and at 0 the policy plays unaided."""
    search, beliefs = SEARCHES.get(view.variant.name, Search()), Beliefs(view, np.random.default_rng(seed % 2**64))
    options, chances = beliefs.instincts()
    handicaps = np.array([_manners(view, decode_move(option, view.phase)) for option in options.tolist()])
    handicaps += search.trust * np.log(chances.clip(min=LEAST_CHANCE)) - DISCOURTESY * (chances == 0)
    running = np.arange(len(options))
    is_open = np.count_nonzero(room(view)) == 1
    if len(options) > 1 and is_open and view.seats == 2 and can_solve(beliefs.any_world[0]):
        running = exactly_best(beliefs.any_world, options)
    if len(running) > 1 and effort > 0:
        effort *= GLANCE if chances.max() > OBVIOUS and chances.all() else 1
        proposals = 0 if is_open else int(search.proposals * effort)
        rounds = [max(4, int(size * search.playouts * effort)) for size in ROUNDS]
        worlds, _ = beliefs.worlds(proposals, sum(rounds))
        running = _race(view, beliefs, np.split(worlds, np.cumsum(rounds[:-1])), options, running, handicaps)
    return decode_move(int(options[running[handicaps[running].argmax()]]), view.phase)


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    for game in (Game.new("due", 2, rules=Rules(deals=1)), Game.new(rules=Rules(deals=2))):
        while not game.result:
            if game.needs_deal:
                game = game.deal(PACK[::3] + PACK[1::3] + PACK[2::3])
            game = game.apply(expert(game.view(game.turn), seed=0, effort=0.01))


def _race(view: View, beliefs: Beliefs, rounds: list[Array], options: Array, running: Array, handicaps: Array) -> Array:
    """Play the options out in more and more worlds, dropping those that fall clearly behind, until one is left."""
    bottles = points = np.empty((0, len(running)))
    for worlds in rounds:
        ends = _ends(view, beliefs, worlds, options[running])
        bottles = np.vstack([bottles, stakes.worth(view, ends)])
        points = np.vstack([points, ends["returns"][..., view.seat] / 2])
        # The bottles are scaled to vary as much as the points do, so that one handicap fits any score.
        merits = bottles * (points.std() + 0.01) / (bottles.std() + 0.001)
        merits += handicaps[running] * (1 + FEW_WORLDS / len(merits))
        best = running[[merits.mean(axis=0).argmax()]]
        gaps = merits - merits[:, running == best]
        has_hope = gaps.mean(axis=0) + MARGIN * gaps.std(axis=0) / len(gaps) ** 0.5 >= 0
        running, bottles, points = running[has_hope], bottles[:, has_hope], points[:, has_hope]
        if len(running) == 1:
            break
    return best


def _ends(view: View, beliefs: Beliefs, worlds: Array, moves: Array) -> Array:
    """Before due's last draw there are few worlds, too few for the policy's errors to cancel, so they are solved."""
    if view.stock_size == view.seats == 2 and not view.rules.call_out:
        return scored_exactly(beliefs.play_out(worlds, moves, last_trick=view.trick_number))
    return beliefs.play_out(worlds, moves)


def _manners(view: View, move: Move) -> float:
    """Settle close calls the way a partner would like."""
    if not isinstance(move, Play) or not view.tricks or view.trick.cards:
        return -OVERTAKING * overtakes(view, move)
    last = view.tricks[-1]
    is_return = last.leader in partners(view) and last.signal is not Signal.VOLO and move.card.suit == last.led
    return RETURN * (is_return and not view.variant.is_for_stakes)
