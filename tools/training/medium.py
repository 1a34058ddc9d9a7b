"""Refine medium's worths by the policy's playouts, and print them: `uv run python -m tools.training.medium`."""

import random
from collections.abc import Iterator

import numpy as np

from bot.computer import stakes
from bot.computer.beliefs import Array, Beliefs
from bot.computer.kernels.bits import encode
from bot.computer.kernels.position import KNOCK
from bot.computer.rules_of_thumb import Outlook, Worths, medium
from bot.engine import PACK, Game, Signal

DEALS, PLAYOUTS, STEPS = 300, 8, 200
SOFTNESS = 0.6  # thirds; cards this close in merit share the choice, which gives it a gradient
BASIS = [Worths(*row) for row in np.eye(len(Worths._fields) + 1)[:, 1:].tolist()]  # all zeros, then each alone


def choices(rng: random.Random) -> Iterator[tuple[Array, Array]]:
    """For each choice in some deals: each card's merit under each of the basis, and the points that it brings."""
    for _ in range(DEALS):
        game = Game.new().deal(tuple(rng.sample(PACK, len(PACK))))
        while game.turn is not None:
            view = game.view(game.turn)
            cards, outlook, merits = view.trick.playable(view.hand), Outlook(view), []
            if len(cards) > 1 and not outlook.asked_for():
                for worths in BASIS:
                    outlook.worths = worths
                    merits.append([outlook.merit(card) for card in cards])
                beliefs = Beliefs(view, np.random.default_rng(rng.getrandbits(64)))
                worlds = beliefs.actual(game.deals[0].hands).repeat(PLAYOUTS)
                knocks = [not view.trick.cards and outlook.signal(card) is Signal.BUSSO for card in cards]
                options = np.array([encode(card) for card in cards]) + KNOCK * np.array(knocks)
                outcomes = beliefs.play_out(worlds, options, stakes.NEVER)
                yield np.array(merits).T, stakes.POINTS[outcomes].mean(axis=0) * (-1) ** game.turn
            game = game.apply(medium(view, rng))


def fit(samples: list[tuple[Array, Array]]) -> Worths:
    """Merit is linear in the worths, so climb the points that a soft choice by merit would bring."""
    fixed, points = np.full((len(samples), 10), -1e9), np.zeros((len(samples), 10))
    slopes = np.zeros((len(samples), 10, len(Worths._fields)))
    for row, (merits, brought) in enumerate(samples):
        fixed[row, : len(brought)], points[row, : len(brought)] = merits[:, 0], brought
        slopes[row, : len(brought)] = merits[:, 1:] - merits[:, :1]
    worths, square = np.array(Worths()), np.zeros(len(Worths._fields))
    for step in range(STEPS):
        merits = (fixed + slopes @ worths) / SOFTNESS
        chances = np.exp(merits - merits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        pulls = chances * (points - (chances * points).sum(axis=1, keepdims=True))
        gradient = np.tensordot(pulls, slopes) / len(samples)
        square += 0.05 * (gradient**2 - square)
        worths += 0.01 * (1 - step / STEPS) * gradient / np.sqrt(square + 1e-12)
    return Worths(*worths.round(2).tolist())


if __name__ == "__main__":
    print(fit(list(choices(random.Random(1)))))
