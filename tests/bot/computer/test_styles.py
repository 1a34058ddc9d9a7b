"""What the expert learns of each seat from the deals that are over."""

from dataclasses import replace

import numpy as np
import pytest

from bot.computer.beliefs import Beliefs
from bot.computer.kernels.styles import CHATTY, CLUB, FIRST_STRANGER, STRANGERS
from bot.engine import PACK, Rules
from tests.harness.games import random_states
from tests.harness.matches import PLAYERS, play_deal

EASY, MEDIUM = (FIRST_STRANGER + STRANGERS.index(name) for name in ("easy", "medium"))


def after_three_deals(players, seed):
    """The view of the seat that leads the fourth, which is seat 0."""
    game = play_deal("tressette", [PLAYERS[name] for name in players], f"styles {seed}", deals=3)
    return replace(game, rules=Rules(), result=None).deal(PACK[::2] + PACK[1::2]).view(0)


def styles(view):
    return Beliefs(view, np.random.default_rng(0)).styles()


def test_each_seat_is_known_by_its_play_after_three_deals():
    believed = np.mean(
        [styles(after_three_deals(["medium", "easy", "policy", "medium"], seed)) for seed in range(6)], 0
    )
    assert believed[1, EASY] > 0.7
    assert believed[2, [CLUB, CHATTY]].sum() > 0.7
    assert believed[3, MEDIUM] > 0.5


def test_the_worlds_of_a_new_deal_start_from_what_was_learnt():
    view = after_three_deals(["medium", "medium", "easy", "medium"], 0)
    knowing, forgetting = (
        np.mean(Beliefs(each, np.random.default_rng(0)).worlds(300, 300)[0]["styles"][:, 2] == EASY)
        for each in (view, replace(view, recent_deals=()))
    )
    assert forgetting < 0.15 < 0.7 < knowing


@pytest.mark.parametrize("rules", [Rules(51), Rules(51, declarations=False, signals=False, call_out=True)])
def test_no_play_however_wild_rules_out_a_style_for_the_next_deal(rules):
    *_, game = (each for each in random_states(5, rules=rules) if each.turn is not None)
    view = game.view(game.turn)
    assert view.recent_deals
    assert np.array_equal(styles(view) > 0, styles(replace(view, recent_deals=())) > 0)
    assert styles(view).sum(axis=1) == pytest.approx(1)
