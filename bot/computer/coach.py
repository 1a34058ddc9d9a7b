"""Judge one position of a finished deal, and the card that was played from it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bot.computer import stakes
from bot.computer.beliefs import Beliefs
from bot.computer.kernels.bits import decode, encode
from bot.computer.kernels.playouts import NO_MOVE
from bot.computer.kernels.solver import shared_solver
from bot.computer.kernels.state import SIGNAL
from bot.computer.review import Finding, Step
from bot.computer.states import Array, actual, encode_move
from bot.engine import PACK, Card, Game, Play, View

CHART_PLAYOUTS = 200
PROPOSALS, WORLDS = 1200, 200  # to find the best other card; twice as many fresh ones then measure it
CERTAINTY = 3.0  # standard errors by which it must be better
LEAST_COST = 0.2  # points


def examine(step: Step) -> Finding:
    game, played = step.game, step.played
    deal = game.deals[-1]
    world = _actual(game)
    beliefs = Beliefs(game.view(deal.turn), np.random.default_rng(0))
    expected = float(beliefs.play_out(world.repeat(CHART_PLAYOUTS), np.array([NO_MOVE]))["points"][..., 0].mean())
    perfect = shared_solver().points(world[0], 0, round(expected))
    if played is None or len(deal.trick.playable(deal.hand)) == 1:
        return Finding(expected, perfect)
    return Finding(expected, perfect, _better_in_hindsight(game, played, perfect), *judge(game.view(deal.turn), played))


def judge(view: View, played: Play) -> tuple[Card | None, float]:
    """A clearly better card, by what this seat could know, and how many points better. The seed is fixed."""
    view = replace(view, rules=replace(view.rules, call_out=False))
    beliefs = Beliefs(view, np.random.default_rng(0))
    options, chances = beliefs.instincts()
    chosen = encode_move(played)
    # Nobody is blamed for answering Busso, or told to play the same card with another signal.
    others = options[(chances > 0) & (options % SIGNAL != encode(played.card))]
    if not len(others):
        return None, 0.0
    worlds, _ = beliefs.worlds(PROPOSALS, WORLDS)
    means = beliefs.play_out(worlds, np.append(others, chosen))["points"][..., view.seat].mean(axis=0)
    if means[:-1].max() - means[-1] < LEAST_COST / 2:
        return None, 0.0
    # The best of several estimates flatters itself, so the cost is measured afresh.
    rival = others[means[:-1].argmax()]
    worlds, sources = beliefs.worlds(2 * PROPOSALS, 2 * WORLDS)
    ends = beliefs.play_out(worlds, np.array([rival, chosen]))
    gains = ends["points"][..., view.seat] @ [1, -1]
    helps_the_game = (stakes.worth(view, ends) @ [1, -1]).mean() > 0
    if helps_the_game and gains.mean() >= max(LEAST_COST, CERTAINTY * _standard_error(gains, sources)):
        return decode(int(rival)), round(float(gains.mean()), 2)
    return None, 0.0


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    game = Game.new().deal(PACK)
    examine(Step(game, Play(game.deals[0].hand[0])))


def _standard_error(gains: Array, sources: Array) -> float:
    """A world that was drawn several times counts as one piece of evidence."""
    return float(np.linalg.norm(np.bincount(sources, gains - gains.mean())) / len(gains))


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
