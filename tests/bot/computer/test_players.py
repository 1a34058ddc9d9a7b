import subprocess
import sys
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from bot.computer import Level, choose, stakes
from bot.computer.kernels import network
from bot.computer.kernels.layout import Layout
from bot.computer.kernels.rows import new_matrix
from bot.computer.kernels.state import CAPPOTTO, STRAMAZZO
from bot.computer.players import search
from bot.computer.states import opening
from bot.engine import PACK, CallOut, Game, Phase, Rules, Suit
from tests.harness.games import EVERY_TABLE, random_states, set_deal
from tests.harness.matches import PLAYERS, lead_in_pack

HOUSE_RULES = [Rules(call_out=True), Rules(31, declarations=False, signals=False, special_wins=False), Rules(deals=2)]
MARAFONE_HANDS = (
    "3c 2c Ac 4d 5d 6d 7d 4s 5s 6s", "3d 2d Ad Rd Cd Fd 7s 2s As 4b",
    "Rc Cc Fc 7c 6c Rs Cs Fs 3s 2b", "5c 4c Ab Rb Cb Fb 7b 6b 5b 3b",
)  # fmt: skip


def turns(seed, name="tressette", seats=4, rules=None):
    return [game for game in random_states(seed, name, seats, rules) if game.turn is not None]


@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_every_level_has_a_legal_move_after_any_play_at_all(name, seats, rules):
    for number, game in enumerate(turns(1, name, seats, rules)[-120:]):
        if number % 3 == 0 or game.deals[-1].phase is not Phase.PLAY:
            view = game.view(game.turn)
            for move in (choose(view, Level.EASY, 0), choose(view, Level.MEDIUM, 0), search(view, 0, effort=0.01)):
                assert move in view.legal_moves


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seed", [0, -5, 10**30])
def test_a_seed_repeats(level, seed):
    for game in (turns(2, name, seats)[seed % 7] for name, seats in EVERY_TABLE[::2]):
        assert choose(game.view(game.turn), level, seed) == choose(game.view(game.turn), level, seed)


def test_a_seat_that_is_not_on_turn_gets_no_move():
    with pytest.raises(ValueError, match="turn"):
        choose(Game.new(dealer=3).deal(PACK).view(2), Level.EASY, 0)


@pytest.mark.parametrize("player", ["easy", "medium", "policy"])
@pytest.mark.parametrize(("name", "seats"), [("tressette", 4), ("due", 2)])
def test_a_computer_calls_out_exactly_when_it_is_right(name, seats, player):
    seen = set()
    for game in turns(3, name, seats)[-40:]:
        game = replace(game, rules=replace(game.rules, call_out=True, target=max(game.score) + 2))
        if CallOut() in game.legal_moves():
            is_right = game.turn in game.apply(CallOut()).result.winners
            assert (PLAYERS[player](game, 0) == CallOut()) == is_right
            seen.add(is_right)
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("ours", "theirs", "packs"), [("easy", "random", 30), ("medium", "easy", 10), ("expert", "medium", 14)]
)
@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_each_level_beats_the_one_below(name, seats, ours, theirs, packs):
    """The expert plays as it does under the heaviest load, with no search."""
    ours, theirs = (PLAYERS["policy" if level == "expert" else level] for level in (ours, theirs))
    assert fmean(lead_in_pack(name, seats, ours, theirs, f"test {pack}") for pack in range(packs)) > 0.1


def test_the_expert_level_is_the_full_search():
    views = [game.view(game.turn) for game in turns(4, "marafone")[:8]]
    expert, medium = ([choose(view, level, 0) for view in views] for level in (Level.EXPERT, Level.MEDIUM))
    assert [search(view, 0) for view in views] == expert != medium


@pytest.mark.parametrize("level", Level)
def test_a_namer_with_a_maraffa_declares_it(level):
    game = set_deal(MARAFONE_HANDS, name="marafone")
    while not game.deals[0].tricks:
        game = game.apply(choose(game.view(game.turn), level, 0))
    assert game.score == (3, 0)


