"""The expert of the four-player game: try each card in many likely worlds, and play the one that wins most."""

from __future__ import annotations

import numpy as np

from bot.computer import stakes
from bot.computer.beliefs import Array, Beliefs
from bot.computer.kernels.bits import decode
from bot.computer.kernels.position import KNOCK
from bot.computer.knowledge import can_call_out
from bot.engine import PACK, CallOut, Game, Move, Play, Signal, View

PROPOSALS = 800  # worlds dealt and weighed
ROUNDS = (32, 64, 128, 256)  # worlds in which each option that is still in the running is played out
TRUST = 0.02  # points that an option must gain for each factor of e by which the policy likes it less
LEAST_CHANCE = 1e-4
DISCOURTESY = 0.5  # points that it must gain besides, if it ignores partner's Busso
RETURN = 0.1  # points in favour of leading back the suit that partner has just led, as people expect
MARGIN = 1.5  # standard errors behind the best at which an option drops out


def expert(view: View, seed: int, effort: float = 1.0, *, infers: bool = True) -> Move:
    """The move for the seat on turn. `effort` scales the samples, and at 0 the policy plays unaided.

    Without `infers` it gives and hears no signals, and draws nothing from declarations or from how others played.
    """
    if can_call_out(view):
        return CallOut()
    beliefs = Beliefs(view, np.random.default_rng(seed % 2**64), infers=infers)
    options, chances = beliefs.instincts()
    is_open = len(options) > 1 and effort > 0
    option = _race(view, beliefs, options, chances, effort) if is_open else options[chances.argmax()]
    return _as_move(view, int(option), speaks=infers and view.rules.signals and not view.trick.cards)


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    expert(Game.new(dealer=3).deal(PACK[::2] + PACK[1::2]).view(0), seed=0, effort=0.1)


def _race(view: View, beliefs: Beliefs, options: Array, chances: Array, effort: float) -> int:
    """Play the options out in more and more worlds, dropping those that fall clearly behind."""
    handicaps = _handicaps(view, options, chances)
    rounds = [max(4, int(size * effort)) for size in ROUNDS]
    worlds, _ = beliefs.worlds(int(PROPOSALS * effort), sum(rounds))
    worth, call_at = stakes.bottles(view) * (-1 if view.turn in view.sides[1] else 1), stakes.call_at(view)
    outcomes = np.empty((0, len(options)), np.int64)
    for size in rounds:
        outcomes = np.vstack([outcomes, beliefs.play_out(worlds[len(outcomes) :][:size], options, call_at)])
        merits = _in_points(worth, outcomes) + handicaps
        gaps = merits - merits[:, [merits.mean(axis=0).argmax()]]
        hopes = gaps.mean(axis=0) + MARGIN * gaps.std(axis=0) / len(gaps) ** 0.5
        running = hopes >= 0
        options, handicaps, outcomes = options[running], handicaps[running], outcomes[:, running]
        if len(options) == 1:
            break
    return int(options[gaps.mean(axis=0)[running].argmax()])


def _handicaps(view: View, options: Array, chances: Array) -> Array:
    """Settle close calls the way the policy leans, and the way a partner would like."""
    handicaps = TRUST * np.log(chances.clip(min=LEAST_CHANCE)) - DISCOURTESY * (chances == 0)
    if view.tricks and not view.trick.cards:
        last = view.tricks[-1]
        if last.leader == (last.winner + 2) % 4 and last.signal is not Signal.VOLO:
            handicaps += RETURN * np.array([decode(option).suit == last.led for option in options.tolist()])
    return handicaps


def _in_points(worth: Array, outcomes: Array) -> Array:
    """The outcomes' bottles, scaled to vary as much as their points do, so that one handicap fits any score."""
    bottles = worth[outcomes]
    return bottles * (stakes.POINTS[outcomes].std() + 0.01) / (bottles.std() + 0.0001)


def _as_move(view: View, option: int, *, speaks: bool) -> Play:
    card = decode(option)
    signals = (Signal.BUSSO,) if option >= KNOCK else (Signal.VOLO, Signal.STRISCIO)
    return Play(card, next((signal for signal in signals if speaks and signal.is_true(card, view.hand)), None))
