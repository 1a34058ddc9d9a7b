import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from bot.computer import Level, choose, stakes
from bot.computer.beliefs import Beliefs
from bot.computer.kernels.bits import encode, encode_all
from bot.computer.kernels.playouts import CALLED_OUT, CAPPOTTO, CAPPOTTONE, NO_OPTION, STRAMAZZO
from bot.computer.players import search
from bot.engine import PACK, CallOut, Card, Game, Rank, Rules, Signal, Win, parse_cards, parse_move
from tests.harness.games import RECORDS, random_states, replayed
from tools.benchmarks.strength import play_pair

HOUSE_RULES = [Rules(), Rules(31, declarations=False, signals=False, special_wins=False), Rules(call_out=True)]


def turns(seed, rules=None):
    return [game for game in random_states(seed, rules=rules) if game.turn is not None]


def dealt(*hands, rules=None):
    hands = [parse_cards(hand) for hand in hands]
    return Game.new(dealer=3, rules=rules).deal(tuple(c for half in (0, 5) for hand in hands for c in hand[half:][:5]))


def after(game, moves):
    for move in moves.split(","):
        game = game.apply(parse_move(move))
    return game


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_every_level_has_a_legal_move_after_any_play_at_all(rules):
    for game in turns(1, rules):
        view = game.view(game.turn)
        for move in (choose(view, Level.EASY, 0), choose(view, Level.MEDIUM, 0), search(view, 0, effort=0.1)):
            assert move in view.legal_moves


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seed", [0, -5, 10**30])
def test_a_seed_repeats(level, seed):
    for game in turns(2)[:40:8]:
        assert choose(game.view(game.turn), level, seed) == choose(game.view(game.turn), level, seed)


def test_a_seat_that_is_not_on_turn_gets_no_move():
    with pytest.raises(ValueError, match="turn"):
        choose(Game.new(dealer=3).deal(PACK).view(2), Level.EASY, 0)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.EXPERT])
def test_a_computer_calls_out_exactly_when_it_is_right(level):
    seen = set()
    for game in (game for seed in range(6) for game in turns(seed, Rules(call_out=True))):
        if CallOut() in game.legal_moves() and max(game.score) > 12:
            is_right = game.turn in game.apply(CallOut()).result.winners
            assert (choose(game.view(game.turn), level, 0) == CallOut()) == is_right
            seen.add(is_right)
    assert seen == {True, False}


@pytest.mark.parametrize(("ours", "theirs"), [("medium", "easy"), ("policy", "medium")])
def test_each_level_beats_the_one_below(ours, theirs):
    assert np.mean([play_pair(ours, theirs, False, f"test {pair}")[0] for pair in range(30)]) > 5.8


def test_every_imagined_world_fits_what_was_played_said_and_declared():
    for game in turns(3)[:120:3]:
        view = game.view(game.turn)
        worlds, _ = Beliefs(view, np.random.default_rng(0)).worlds(200, 4)
        for world in worlds:
            hands = [[card for card in PACK if world["hands"][seat] >> encode(card) & 1] for seat in range(4)]
            assert world["hands"][view.seat] == encode_all(view.hand)
            for seat, card in (play for trick in (*view.tricks, view.trick) for play in trick.plays()):
                hands[seat].append(card)
            order = hands[view.dealer + 1 :] + hands[: view.dealer + 1]
            again = Game.new(dealer=view.dealer, rules=Rules(51))
            again = again.deal(tuple(card for half in (0, 5) for hand in order for card in hand[half:][:5]))
            for move in game.deals[-1].moves:
                again = again.apply(move)
            assert set(view.declarations) <= set(again.deals[-1].declarations)


def test_partners_busso_places_the_honours_unless_inference_is_off():
    game = dealt(
        "2d Ad Cd 6d 5d 6c 4c 7s 5s 4b", "7d Fd 3c Rc Fc 2s Cs Ab Rb 5b",
        "3d 4d Ac 7c 5c Rs 6s 2b Fb 6b", "Rd 2c Cc 3s As Fs 4s 3b Cb 7b",
    )  # fmt: skip
    view = after(game, "5d busso, 7d").view(2)

    def chance(infers):
        worlds, _ = Beliefs(view, np.random.default_rng(0), infers=infers).worlds(800, 400)
        return np.mean(worlds["hands"][:, 0] >> encode(Card.parse("2d")) & 1)

    assert chance(True) > 0.6
    assert chance(False) == pytest.approx(1 / 3, abs=0.1)


def test_a_knock_promises_an_honour():
    knocks = 0
    for seed in range(30):
        view = Game.new(dealer=3).deal(tuple(random.Random(seed).sample(PACK, 40))).view(0)
        for move in (choose(view, Level.MEDIUM, 0), search(view, 0, effort=0.1)):
            if move.signal is Signal.BUSSO:
                knocks += 1
                assert any(
                    card.suit == move.card.suit and card.rank >= Rank.ACE for card in set(view.hand) - {move.card}
                )
    assert knocks > 5


def test_a_playout_names_the_special_wins_as_the_engine_does():
    codes, seen = {Win.STRAMAZZO: STRAMAZZO, Win.CAPPOTTO: CAPPOTTO, Win.CAPPOTTONE: CAPPOTTONE}, set()
    for path in RECORDS.glob("classic-*.json"):
        if '"refuse"' not in path.read_text() and (game := replayed(path.stem)).result and game.result.win in codes:
            beliefs = Beliefs(game.view(game.deals[-1].turn), np.random.default_rng(0))
            outcomes = beliefs.play_out(beliefs.actual(game.deals[-1].hands), np.array([NO_OPTION]), stakes.NEVER)
            assert outcomes.item() == codes[game.result.win] + game.result.winners[0]
            seen.add(game.result.win)
    assert seen == set(codes)


def test_the_stakes_follow_the_score_and_the_house_rules():
    view = replace(Game.new(dealer=3).deal(PACK).view(0), combinations=(), score=(17, 12))
    worth = stakes.bottles(view) - stakes.PRIDE * stakes.POINTS
    assert worth[[2, 4, 10, CAPPOTTO, STRAMAZZO + 1, CALLED_OUT]] == pytest.approx([-1, 1, 1, 2, -3, 1])
    assert abs(worth[3]) < 0.01  # 20 all
    plain = stakes.bottles(replace(view, rules=Rules(special_wins=False)))
    assert plain[CAPPOTTO] == plain[11]


def test_the_score_changes_some_of_the_experts_cards():
    views = [game.view(game.turn) for game in turns(4)[8:32]]
    ahead, behind = ([choose(replace(v, score=s), Level.EXPERT, 0) for v in views] for s in ((19, 12), (12, 19)))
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