@pytest.mark.parametrize("level", Level)
def test_the_last_to_play_trumps_an_opponents_ace(level):
    game = set_deal(MARAFONE_HANDS, ["trumps coppe", "4s", "As", "3s"], "marafone")
    assert choose(game.view(3), level, 0).card.suit is Suit.COPPE


def test_weights_that_lack_a_block_still_load():
    weights, layout = new_matrix(network.ROWS), Layout(network.LAYOUT)
    first_new_row, grown = layout.block("a new fact", 3), new_matrix(layout.rows)
    weights[:] = network.trained_networks("tressette", 4)[0]
    layout.fill(grown, network.LAYOUT.split(weights))
    assert np.array_equal(grown[:first_new_row], weights)
    assert not grown[first_new_row:].any()


def ending(view, points, **fields):
    ends, _ = opening(view)
    ends["points"][0, : view.seats], ends["tricks"] = points, 10
    ends["returns"][0, 0] = (points[0] - points[1]) * (-1 if view.variant.points_are_bad else 1)
    for name, value in fields.items():
        ends[name] = value
    return stakes.worth(view, ends).item()


def test_the_stakes_follow_the_score_and_the_house_rules():
    view = replace(Game.new(dealer=3).deal(PACK).view(0), combinations=(), score=(17, 12))
    assert [round(ending(view, [ours, 11 - ours] * 2)) for ours in (2, 3, 4, 10)] == [-1, 0, 1, 1]
    assert round(ending(view, [11, 0] * 2, sweep=CAPPOTTO)) == 2
    assert round(ending(view, [0, 11] * 2, sweep=STRAMAZZO)) == -3
    assert [round(ending(view, [0] * 4, called_out=seat)) for seat in (2, 3)] == [1, -1]
    assert round(ending(replace(view, rules=Rules(special_wins=False)), [11, 0] * 2, sweep=CAPPOTTO)) == 1


def test_with_a_fixed_number_of_deals_every_point_counts_alike():
    view = replace(Game.new(dealer=3, rules=Rules(deals=4)).deal(PACK).view(0), score=(17, 12))
    steps = np.diff([ending(view, [ours, 11 - ours] * 2) for ours in range(12)])
    assert steps == pytest.approx(steps[0])
    assert steps[0] > 0


def test_in_a_perdere_the_lowest_total_wins():
    view = replace(Game.new("perdere", 3).deal(PACK).view(0), score=(10, 12, 20))
    assert [round(ending(view, points)) for points in ([1, 0, 10], [5, 0, 6])] == [1, -1]


def test_the_score_changes_some_of_the_experts_cards():
    views = [game.view(game.turn) for game in turns(4)[:16]]
    ahead, behind = ([search(replace(v, score=s), 0) for v in views] for s in ((19, 12), (12, 19)))
    assert ahead != behind


def test_without_numba_medium_plays_and_the_log_says_so():
    script = """
import asyncio, sys
from bot.computer import Computer, Level, choose
from bot.engine import PACK, Game
assert not {"numba", "numpy"} & set(sys.modules)
sys.modules["numba"] = None
view = Game.new(dealer=3).deal(PACK[::2] + PACK[1::2]).view(0)
async def live():
    computer = Computer()
    computer.start()
    assert not await computer.ready()
    return await computer.move(view, Level.EXPERT, 1)
assert choose(view, Level.EXPERT, 1) == asyncio.run(live()) == choose(view, Level.MEDIUM, 1)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stderr.lower().count("medium plays in place of expert") == 2


def test_warming_up_leaves_nothing_to_compile_while_a_table_waits():
    script = """
from bot.computer.expert import warm_up
from bot.computer.kernels import playouts, solver, worlds
warm_up()
for module in (playouts, solver, worlds):
    for name, function in vars(module).items():
        if getattr(function, "targetoptions", {}).get("nogil") and function.__module__ == module.__name__:
            print(name, len(function.signatures))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    compiled = dict(line.split() for line in done.stdout.splitlines())
    assert compiled["observe"] == "1"
    assert set(compiled.values()) == {"1"}
