"""Duplicate deals between computer players, for the tests and the benchmarks."""

from __future__ import annotations

import random
import statistics
from collections.abc import Callable, Sequence

from bot.computer import Level, choose
from bot.computer.players import search
from bot.engine import PACK, Game, Move, Rules

Player = Callable[[Game, int], Move]  # given the game and a seed

PLAYERS: dict[str, Player] = {
    "random": lambda game, seed: random.Random(seed).choice(game.legal_moves()),
    "easy": lambda game, seed: choose(game.view(game.turn), Level.EASY, seed),
    "medium": lambda game, seed: choose(game.view(game.turn), Level.MEDIUM, seed),
    "policy": lambda game, seed: search(game.view(game.turn), seed, effort=0),  # the expert under the heaviest load
    "expert": lambda game, seed: choose(game.view(game.turn), Level.EXPERT, seed),
}


def play_deal(name: str, players: Sequence[Player], seed: str) -> Game:
    """The first deal of a game without special wins. The seed gives the pack, and each player's luck."""
    rng = random.Random(seed)
    game = Game.new(name, len(players), rules=Rules(special_wins=False)).deal(tuple(rng.sample(PACK, len(PACK))))
    while game.turn is not None:
        game = game.apply(players[game.turn](game, rng.getrandbits(64)))
    return game


def lead_in_pack(name: str, seats: int, ours: Player, theirs: Player, seed: str, *, alone: bool = False) -> float:
    """Our mean lead over the others, from every side of one pack; or if `alone`, from every seat."""
    sides, leads = Game.new(name, seats).sides, []
    for side, team in enumerate(sides):
        for taken in [(seat,) for seat in team] if alone else [team]:
            game = play_deal(name, [ours if seat in taken else theirs for seat in range(seats)], seed)
            settlement = game.deals[0].settlement
            points = list(settlement.points) if settlement else [0] * len(sides)  # declarations ended the game
            lead = points.pop(side) - statistics.fmean(points)
            leads.append(-lead if game.variant.points_are_bad else lead)
    return statistics.fmean(leads)
