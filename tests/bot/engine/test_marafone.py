"""What the example records leave out."""

from dataclasses import replace

import pytest

from bot.engine import PACK, Card, Game, IllegalMove, Phase, Record, Rules, Suit, Trick, parse_cards
from tests.harness.games import example, random_game, set_deal

HANDS = [
    "3c 2c Ac 4d 5d 6d 4s 5s 6s 7s",
    "3d 2d Ad Rd Cd Fd 7d 3s 2s As",
    "Rc Cc Fc 7c 6c Rs Cs Fs 3b 2b",
    "5c 4c Ab Rb Cb Fb 7b 6b 5b 4b",
]


def after(*moves, rules=None):
    return set_deal(HANDS, moves, "marafone", rules)


@pytest.mark.parametrize(
    ("cards", "best"), [("3d 4c 2d", "4c"), ("3d 5c 4c Ab", "5c"), ("4d 3b 5d", "5d"), ("4c 3d Ac 2c", "2c")]
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(cards, best):
    assert Trick(4, 0, parse_cards(cards), trumps=Suit.COPPE).best == Card.parse(best)


def test_the_holder_of_the_four_of_coins_names_trumps_and_deals_next():
    game = random_game(3, "marafone", 4, Rules(deals=4))
    first, *later = game.deals
    assert Card.parse("4d") in first.dealt[first.namer]
    assert [deal.dealer for deal in later] == [(first.namer + step) % 4 for step in range(3)]
    assert all(deal.namer == deal.tricks[0].leader == (deal.dealer + 1) % 4 for deal in later)
    assert game.as_dealt(deal.pack for deal in game.deals).dealt == later[-1].dealt


def test_trumps_are_named_once_and_before_any_card():
    assert (after().view(0).phase, after().view(0).trumps) == (Phase.TRUMPS, None)
    assert after("trumps spade").view(None).trumps is Suit.SPADE
    with pytest.raises(IllegalMove, match="must play a card"):
        after("trumps spade", "trumps coppe")


@pytest.mark.parametrize(
    ("trumps", "trick", "points"),
    [("coppe", "Ac 7d 6c 4c", 3), ("coppe", "3c 7d 6c 4c", 0), ("spade", "Ac 7d 6c 4c", 0)],
)
def test_only_a_maraffa_with_its_ace_led_is_declared(trumps, trick, points):
    assert after(f"trumps {trumps}", *trick.split()).score == (points, 0)


def test_the_namer_sees_the_maraffa_until_another_card_is_led():
    assert [each.is_maraffa for each in after("trumps coppe").view(0).combinations] == [True]
    assert after("trumps coppe", "4d").view(0).combinations == after("trumps coppe").view(1).combinations == ()


def test_silence_plays_no_part():
    fields = example("marafone-maraffa-does-not-end-the-deal")
    fields["deals"][-1]["silent"] = [0, 1, 2, 3]
    assert list(Record.read(fields).game.score) == fields["expect"]["score"]


def test_the_usual_target_is_41():
    assert (Game.new("marafone").rules.target, Game.new("tressette").rules.target) == (41, 21)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_deal_played_again_has_the_same_namer_also_in_its_record(number):
    game = random_game(3, "marafone", 4, Rules(deals=4))
    again = game.one_deal_again(number)
    assert (again.turn, again.deals[0].hands) == (game.deals[number - 1].namer, game.deals[number - 1].dealt)
    assert Record.loads(Record(again).dumps()).game == again


@pytest.mark.parametrize(("score", "is_offered"), [(9, False), (10, True)])
def test_calling_out_is_offered_only_within_a_deal_of_the_target(score, is_offered):
    view = Game.new(dealer=3, rules=Rules(call_out=True)).deal(PACK).view(0)
    assert replace(view, score=(score, 20)).offers_call_out is is_offered
