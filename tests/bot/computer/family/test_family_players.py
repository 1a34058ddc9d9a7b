"""Every level, at every table of the family."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.computer.family.rules_of_thumb import easy, medium
from bot.computer.family.search import expert
from bot.computer.knowledge import can_call_out
from bot.engine import PACK, CallOut, Game, Phase, Rules
from tests.harness.games import EVERY_TABLE, random_states
from tools.benchmarks.family import PLAYERS, margin

TABLES = [table for table in EVERY_TABLE if table[0] != "tressette"]
HOUSE_RULES = [Rules(), Rules(call_out=True), Rules(target=31, declarations=False, special_wins=False, call_out=True)]


def hasty_expert(view, rng):
    return expert(view, rng.getrandbits(32), effort=0.01)


def turns(seed, name, seats, rules=None):
    return [game for game in random_states(seed, name, seats, rules) if game.turn is not None]


@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_table_of_all_levels_plays_a_legal_game_to_its_end(name, seats, rules):
    rng = random.Random(f"{name} {seats} {rules}")
    players = [hasty_expert, medium, easy, medium, hasty_expert]
    game = Game.new(name, seats, rules=rules)
    while not game.result:
        if game.needs_deal:
            game = game.deal(tuple(rng.sample(PACK, len(PACK))))
        game = game.apply(players[game.turn](game.view(game.turn), rng))
    assert len(game.deals) <= 12


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_moves_are_legal_and_repeat_by_seed_whatever_was_played_before(name, seats):
    games = turns(1, name, seats)
    for number, game in enumerate(games):
        if number % 7 and game.deals[-1].phase is Phase.PLAY:
            continue
        view = game.view(game.turn)
        for player in (easy, medium, hasty_expert):
            move = player(view, random.Random(number))
            assert move in view.legal_moves
            assert move == player(view, random.Random(number))


@pytest.mark.parametrize("seed", [0, -1, 2**64, -(10**30)])
def test_any_seed_and_the_least_effort_will_do(seed):
    view = Game.new("perdere", 4).deal(PACK).view(1)
    assert expert(view, seed, effort=1e-9) in view.legal_moves


@pytest.mark.parametrize("player", [easy, medium, hasty_expert])
def test_calls_out_exactly_when_it_wins(player):
    games = turns(3, "due", 2, Rules(call_out=False))[::2]
    calls = 0
    for game in (replace(each, rules=Rules(signals=False, call_out=True)) for each in games[-30:]):
        view = game.view(game.turn)
        wins = game.apply(CallOut()).result.winners == (game.turn,)
        assert (player(view, random.Random(0)) == CallOut()) == wins == can_call_out(view)
        calls += wins
    assert 0 < calls < 30


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_medium_beats_random_play(name, seats):
    assert sum(margin(name, seats, medium, PLAYERS["random"], f"test {pack}") for pack in range(10)) > 5


def test_the_rules_of_thumb_need_neither_numba_nor_numpy():
    check = "import sys, bot.computer.family.rules_of_thumb; sys.exit(bool({'numba', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
