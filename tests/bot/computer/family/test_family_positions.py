"""Set positions. The acceptable moves are model-labelled."""

import random
from dataclasses import replace

import pytest

from bot.computer.family.rules_of_thumb import medium
from bot.computer.family.search import expert
from bot.engine import PACK, Bid, Game, Play, Trick, in_hand_order, parse_cards, parse_move


@pytest.fixture(params=["medium", "expert"])
def player(request):
    return (lambda view: medium(view, random.Random(0))) if request.param == "medium" else lambda view: expert(view, 0)


def after(name, hands, moves="", aside=""):
    """The view of the seat on turn. Seat 0 is first, and short hands are filled from the rest of the pack."""
    game = Game.new(name, len(hands), dealer=len(hands) - 1).deal(PACK)
    deal, named = game.deals[0], parse_cards(" ".join((*hands, aside)))
    rest = iter(sorted((card for card in PACK if card not in named), key=lambda card: card.rank))

    def filled(codes, like):
        cards = parse_cards(codes)
        return cards + tuple(next(rest) for _ in like[len(cards) :])

    dealt = tuple(in_hand_order(filled(codes, like)) for codes, like in zip(hands, deal.hands, strict=True))
    game = replace(game, deals=(replace(deal, dealt=dealt, hands=dealt, stock=filled(aside, deal.stock)),))
    for move in filter(None, moves.split(",")):
        game = game.apply(parse_move(move))
    return game.view(game.turn)


def two_tricks_left(winners):
    """Seat 0 of four can take 7d 6d 5d with the 3d or duck with the 4d. Eight tricks went to `winners`."""
    hand, playing = parse_cards("3d 4d"), Trick(4, 1, parse_cards("7d 6d 5d"))
    fallen = "2d Ad Rd Cd,3c 2c Ac Rc,3s 2s As Rs,3b 2b Ab Rb,Cc Fc 7c 6c,Cs Fs 7s 6s,Cb Fb 7b 6b,5b 4b 5s 4s"
    return replace(
        after("perdere", [""] * 4),
        hand=hand,
        tricks=tuple(Trick(4, seat, parse_cards(c)) for seat, c in zip(winners, fallen.split(","), strict=True)),
        trick=playing,
        hand_sizes=(2, 1, 1, 1),
        legal_moves=tuple(map(Play, hand)),
    )


def test_in_a_perdere_an_ace_goes_under_a_three(player):
    view = after("perdere", ["3d", "5d", "6d", "Ad 4d 7c 6c Fc 5s Rs 7s 5b Cb"], "3d,5d,6d")
    assert str(player(view)) == "Ad"


def test_in_a_perdere_a_rich_trick_is_ducked(player):
    view = after("perdere", ["Rd", "Ad", "Cd", "3d 7d 4c 6c Fc 5s Rs 7s 5b Cb"], "Rd,Ad,Cd")
    assert str(player(view)) == "7d"


def test_in_a_perdere_the_high_card_goes_before_the_last_trick(player):
    assert str(player(two_tricks_left(winners=[1, 2, 3, 0, 1, 2, 3, 2]))) == "3d"


def test_in_a_perdere_a_hand_of_winners_goes_for_all_eleven(player):
    view = after("perdere", ["4d", "5d", "Rd", "3d 2d Ad Cd 3c 2c Ac 3s 2s 3b"], "4d,5d,Rd")
    assert str(player(view)) in {"3d", "2d", "Ad"}


def test_in_due_the_ace_is_saved_on_a_low_lead(player):
    view = after("due", ["5d", "Ad 4d 7c 6c Fc 5s Rs 7s 5b Cb"], "5d")
    assert str(player(view)) == "Ad"


def test_in_due_a_led_ace_is_caught(player):
    view = after("due", ["Ad", "3d 4d 7c 6c Fc 5s Rs 7s 5b Cb"], "Ad")
    assert str(player(view)) == "3d"


def test_in_due_an_ace_is_not_led_into_a_two_that_was_drawn(player):
    view = after("due", ["Ac 7d 4s 5s 6s 4b 5b 6b 7b Fb", "4d 5c Cs Fs Rs 7s Cb Rb 5d 6d"], "7d,4d", aside="3c 2c")
    assert str(player(view)) != "Ac"


WEAK = "4d 5d 6d 4c 5c Fc 4s 7s Cs 4b 5b Rb"
STRONG = "3d 2d Ad Rd 7d 3c 2c Ac 3s 2s 3b 2b"
FAIR = "3d 2d Rd 7d 5d 3c Ac 6c 3s 5s 4b 5b"


@pytest.mark.parametrize(
    ("hand", "bids"), [(WEAK, {Bid.PASS}), (FAIR, {Bid.CHIAMO, Bid.SOLO}), (STRONG, {Bid.SOLISSIMO})]
)
def test_in_calabresella_the_bid_fits_the_hand(player, hand, bids):
    assert player(after("calabresella", [hand, "", ""])) in bids


def test_in_calabresella_a_top_card_is_called(player):
    view = after("calabresella", [FAIR, "", ""], "chiamo,pass,pass")
    assert str(player(view)) in {"call 2c", "call Ad", "call 3b"}


@pytest.mark.parametrize("moves", ["chiamo,pass,pass,call 2c", "solo,pass,pass"])
def test_in_calabresella_no_winner_is_given_or_discarded(player, moves):
    view = after("calabresella", [FAIR, "2c", ""], moves, aside="4s 6s 6b 7b")
    assert player(view).card not in parse_cards("3d 2d 3c 2c Ac 3s")


def test_in_calabresella_an_ace_goes_to_partners_trick_and_not_to_the_soloists(player):
    hands = ["3d 2d 3c 2c 3s 2s 7d 6d 5d 7c 4b 2b", "3b 4d", "Ab 5b 6b 4c 5c 6c 4s 5s 6s 7s Fd Fc"]
    assert str(player(after("calabresella", hands, "solissimo,4b,3b"))) == "Ab"
    hands[1] = "7b 4d"
    assert str(player(after("calabresella", hands, "solissimo,2b,7b"))) in {"5b", "6b"}
