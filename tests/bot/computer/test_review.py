import pytest
from pydantic import TypeAdapter

from bot.computer import DealReview, Level, ReviewUnavailable, can_review, choose, review_deal
from bot.computer.coach import judge
from bot.engine import CallOut, Card, Game, Play, Rules, parse_cards, parse_move
from tests.harness.games import random_game

HANDS = (
    "3d Cd 6d 2c 6c 4c 7s 5s Rb 4b", "Ad 7d 5d Rc Fc 2s Cs Ab Fb 5b",
    "2d 4d Ac 7c 5c Rs 6s 2b 7b 6b", "Rd Fd 3c Cc 3s As Fs 4s 3b Cb",
)  # fmt: skip


def opened(moves, hands=HANDS, rules=None):
    cards = [parse_cards(hand) for hand in hands]
    game = Game.new(dealer=3, rules=rules).deal(tuple(c for half in (0, 5) for hand in cards for c in hand[half:][:5]))
    for move in moves:
        game = game.apply(parse_move(move))
    return game


@pytest.fixture(scope="module")
def blunder():
    """Seat 1 throws an ace under the 3."""
    game = opened(["3d", "Ad"])
    while game.turn is not None:
        game = game.apply(choose(game.view(game.turn), Level.MEDIUM, 0))
    progress = []
    return game, review_deal(game, 1, progress.append), progress


def test_an_ace_thrown_away_is_found_with_the_better_card(blunder):
    _, review, _ = blunder
    mistake = next(choice for choice in review.costliest(1) if choice.trick == 1)
    assert (mistake.index, mistake.played) == (1, Card.parse("Ad"))
    assert mistake.better in parse_cards("7d 5d")
    assert 0.3 < mistake.cost < 2


def test_the_chart_has_every_card_and_ends_on_the_result(blunder):
    game, review, progress = blunder
    assert len(review.expected) == len(review.perfect) == len(progress) == 41
    assert review.expected[-1] == review.perfect[-1] == game.deals[0].settlement.points[0]
    assert progress == sorted(progress)
    assert progress[-1] == 1


def test_hindsight_costs_add_up_to_the_distance_from_perfect_play(blunder):
    _, review, _ = blunder
    swing = sum(choice.hindsight_cost * (1 if choice.seat % 2 else -1) for choice in review.choices)
    assert review.perfect[0] + swing == review.perfect[-1]
    assert all((choice.hindsight_better is None) == (choice.hindsight_cost == 0) for choice in review.choices)


def test_a_review_survives_being_stored(blunder):
    adapter = TypeAdapter(DealReview)
    stored = adapter.validate_json(adapter.dump_json(blunder[1]))
    assert stored == blunder[1]
    assert str(stored.choices[0].played) == "3d"


def test_a_card_as_good_as_any_other_is_no_mistake():
    assert judge(opened(["3d"]).view(1), Play(Card.parse("7d"))) == (None, 0)


def test_nobody_is_blamed_for_answering_busso():
    assert judge(opened(["3d busso", "5d"]).view(2), Play(Card.parse("2d"))) == (None, 0)


def test_a_deal_that_ends_in_a_call_is_reviewed_as_far_as_it_went():
    review = review_deal(opened(["3d", "5d", "4d", "Fd"], rules=Rules(call_out=True)).apply(CallOut()), 1)
    assert (len(review.expected), [choice.seat for choice in review.choices]) == (5, [0, 1, 2, 3])
    assert review_deal(opened([], rules=Rules(call_out=True)).apply(CallOut()), 1).choices == ()


def test_a_deal_that_ends_in_a_declaration_is_reviewed_as_far_as_it_went():
    game = next(game for game in map(random_game, range(100)) if len(game.deals[-1].tricks) == 1)
    assert len(review_deal(game, len(game.deals)).expected) == 5


@pytest.mark.parametrize("number", [0, -1, 99])
def test_a_deal_that_does_not_exist_is_refused(number):
    with pytest.raises(ReviewUnavailable, match="no finished deal"):
        review_deal(random_game(0), number)


@pytest.mark.parametrize("game", [random_game(0, "due", 2), opened(["3d"]), Game.new()])
def test_other_games_and_deals_in_play_are_refused(game):
    assert not can_review(game)
    with pytest.raises(ReviewUnavailable):
        review_deal(game, 1)
