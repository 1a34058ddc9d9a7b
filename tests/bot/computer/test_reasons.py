"""Each reason is given when it is true, and only then: on set positions, with the two outcomes stated."""

import re

import numpy as np
import pytest

from bot.computer.findings import Difference, Why
from bot.computer.kernels.bits import encode_all
from bot.computer.reasons import Contrast
from bot.computer.states import actual
from bot.engine import Card, parse_cards, parse_move
from bot.engine.cards import thirds_of
from bot.learn.coaching import reason_sentence
from bot.text.translations import LANGUAGES, language
from tests.harness.games import set_deal
from tests.harness.reasons import IN_TRICKS

HANDS = (
    "3d Cd 6d 2c 6c 4c 7s 5s Rb 4b", "Ad 7d 5d Rc Fc 2s Cs Ab Fb 5b",
    "2d 4d Ac 7c 5c Rs 6s 2b 7b 6b", "Rd Fd 3c Cc 3s As Fs 4s 3b Cb",
)  # fmt: skip
WORLDS = 100


def end(cards="", *, last=False, tricks=0, partners_tricks=0, points=0, more_thirds=0):
    """What the seat on turn has at the end of the deal."""
    return parse_cards(cards), last, tricks, partners_tricks, points, more_thirds


def reason(game, better, worse, *outcomes, share=1.0, sources=None):
    """In this `share` of the worlds the moves end as the two outcomes say; in the rest both end as the second."""
    seat, ends = game.turn, actual(game).repeat(2 * WORLDS).reshape(WORLDS, 2)
    partner, other = (seat + 2) % game.seats, (seat + 1) % game.seats
    for world in range(WORLDS):
        for state, outcome in zip(ends[world], outcomes if world < share * WORLDS else outcomes[1:] * 2, strict=True):
            cards, last, tricks, partners_tricks, points, more_thirds = outcome
            state["captured"], state["won"] = 0, 0
            state["captured"][seat], state["holder"] = encode_all(cards), seat if last else other
            state["won"][seat], state["won"][partner], state["points"][seat] = tricks, partners_tricks, points
            state["taken"][seat] = thirds_of(cards) + 3 * last + more_thirds
    sources = np.arange(WORLDS) if sources is None else sources
    return Contrast(game.view(seat), parse_move(better), parse_move(worse), ends, sources).reason()


def after(moves, name="tressette"):
    return set_deal(HANDS, moves.split(", ") if moves else (), name)


UNDER_THE_THREE = after("3d")  # the seat on turn holds Ad 7d 5d


def test_an_ace_is_saved_if_it_is_ones_own_and_won_if_it_is_not():
    assert reason(UNDER_THE_THREE, "5d", "Ad", end("Ad"), end(), share=0.6) == Difference(
        Why.ACE_SAVED, 0.6, 0, Card.parse("Ad")
    )
    assert reason(UNDER_THE_THREE, "5d", "7d", end("Ac"), end()) == Difference(Why.ACE_WON, 1, 0, Card.parse("Ac"))


@pytest.mark.parametrize(
    ("better", "worse", "share"),
    [
        (end("Ad Rc Fc"), end("Ad"), 1),  # it is saved either way
        (end("Rc Fc", more_thirds=4), end("Ad"), 1),  # the better card loses it
        (end("Ad"), end(), 0.1),  # it seldom matters
        (end("Ad", more_thirds=9), end(), 1),  # it is a small part of the gain
    ],
)
def test_an_ace_is_no_reason_unless_it_makes_the_difference(better, worse, share):
    assert reason(UNDER_THE_THREE, "5d", "Ad", better, worse, share=share) is None


