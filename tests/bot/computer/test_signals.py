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
from bot.engine import PACK, Play, Rank, Record, Signal, parse_cards, parse_move
from tests.harness.games import set_deal
from tests.harness.matches import PLAYERS, play_deal

HANDS = (
    "2d Ad Cd 6d 5d 6c 4c 7s 5s 4b", "7d Fd 3c Rc Fc 2s Cs Ab Rb 5b",
    "3d 4d Ac 7c 5c Rs 6s 2b Fb 6b", "Rd 2c Cc 3s As Fs 4s 3b Cb 7b",
)  # fmt: skip


def hasty_expert(game, seed):
    return search(game.view(game.turn), seed, effort=0.02)


def is_known(view, card, remark):
    """Whether a spectator could tell it already, from the cards played and declared and from what was said."""
    gone = {card, *(each for trick in view.tricks for each in trick.cards)}
    gone |= {each for declaration in view.declarations if declaration.seat != view.seat for each in declaration.cards}
    left = [each for each in PACK if each.suit == card.suit and each not in gone]
    if remark is Signal.VOLO:
        return not left
    said = {trick.signal for trick in view.tricks if trick.leader == view.seat and trick.led == card.suit}
    return Signal.STRISCIO in said or all(each.rank < Rank.ACE for each in left)


@pytest.mark.parametrize("name", ["tressette", "marafone"])
@pytest.mark.parametrize("player", [PLAYERS["medium"], hasty_expert], ids=["medium", "expert"])
def test_every_lead_says_what_a_club_player_would_mean_unless_the_table_knows_it(player, name):
    heard, spared, knocks_by_rule = set(), set(), 0

    def checked(game, seed):
        nonlocal knocks_by_rule
        view, move = game.view(game.turn), player(game, seed)
        if not isinstance(move, Play):
            return move
        kept = [card.rank for card in view.hand if card.suit == move.card.suit and card != move.card]
        can_answer = any(c.suit == move.card.suit and view.seat ^ 2 in at for c, at in possible_places(view).items())
        if view.trick.cards or len(view.hand) == 1:
            assert move.signal is None
        elif not kept or max(kept) < Rank.ACE:
            remark = Signal.STRISCIO if kept else Signal.VOLO
            assert move.signal is (None if is_known(view, move.card, remark) else remark)
            spared.update({remark} - {move.signal})
        elif move.card.rank < Rank.ACE and len(kept) >= 2 and max(kept) >= Rank.TWO and can_answer:
            assert move.signal is Signal.BUSSO
            knocks_by_rule += 1
        else:
            assert move.signal in (None, Signal.BUSSO)
        heard.add(move.signal)
        return move

    for deal in range(14):
        play_deal(name, [checked] * 4, f"signals {deal}")
    assert (heard, spared) == ({None, *Signal}, {Signal.VOLO, Signal.STRISCIO})
    assert knocks_by_rule > 2


@pytest.mark.parametrize("level", Level)
def test_every_level_answers_busso_with_its_highest_card_and_leads_the_suit_back(level):
    game = set_deal(HANDS, ["5d busso", "7d"])
    assert choose(game.view(2), level, 0) == parse_move("3d")
    game = set_deal(HANDS, ["5d busso", "7d", "3d", "Rd"])
    assert str(choose(game.view(2), level, 0).card) == "4d"


def test_easy_says_nothing():
    game = play_deal("tressette", [PLAYERS["easy"]] * 4, "easy")
    assert {trick.signal for trick in game.deals[0].tricks} == {None}


def chance_of_an_honour(lead):
    """How likely seat 2 thinks it that its partner, who led this, keeps the 2 or ace of the suit."""
    view = set_deal(HANDS, [lead, "7d"]).view(2)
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
