"""Weigh a move against the others, by what its player could know. The seed is fixed, so a verdict never changes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bot.computer import stakes
from bot.computer.beliefs import Beliefs
from bot.computer.findings import Comparison, Finding, Line, Option, option_of
from bot.computer.kernels.bits import decode
from bot.computer.kernels.playouts import NO_MOVE
from bot.computer.kernels.solver import can_solve, shared_solver
from bot.computer.kernels.state import OVER, PLAY, SIGNAL, apply
from bot.computer.reasons import Contrast, is_clear
from bot.computer.states import Array, actual, decode_move, encode_move
from bot.engine import PACK, CallOut, Card, Game, Move, Phase, Play, Suit, Trick, View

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
        self.worlds = worlds
        ends = self.beliefs.play_out(worlds, moves)
        if self._is_open(worlds[0]):
            ends["points"][..., seat] = exact_points(worlds[:1], moves)
        return ends, ends["points"][..., seat], sources

    def lines(self, moves: Array, gains: Array) -> tuple[Line, ...]:
        """How the play goes after a better and a worse move, in one of the last worlds, where the gain is typical."""
        for world in np.argsort(np.where(gains > 0, abs(gains - gains.mean()), np.inf), kind="stable"):
            better, worse = (self._line(self.worlds[[world]][0], move) for move in moves.tolist())
            if self.sign * (better.points - worse.points) > 0:
                return better, worse
        return ()

    def _line(self, state: Array, move: int) -> Line:
        """Each seat makes the network's likeliest move, or the best one when both of two hands are known."""
        cards: list[Card] = []
        trick = self.view.trick
        while True:
            if state["phase"] == PLAY:
                if not cards and self.view.phase is not Phase.PLAY:
                    trumps = Suit(state["trumps"]) if self.view.variant.has_trumps else None
                    trick = Trick(self.view.seats, int(state["turn"]), trumps=trumps)
                cards.append(decode(move))
            apply(state, move)
            if state["phase"] == OVER:
                return Line.of(trick, cards, int(state["points"][self.view.seat]))
            options, chances = self.beliefs.instincts(state)
            if self._is_open(state):
                chances = chances + 2 * exact_points(np.array([state]), options)
            move = int(options[chances.argmax()])

    def _is_open(self, state: Array) -> bool:
        """Whether both hands are known, so that the points are too."""
        return self.view.seats == 2 and can_solve(state)

    def move(self, number: int) -> Move:
        return decode_move(int(number), self.view.phase)


def exact_points(world: Array, moves: Array) -> Array:
    """The card points of the side on turn after each move, with open hands. `world` is an array of one state."""
    seat, afters = int(world[0]["turn"]), world.repeat(len(moves))
    for after, move in zip(afters, moves.tolist(), strict=True):
        apply(after, move)
    return np.array([shared_solver().points(after, seat) for after in afters])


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
    close = trial.others[(gains >= max(gains.max() - LEAST_COST, gains.max() / 2)) & (trial.others != rival)]
    pair = np.array([rival, trial.chosen])
    ends, points, sources = trial.play(pair, effort=2)
    outlook, gains = round(float(points[:, 1].mean()), 2), trial.sign * points @ [1, -1]
    hurts_the_game = (stakes.worth(trial.view, ends) @ [1, -1]).mean() < 0
    if hurts_the_game or not is_clear(gains, sources, LEAST_COST):
        return Finding(outlook)
    reason = Contrast(view, trial.move(rival), played, ends, sources).reason()
    cost, as_good = round(float(gains.mean()), 2), tuple(option_of(trial.move(each)) for each in close)
    return Finding(outlook, Comparison(trial.move(rival), cost, reason, trial.lines(pair, gains), as_good))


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


def weigh(view: View) -> dict[Option, float]:
    """The points that the seat can expect after each of its choices, counted so that more is better."""
    moves = [move for move in view.legal_moves if move != CallOut() and not (isinstance(move, Play) and move.signal)]
    trial = _Trial(view, moves[0])
    _, points, _ = trial.play(np.array(list(map(encode_move, moves))), effort=2)
    return dict(zip(map(option_of, moves), (trial.sign * points.mean(axis=0)).tolist(), strict=True))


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
