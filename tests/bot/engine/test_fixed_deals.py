"""The house rule `deals`, in every game."""

import json

import pytest

from bot.engine import PACK, Bid, CallOut, Game, InvalidRecord, InvalidRules, Record, Rules, Win, summary
from tests.harness.games import EVERY_TABLE, example, random_game, random_states

every_table = pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)


@every_table
@pytest.mark.parametrize("deals", [1, 12])
def test_the_best_total_wins_after_exactly_that_many_deals_and_no_bottle_is_paid(name, seats, deals):
    game = random_game(deals, name, seats, Rules(deals=deals))
    assert sum(deal.is_played_out for deal in game.deals) == deals
    best = min(game.score) if name == "perdere" else max(game.score)
    winners = sorted(seat for side, total in zip(game.sides, game.score, strict=True) if total == best for seat in side)
    assert (list(game.result.winners), game.result.win, game.result.bottles) == (winners, Win.GAME, 0)


@pytest.mark.parametrize(("name", "seats"), [("tressette", 4), ("due", 2)])
def test_nobody_can_call_out(name, seats):
    first = next(random_states(1, name, seats, Rules(call_out=True)))
    assert CallOut() in first.legal_moves()
    first = next(random_states(1, name, seats, Rules(call_out=True, deals=2)))
    assert CallOut() not in first.legal_moves()


@pytest.mark.parametrize("name", ["classic-cappottone", "classic-declaration-ends-the-game", "family-due-stramazzo"])
def test_what_ended_an_ordinary_game_does_not_end_a_longer_one(name):
    fields = example(name)
    assert fields["expect"]["finished"]
    assert Record.read(fields | {"rules": fields["rules"] | {"deals": 12}}).game.result is None


def test_a_deal_thrown_in_does_not_count_in_calabresella():
    game = Game.new("calabresella", 3, rules=Rules(deals=1))
    for _ in range(2):
        game = game.deal(PACK).apply(Bid.PASS).apply(Bid.PASS).apply(Bid.PASS)
    assert game.needs_deal
    game = game.deal(PACK).apply(Bid.SOLISSIMO)
    while game.turn is not None:
        game = game.apply(game.legal_moves()[0])
    assert (len(game.deals), game.result.bottles) == (3, 0)


@every_table
def test_a_record_keeps_the_rule_and_states_it_only_when_it_is_set(name, seats):
    game = random_game(2, name, seats, Rules(deals=2))
    written = Record(game).dumps()
    assert json.loads(written)["rules"]["deals"] == 2
    assert Record.loads(written).game == game
    assert summary(game)["bottles"] == 0
    assert "deals" not in Record(Game.new(name, seats)).fields()["rules"]


@every_table
def test_a_bad_number_of_deals_is_refused(name, seats):
    fields = Record(Game.new(name, seats)).fields()
    for value in (0, -1, 13, True, 2.0, "2", None, [2]):
        with pytest.raises(InvalidRecord, match=r"^rules: deals must be a number from 1 to 12$"):
            Record.read(fields | {"rules": {"deals": value}})
    for value in (0, 13, True):
        with pytest.raises(InvalidRules):
            Game.new(name, seats, rules=Rules(deals=value))
