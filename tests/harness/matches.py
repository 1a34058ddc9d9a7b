"""Duplicate deals between computer players, for the tests and the benchmarks."""

from __future__ import annotations

import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.computer import Level, choose
from bot.computer.players import search
from bot.engine import PACK, VARIANTS, Game, Move

Player = Callable[[Game, int], Move]  # given the game and a seed

PLAYERS: dict[str, Player] = {
    "random": lambda game, seed: random.Random(seed).choice(game.legal_moves()),
    "easy": lambda game, seed: choose(game.view(game.turn), Level.EASY, seed),
    "medium": lambda game, seed: choose(game.view(game.turn), Level.MEDIUM, seed),
    "policy": lambda game, seed: search(game.view(game.turn), seed, effort=0),  # the expert under the heaviest load
    "expert": lambda game, seed: choose(game.view(game.turn), Level.EXPERT, seed),
}


def play_deal(name: str, players: Sequence[Player], seed: str, deals: int = 1) -> Game:
    """The first deal of a game without special wins, or a whole game of more `deals`.

    The seed gives the packs, and each player's luck.
    """
    rng, rules = random.Random(seed), replace(VARIANTS[name].usual_rules, special_wins=False)
    game = Game.new(name, len(players), rules=replace(rules, deals=deals) if deals > 1 else rules)
    for pack in [tuple(rng.sample(PACK, len(PACK))) for _ in range(deals)]:
        game = game.deal(pack)
        while game.turn is not None:
            game = _after(game, players[game.turn](game, rng.getrandbits(64)))
    return game


def _after(game: Game, move: Move) -> Game:
    """Each seat draws the same cards from a stock whoever wins the tricks, which takes luck out of a comparison."""
    deal, after = game.deals[-1], game.apply(move)
    if len(after.deals[-1].drawn) == len(deal.drawn) or after.turn == 0:
        return after
    first, second, *rest = deal.stock
    stock = (second, first, *rest)
    swapped = replace(deal, pack=deal.pack[: -len(stock)] + stock, stock=stock)
    return replace(game, deals=(*game.deals[:-1], swapped)).apply(move)


def lead_in_pack(
    name: str, seats: int, ours: Player, theirs: Player, seed: str, *, alone: bool = False, deals: int = 1
) -> float:
    """Our mean lead in a deal over the others, from every side of the same packs; or if `alone`, from every seat."""
    sides, leads = Game.new(name, seats).sides, []
    for side, team in enumerate(sides):
        for taken in [(seat,) for seat in team] if alone else [team]:
            game = play_deal(name, [ours if seat in taken else theirs for seat in range(seats)], seed, deals)
            for deal in game.deals:
                points = list(deal.settlement.points) if deal.settlement else [0] * len(sides)  # declarations ended it
                lead = points.pop(side) - statistics.fmean(points)
                leads.append(-lead if game.variant.points_are_bad else lead)
    return statistics.fmean(leads)
