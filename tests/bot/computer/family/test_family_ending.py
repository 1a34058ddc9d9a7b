"""The two-player ending, against plain minimax through the engine."""

from dataclasses import replace

import pytest

from bot.computer.family.ending import best_cards
from bot.computer.family.search import expert
from bot.computer.knowledge import can_call_out
from bot.engine import Play, Rules
from bot.engine.tricks import count
from tests.harness.games import random_states


def minimax(game, seat):
    """The seat's thirds less the other's when the deal stops, and 100 more for whoever calls out."""
    deal = game.deals[-1]
    calls_out = game.turn is not None and can_call_out(game.view(game.turn))
    if game.turn is None or calls_out:
        mine, theirs = (count((s,), deal.tricks, played_out=not calls_out).thirds for s in (seat, 1 - seat))
        return mine - theirs + calls_out * (100 if game.turn == seat else -100)
    values = [minimax(game.apply(Play(card)), seat) for card in deal.trick.playable(deal.hand)]
    return max(values) if game.turn == seat else min(values)


def ending(seed, cards_left):
    return next(game for game in random_states(seed, "due", 2) if sum(game.view(None).hand_sizes) == cards_left)


def assert_exact(game):
    view = game.view(game.turn)
    values = {card: minimax(game.apply(Play(card)), game.turn) for card in view.trick.playable(view.hand)}
    best = {card for card, value in values.items() if value == max(values.values())}
    assert set(best_cards(view)) == best
    assert expert(view, seed=0, effort=0.001).card in best
    return best


@pytest.mark.parametrize("seed", range(24))
def test_the_best_cards_are_those_of_plain_minimax(seed):
    assert_exact(ending(seed, 7 + seed % 3))


def test_a_race_to_call_out_is_played_exactly_too():
    changed = 0
    for seed in range(24):
        game = ending(seed, 7 + seed % 2)
        points = [count((s,), game.deals[-1].tricks, played_out=False).points + game.score[s] for s in (0, 1)]
        racing = replace(game, rules=Rules(target=max(points) + 1, signals=False, call_out=True))
        changed += assert_exact(racing) != set(best_cards(game.view(game.turn)))
    assert changed
