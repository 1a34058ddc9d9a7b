import random
from functools import cache

import numpy as np
import pytest

from bot.computer.beliefs import Beliefs
from bot.computer.kernels.solver import Solver
from bot.engine import PACK, Game, Play, Rules


def random_ending(seed, cards_left):
    rng = random.Random(seed)
    game = Game.new(rules=Rules(signals=False, declarations=False)).deal(tuple(rng.sample(PACK, 40)))
    for _ in range(40 - cards_left):
        game = game.apply(rng.choice(game.legal_moves()))
    return game


def solved(solver, game, guess=5):
    world = Beliefs(game.view(game.deals[-1].turn), np.random.default_rng(0)).actual(game.deals[-1].hands)
    return solver.points(world[0], guess)


def minimax(deal):
    """Side 0's points, trying every card, with no pruning."""

    @cache
    def thirds(hands, leader, cards):
        if len(cards) == 4:
            winner = (leader + cards.index(max(card for card in cards if card.suit == cards[0].suit))) % 4
            taken = (sum(card.thirds for card in cards) + (0 if hands[0] else 3)) * (winner % 2 == 0)
            return taken + (thirds(hands, winner, ()) if hands[0] else 0)
        seat = (leader + len(cards)) % 4
        playable = [card for card in hands[seat] if cards and card.suit == cards[0].suit] or hands[seat]
        return (min if seat % 2 else max)(
            thirds((*hands[:seat], hands[seat] - {card}, *hands[seat + 1 :]), leader, (*cards, card))
            for card in playable
        )

    taken = sum(card.thirds for trick in deal.tricks if trick.winner % 2 == 0 for card in trick.cards)
    return (taken + thirds(tuple(map(frozenset, deal.hands)), deal.trick.leader, deal.trick.cards)) // 3


@pytest.mark.parametrize(("cards_left", "endings"), [(3, 20), (10, 60), (13, 50), (16, 6)])
def test_the_solver_agrees_with_plain_minimax(cards_left, endings):
    solver = Solver()
    for seed in range(endings):
        game = random_ending(f"{cards_left} {seed}", cards_left)
        assert solved(solver, game, guess=seed % 12) == minimax(game.deals[-1]), seed


@pytest.mark.parametrize("seed", range(8))
def test_a_long_ending_is_worth_what_its_best_card_is_worth_to_a_solver_with_other_memories(seed):
    game, other = random_ending(seed, 28 + seed % 4), Solver()
    after = [solved(other, game.apply(Play(move.card))) for move in game.legal_moves()]
    assert solved(Solver(), game) == (min if game.turn % 2 else max)(after)