def test_copies_of_two_worlds_are_too_little_evidence():
    assert reason(UNDER_THE_THREE, "5d", "Ad", end("Ad"), end(), share=0.5, sources=np.arange(WORLDS) // 50) is None


def test_the_last_trick_is_a_reason_only_for_the_move_that_wins_it():
    assert reason(UNDER_THE_THREE, "5d", "7d", end(last=True), end()) == Difference(Why.LAST_TRICK, 1, 0)
    assert reason(UNDER_THE_THREE, "5d", "7d", end("Rc", last=True), end(last=True)) is None
    assert reason(UNDER_THE_THREE, "5d", "7d", end(more_thirds=5), end(last=True)) is None


def test_this_trick_is_a_reason_only_if_it_holds_points():
    assert reason(after("Cd"), "Ad", "5d", end("Cd"), end()) == Difference(Why.TRICK, 1, 0)
    assert reason(after("6d"), "7d", "5d", end("6d Rc"), end()) is None


def test_a_guard_is_given_up_only_by_the_card_that_leaves_too_few():
    on_lead = after("6d, Ad, 4d, Fd")  # with 2s Cs, and the 3s out; and Ab Fb 5b, with the 3b and 2b out
    assert reason(on_lead, "5d", "Cs", end("2s"), end()) == Difference(Why.GUARD, 1, 0, Card.parse("2s"))
    assert reason(on_lead, "5d", "5b", end("Ab"), end()) == Difference(Why.GUARD, 1, 0, Card.parse("Ab"))
    assert reason(on_lead, "5d", "Cs", end("2s Rc"), end("2s")) is None  # it is saved without its guard
    assert reason(on_lead, "5d", "2s", end("2s"), end()) is None  # it is played, not bared
    assert reason(on_lead, "Fb", "5b", end("Ab"), end()).why is Why.ACE_SAVED  # both cards bare it
    assert reason(after(""), "4b", "4c", end("2c"), end()) is None  # 2c 6c is guard enough


@pytest.mark.parametrize(("lead", "better", "tricks", "is_given"), [
    ("6d", "4d", 3, True), ("6d", "4d", 2, False), ("6d", "7c", 3, False),
])  # fmt: skip
def test_partners_suit_must_be_the_one_that_partner_led_and_bring_partner_tricks(lead, better, tricks, is_given):
    game = after(f"{lead}, 5d, 2d, Fd")
    found = reason(game, better, "6b", end("Rc", partners_tricks=tricks), end(partners_tricks=2))
    assert found == (Difference(Why.PARTNERS_SUIT, 3, 2) if is_given else None)


def test_a_suit_that_partner_has_no_more_of_is_not_partners_suit():
    game = after("Rb, 5b, 6b, Cb, 4b volo, Fb, 2b, 3b, 4s, 5s, Cs, Rs")
    assert reason(game, "7b", "4d", end("Rc", partners_tricks=3), end(partners_tricks=2)) is None


def test_the_lead_is_kept_only_by_a_card_that_wins_this_trick_and_more():
    assert reason(after(""), "3d", "6d", end("3d", tricks=4), end(tricks=2)) == Difference(Why.LEAD, 1, 0)
    assert reason(after(""), "3d", "6d", end("3d", tricks=2), end(tricks=2)) is None
    assert reason(after(""), "3d", "6d", end("3d", tricks=4), end("6d", tricks=2)) is None


def test_a_high_card_is_kept_back_only_if_later_tricks_come_of_it():
    game, kept = after("6d, 5d"), Difference(Why.HIGH_CARD_KEPT, 3, 2, Card.parse("2d"))
    assert reason(game, "4d", "2d", end("Rc Fc", tricks=3), end("2d", tricks=3)) == kept
    assert reason(game, "4d", "2d", end("Rc Fc", tricks=2), end("2d", tricks=3)) is None
    assert reason(after("6d"), "5d", "7d", end("Rc", tricks=3), end(tricks=2)) is None


@pytest.mark.parametrize(
    ("moves", "worse", "why"),
    [
        (("5d", "7d"), end("Ac"), Why.ACE_AVOIDED),
        (("5d", "7d"), end(last=True), Why.LAST_TRICK_AVOIDED),
        (("5d", "7d"), end("Cd"), Why.TRICK_AVOIDED),
        (("Ad", "7d"), end("Rc", tricks=1), Why.HIGH_CARD_SHED),
    ],
)
def test_where_points_are_bad_only_what_is_avoided_is_a_reason(moves, worse, why):
    game = after("Cd", "perdere")
    found = reason(game, *moves, end(), worse)
    assert (found.why, found.better, found.worse) == (why, 0, 1)
    assert reason(game, *moves, worse, end(more_thirds=6)) is None


def test_the_stake_is_a_reason_only_where_there_is_one():
    bidding = set_deal((), (), "calabresella")
    assert reason(bidding, "solo", "pass", end(points=4), end()) == Difference(Why.STAKE_WON, 1, 0)
    assert reason(bidding, "pass", "solo", end("Ad"), end(points=-4)) == Difference(Why.STAKE_SAVED, 0, 1)
    assert reason(bidding, "solo", "chiamo", end(points=4), end(points=2)) == Difference(Why.STAKE_RAISED, 1, 1)
    assert reason(bidding, "chiamo", "solo", end(points=-2), end(points=-4)) == Difference(Why.STAKE_LOWERED, 1, 1)
    assert reason(bidding, "chiamo", "solo", end(points=6), end(points=4)) is None
    assert reason(UNDER_THE_THREE, "5d", "7d", end(points=1), end()) is None


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_reason_has_its_own_sentence_with_its_figures(code):
    told = {why: reason_sentence(language(code), Difference(why, 0.7, 0.3, Card.parse("Ad"))) for why in Why}
    figures = {why: re.findall(r"\d[\d.,%]+\b%?", sentence) for why, sentence in told.items()}
    expected = {why: [language(code).decimal(0.4)] if why in IN_TRICKS else ["70%", "30%"] for why in Why}
    assert figures == expected | {Why.STAKE_RAISED: ["70%"], Why.STAKE_LOWERED: ["30%"]}
    assert len(set(told.values())) == len(Why)


def test_tricks_that_are_already_won_are_not_counted_as_later_ones():
    game = after("3d, 5d, 4d, Fd, 4c, Fc, 5c, Cc, 4s, 5s")  # the side on turn has one trick
    found = reason(game, "Cs", "2s", end("Rc Fc", tricks=3), end("2s", tricks=3))
    assert found == Difference(Why.HIGH_CARD_KEPT, 2, 1, Card.parse("2s"))


def test_a_stored_figure_that_counted_them_is_not_shown():
    told = reason_sentence(language(), Difference(Why.HIGH_CARD_KEPT, 2.0, 1.0, Card.parse("3d")))
    assert told == "It keeps a high card (3 of coins), and wins 1.0 more of the later tricks on average."
