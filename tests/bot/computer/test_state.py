"""The compiled state, against the engine."""

import random
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from bot.computer.beliefs import Beliefs
from bot.computer.kernels import state as rules
from bot.computer.kernels.bits import encode, encode_all
from bot.computer.knowledge import room
from bot.computer.states import actual, decode_move, encode_move
from bot.engine import PACK, Game, Record, Rules
from tests.harness.games import EVERY_TABLE, RECORDS, example, random_states

PUBLIC = (
    "phase",
    "turn",
    "tricks",
    "place",
    "trick",
    "trumps",
    "taken",
    "voids",
    "events",
    "stock_size",
    "soloist",
    "sides",
)


def assert_same(game):
    deal, state = game.deals[-1], actual(game)[0]
    assert state["hands"][: game.seats].tolist() == [encode_all(hand) for hand in deal.hands]
    assert state["aside"] == encode_all(deal.aside)
    if game.turn is not None:
        assert state["turn"] == game.turn
        assert rules.legal_moves(state) == sum({1 << encode_move(move) % rules.SIGNAL for move in game.legal_moves()})
        assert all(decode_move(encode_move(move), deal.phase) == move for move in game.legal_moves())
    for seat in range(game.seats if deal.tricks else 0):
        declared = (card for each in deal.declarations if each.seat == seat for card in each.cards)
        assert state["declared"][seat] == encode_all(declared)
    if deal.called_out is not None:
        assert (state["phase"], state["called_out"]) == (rules.OVER, deal.called_out)
    if deal.settlement:
        assert state["phase"] == rules.OVER
        assert tuple(state["points"][[side[0] for side in game.sides]]) == deal.settlement.points
        points = np.array(deal.settlement.points) * (-1 if game.variant.points_are_bad else 1)
        assert state["returns"][0] == pytest.approx(points[0] - points[1:].mean())
    if deal.settlement and (game.rules.special_wins or game.variant.is_for_stakes):
        assert state["sweep"] == (deal.settlement.sweep.multiplier if deal.settlement.sweep else 0)


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_it_follows_random_games_move_by_move(name, seats):
    for seed in range(3):
        for game in random_states(seed, name, seats, Rules(call_out=seed == 2)):
            assert_same(game)


def test_it_scores_every_example_record_with_its_special_wins():
    sweeps = set()
    for fields in (example(path.stem) for path in RECORDS.glob("*.json")):
        game = None if "refuse" in fields else Record.read(fields).game
        for count in range(1, len(game.deals) + 1) if game else ():
            assert_same(so_far := replace(game, deals=game.deals[:count]))
            sweeps.add(int(actual(so_far)[0]["sweep"]))
    assert sweeps == {0, rules.CAPPOTTO, rules.STRAMAZZO, rules.CAPPOTTONE}


def bidding(seed):
    """A deal of Calabresella in which the first seat's bid stands."""
    rng = random.Random(seed)
    game = Game.new("calabresella", 3).deal(tuple(rng.sample(PACK, len(PACK))))
    for index in (1 + seed % 2, 0, 0):
        game = game.apply(game.legal_moves()[index])
    while game.turn is not None:
        yield game
        game = game.apply(rng.choice(game.legal_moves()))


def turns(name, seats):
    games = [game for game in random_states(3, name, seats) if game.turn is not None][:90]
    return games + [game for seed in range(6) for game in bidding(seed)] * (name == "calabresella")


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_every_imagined_world_agrees_with_all_that_the_seat_has_seen(name, seats):
    for game in turns(name, seats):
        view, true = game.view(game.turn), actual(game)[0]
        played = [(t, seat, card) for t in (*view.tricks, view.trick) for seat, card in t.plays()]
        for world in Beliefs(view, np.random.default_rng(0)).worlds(12, 2)[0]:
            places = [*world["hands"].tolist(), int(world["aside"])]
            assert all(np.array_equal(world[field], true[field]) for field in PUBLIC)
            assert places[view.seat] == encode_all(view.hand)
            assert sum(places) == encode_all(view.hand + view.discards + view.unseen)
            assert [(place & encode_all(view.unseen)).bit_count() for place in places] == room(view)
            assert sum(1 << card for card in world["stock"][: view.stock_size].tolist()) == places[-1] or name != "due"
            for seat, card in (*view.drawn, *((each.seat, c) for each in view.declarations for c in each.cards)):
                assert card not in view.unseen or places[seat] >> encode(card) & 1
            assert view.namers_card not in view.unseen or places[view.namer] >> encode(view.namers_card) & 1
            for seat, suit in {(seat, trick.led) for trick, seat, card in played if card.suit != trick.led}:
                assert not places[seat] & ~int(world["shown"][seat]) & 1023 << 16 * suit


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_what_a_seat_observes_is_the_same_in_every_world(name, seats):
    for game in turns(name, seats)[::3]:
        beliefs = Beliefs(game.view(game.turn), np.random.default_rng(0))
        imagined = beliefs.instincts()
        beliefs.any_world = actual(game)
        assert all(map(np.array_equal, imagined, beliefs.instincts()))


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_remembering_a_seats_hand_changes_no_worlds_weight(name, seats):
    for game in turns(name, seats)[5::11]:
        beliefs, luck = Beliefs(game.view(game.turn), np.random.default_rng(0)), np.random.default_rng(1)
        beliefs.worlds(0, 1)
        beliefs._rng = deepcopy(luck)
        _, together = beliefs._imagine(beliefs._odds, 60)
        beliefs._rng, apart = luck, []
        for _ in range(60):
            beliefs._memos["hand"] = 0
            apart += beliefs._imagine(beliefs._odds, 1)[1].tolist()
        assert together.tolist() == apart
        assert together.any()


def test_in_a_playout_of_due_a_seat_draws_the_same_cards_after_any_move():
    game = Game.new("due", 2, rules=Rules(declarations=False)).deal(PACK[::3] + PACK[1::3] + PACK[2::3])
    beliefs = Beliefs(game.view(game.turn), np.random.default_rng(0))
    ends = beliefs.play_out(beliefs.worlds(20, 20)[0], beliefs.instincts()[0])
    assert (ends["shown"] == ends["shown"][:, :1]).all()
    assert (ends["won"] != ends["won"][:, :1]).any()
    assert len(set(ends["shown"][:, 0, 0].tolist())) > 10
    assert (ends["captured"].sum(axis=-1) == encode_all(PACK)).all()
