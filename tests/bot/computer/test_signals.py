"""Medium and expert speak as club players do, and listen without being sure."""

import json
from pathlib import Path

import numpy as np
import pytest

from bot.computer import Level, choose
from bot.computer.beliefs import Beliefs
from bot.computer.kernels.bits import encode_all
from bot.computer.knowledge import possible_places
from bot.computer.players import search
from bot.engine import Game, Rank, Record, Signal, parse_cards, parse_move
from tests.harness.matches import PLAYERS, play_deal

HANDS = (
    "2d Ad Cd 6d 5d 6c 4c 7s 5s 4b", "7d Fd 3c Rc Fc 2s Cs Ab Rb 5b",
    "3d 4d Ac 7c 5c Rs 6s 2b Fb 6b", "Rd 2c Cc 3s As Fs 4s 3b Cb 7b",
)  # fmt: skip


def hasty_expert(game, seed):
    return search(game.view(game.turn), seed, effort=0.02)


@pytest.mark.parametrize("player", [PLAYERS["medium"], hasty_expert], ids=["medium", "expert"])
def test_every_lead_says_what_a_club_player_would_mean(player):
    heard, knocks_by_rule = set(), 0

    def checked(game, seed):
        nonlocal knocks_by_rule
        view, move = game.view(game.turn), player(game, seed)
        kept = [card.rank for card in view.hand if card.suit == move.card.suit and card != move.card]
        can_answer = any(c.suit == move.card.suit and view.seat ^ 2 in at for c, at in possible_places(view).items())
        if view.trick.cards or len(view.hand) == 1:
            assert move.signal is None
        elif not kept or max(kept) < Rank.ACE:
            assert move.signal is (Signal.STRISCIO if kept else Signal.VOLO)
        elif move.card.rank < Rank.ACE and len(kept) >= 2 and max(kept) >= Rank.TWO and can_answer:
            assert move.signal is Signal.BUSSO
            knocks_by_rule += 1
        else:
            assert move.signal in (None, Signal.BUSSO)
        heard.add(move.signal)
        return move

    for deal in range(25):
        play_deal("tressette", [checked] * 4, f"signals {deal}")
    assert heard == {None, *Signal}
    assert knocks_by_rule > 5


def test_easy_says_nothing():
    game = play_deal("tressette", [PLAYERS["easy"]] * 4, "easy")
    assert {trick.signal for trick in game.deals[0].tricks} == {None}


def chance_of_an_honour(lead):
    """How likely seat 2 thinks it that its partner, who led this, keeps the 2 or ace of the suit."""
    hands = [parse_cards(hand) for hand in HANDS]
    game = Game.new(dealer=3).deal(tuple(card for half in (0, 5) for hand in hands for card in hand[half:][:5]))
    view = game.apply(parse_move(lead)).apply(parse_move("7d")).view(2)
    worlds, _ = Beliefs(view, np.random.default_rng(0)).worlds(2000, 1000)
    return np.mean(worlds["hands"][:, 0] & encode_all(parse_cards("2d Ad")) != 0)


def test_a_signal_is_read_as_likely_and_never_as_certain():
    assert 0.7 < chance_of_an_honour("5d busso") < 1
    assert 0 < chance_of_an_honour("5d striscio") < 0.4


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.EXPERT])
def test_partners_winning_two_is_not_overtaken(level):
    record = Path(__file__).with_name("advice-partner-is-already-winning.json").read_text()
    game = Record.loads(record).game
    moves = {str(choose(game.view(game.turn), level, seed)) for seed in range(8)}
    assert json.loads(record)["overtakes_with"] not in moves
