from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from bot.computer import DealReview, Level, ReviewUnavailable, can_review, choose, review_deal
from bot.computer.coach import judge, justify
from bot.computer.findings import Choice, Difference, Why
from bot.engine import Bid, CallOut, Card, Game, Phase, Play, Rules, Suit, Trumps, parse_cards
from tests.harness.games import random_game, set_deal
from tests.harness.reasons import impossible

HANDS = (
    "3d Cd 6d 2c 6c 4c 7s 5s Rb 4b", "Ad 7d 5d Rc Fc 2s Cs Ab Fb 5b",
    "2d 4d Ac 7c 5c Rs 6s 2b 7b 6b", "Rd Fd 3c Cc 3s As Fs 4s 3b Cb",
)  # fmt: skip


def opened(moves, rules=None):
    return set_deal(HANDS, moves, rules=rules)


def played_out(game, level=Level.MEDIUM):
    while game.turn is not None:
        game = game.apply(choose(game.view(game.turn), level, len(game.deals[-1].moves)))
    return game


@pytest.fixture(scope="module")
def blunder():
    """Seat 1 throws an ace under the 3."""
    game = played_out(opened(["3d", "Ad"]))
    progress = []
    return game, review_deal(game, 1, progress.append), progress


def test_an_ace_thrown_away_is_found_with_the_better_card(blunder):
    _, review, _ = blunder
    mistake = next(choice for choice in review.costliest(1) if choice.trick == 1)
    assert (mistake.index, mistake.played) == (1, Card.parse("Ad"))
    assert mistake.better in parse_cards("7d 5d")
    assert 0.3 < mistake.cost < 2
    assert (mistake.reason.why, mistake.reason.card, mistake.reason.worse) == (Why.ACE_SAVED, Card.parse("Ad"), 0)


@pytest.mark.parametrize(("name", "seats"), [("tressette", 4), ("marafone", 4), ("perdere", 3), ("due", 2)])
def test_each_mistake_of_an_ending_has_a_line_that_differs_and_only_figures_that_can_be(name, seats):
    ending = [step for seed in (1, 2) for step in list(random_game(seed, name, seats, Rules(deals=1)).history(1))[-16:]]
    judged = ((game.view(game.turn), move) for game, move in ending)
    found = [(view, move, mistake) for view, move in judged if (mistake := judge(view, move).mistake)]
    assert found
    assert all(mistake.lines for _, _, mistake in found)
    assert [fault for each in found for fault in impossible(*each)] == []
    view, move, mistake = found[0]
    untrue = replace(mistake, reason=Difference(Why.HIGH_CARD_KEPT, 9, 8, move.card), lines=mistake.lines[::-1])
    assert len(impossible(view, move, untrue)) >= 3


def test_naming_a_short_suit_as_trumps_is_a_mistake_that_survives_being_stored():
    hands = (
        "3d 2d Rd Cd 7d 4d 5c 4s 5s 4b", "Ad Fd 6d 5d 3c 2c Ac Rc Cc Fc",
        "7c 6c 4c 3s 2s As Rs Cs Fs 7s", "6s 3b 2b Ab Rb Cb Fb 7b 6b 5b",
    )  # fmt: skip
    game = set_deal(hands, (), "marafone")
    mistake = judge(game.view(0), Trumps(Suit.COPPE)).mistake
    assert (mistake.rival, mistake.lines[0].tricks[0].trumps) == (Trumps(Suit.DENARI), Suit.DENARI)
    choice = Choice(0, 0, 0, Trumps(Suit.COPPE), mistake.rival, mistake.points, None, 0, lines=mistake.lines)
    assert TypeAdapter(Choice).validate_json(TypeAdapter(Choice).dump_json(choice)) == choice


def test_a_hint_is_set_beside_a_card_that_is_clearly_worse():
    view = opened(["3d"]).view(1)
    why = justify(view, Play(Card.parse("5d")))
    assert (str(why.rival), why.reason.why) == ("Ad", Why.ACE_SAVED)
    assert justify(view, Play(Card.parse("Ad"))) is None


def assert_falls_are_the_mistakes(game, review):
    sign = -1 if game.variant.points_are_bad else 1
    for seat in range(game.seats):
        turns = review.course(game, seat)
        falls = [
            (turn.trick, round(sign * (turn.before - turn.after), 2)) for turn in turns if turn.before != turn.after
        ]
        assert falls == [(choice.trick, choice.cost) for choice in review.mistakes(seat)]
        assert all(cost >= 0.2 for _, cost in falls)


def test_the_line_falls_by_each_mistakes_cost_and_at_no_other_turn(blunder):
    game, review, _ = blunder
    assert_falls_are_the_mistakes(game, review)
    assert_falls_are_the_mistakes(game, replace(review, outlooks=()))
    assert [turn.trick for turn in review.course(game, 0)] == list(range(1, 11))
    assert review.course(game, 1)[-1].after == game.deals[0].settlement.points[1]


def test_where_points_are_bad_taking_an_ace_is_the_mistake():
    game = set_deal(HANDS, ["4c", "Rc", "Ac"], "perdere")
    mistake = judge(game.view(3), Play(Card.parse("3c"))).mistake
    assert (str(mistake.rival), mistake.points > 0.2) == ("Cc", True)
    assert mistake.reason.why in (Why.ACE_AVOIDED, Why.TRICK_AVOIDED)


def test_a_wild_bid_is_a_mistake_before_the_first_trick():
    hands = (
        "4d 5d 6d 4c 5c 6c 4s 5s 6s 4b 5b 6b", "3d 2d Ad 3c 2c Ac Rd Rc Cd Cc Fd Fc",
        "3s 2s As 3b 2b Ab Rs Rb Cs Cb Fs Fb",
    )  # fmt: skip
    game = played_out(set_deal(hands, ["solissimo"], "calabresella"))
    review = review_deal(game, 1)
    bid = review.costliest(0)[0]
    assert (bid.trick, bid.phase, bid.played, bid.better) == (0, Phase.BID, Bid.SOLISSIMO, Bid.PASS)
    assert TypeAdapter(DealReview).validate_json(TypeAdapter(DealReview).dump_json(review)) == review
    assert_falls_are_the_mistakes(game, review)


def test_the_open_ending_of_the_game_for_two_is_judged_exactly():
    game = random_game(0, "due", 2, Rules(deals=1))
    ending = [(position, move) for position, move in game.history(1) if not position.deals[0].stock]
    lost = [0, 0]
    for position, move in ending:
        found = judge(position.view(position.turn), move)
        lost[position.turn] += found.mistake.points if found.mistake else 0
    first, seat = judge(ending[0][0].view(ending[0][0].turn), ending[0][1]), ending[0][0].turn
    best = first.outlook + (first.mistake.points if first.mistake else 0)
    assert any(lost)
    assert best - lost[seat] + lost[1 - seat] == game.deals[0].settlement.points[seat]


def test_hindsight_has_every_card_and_ends_on_the_result(blunder):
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
    assert judge(opened(["3d"]).view(1), Play(Card.parse("7d"))).mistake is None


def test_nobody_is_blamed_for_answering_busso():
    assert judge(opened(["3d busso", "5d"]).view(2), Play(Card.parse("2d"))).mistake is None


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


@pytest.mark.parametrize("game", [opened(["3d"]), Game.new()])
def test_deals_in_play_are_refused(game):
    assert not can_review(game)
    with pytest.raises(ReviewUnavailable):
        review_deal(game, 1)
