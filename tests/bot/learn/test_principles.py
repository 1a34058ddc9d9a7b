"""What each principle says of a choice is true, judged here from the engine and the open hands."""

from dataclasses import dataclass
from functools import cache

import pytest

from bot.computer.findings import Comparison, options_of
from bot.engine import PACK, VARIANTS, Card, Game, Play, Rank, Record, Rules, Signal, Suit, parse_cards, parse_move
from bot.engine.cards import thirds_of
from bot.learn.coaching import breach_sentence, hint_reason
from bot.learn.exercises import second_lesson
from bot.learn.position import Position
from bot.learn.principles import PRINCIPLES, deciding
from bot.text.translations import LANGUAGES, language
from tests.harness.games import random_states, set_deal
from tests.harness.puzzles import lines_of, plain_moves

HANDS = (
    "3d Cd 6d 2c 6c 4c 7s 5s Rb 4b", "Ad 7d 5d Rc Fc 2s Cs Ab Fb 5b",
    "2d 4d Ac 7c 5c Rs 6s 2b 7b 6b", "Rd Fd 3c Cc 3s As Fs 4s 3b Cb",
)  # fmt: skip


@dataclass
class Breach:
    """A choice that goes against a principle, and those that keep to it."""

    game: Game
    card: Card
    kept: frozenset

    def __post_init__(self):
        self.view = view = self.game.view(self.game.turn)
        self.trick, self.ours = view.trick, view.sides[view.side_of(view.seat)]

    def held(self, suit):
        return [card for card in self.view.hand if card.suit == suit]

    def above(self, card):
        return [other for other in self.view.unseen if other.suit == card.suit and other > card]

    def heads(self, card):
        deal = self.game.apply(Play(card)).deals[-1]
        return (deal.trick if deal.trick.cards else deal.tricks[-1]).winner == self.view.seat

    def is_ours(self, card):
        """In the real deal, whatever the opponents play, if partner plays well."""

        def holds(game):
            deal = game.deals[-1]
            if not deal.trick.cards:
                return deal.tricks[-1].winner in self.ours
            return (any if game.turn in self.ours else all)(holds(game.apply(move)) for move in plain_moves(game))

        return holds(self.game.apply(Play(card)))

    def may_be_lost(self):
        after = self.game.apply(Play(self.card)).deals[-1]
        trick = after.trick if after.trick.cards else after.tricks[-1]
        return trick.winner not in self.ours or (not trick.is_complete and any(map(trick.would_head, self.view.unseen)))

    def answers(self):
        trick = self.trick if self.trick.cards else self.view.tricks[-1]
        held = self.held(trick.led)
        is_partners = trick.leader in self.ours and trick.leader != self.view.seat
        return is_partners and self.kept == set(held[:1] if self.trick.cards else held)

    def is_a_winner(self):
        may_be_trumped = any(card.suit == self.view.trumps != self.card.suit for card in self.view.unseen)
        return not self.above(self.card) and not may_be_trumped

    def has_ace(self):
        return any(card.rank is Rank.ACE for card in self.trick.cards)

    def spare_guards(self, card):
        best, *lower = self.held(card.suit)
        return len(lower) - len(self.above(best))


CLAIMS = {
    "long_suit": lambda b: all(len(b.held(card.suit)) >= 5 and card.suit != b.card.suit for card in b.kept),
    "answer": Breach.answers,
    "ace_home": lambda b: all(card.rank is Rank.ACE and b.above(card) and b.is_ours(card) for card in b.kept),
    "catch_ace": lambda b: b.has_ace() and b.trick.winner not in b.ours and not b.heads(b.card),
    "keep_ace": lambda b: b.card.rank is Rank.ACE and b.may_be_lost(),
    "guard": lambda b: b.held(b.card.suit)[0].rank >= Rank.ACE and b.spare_guards(b.card) == 0,
    "discard": lambda b: b.spare_guards(b.card) >= 0 or b.card.suit == b.view.trumps,
    "give_nothing": lambda b: not b.is_ours(b.card) and all(card.thirds < b.card.thirds for card in b.kept),
    "win_cheaply": lambda b: b.card.rank >= Rank.TWO and any(b.is_ours(card) for card in b.kept),
    "count": lambda b: all(map(b.is_ours, b.kept)),
    "last_trick": lambda b: b.is_a_winner() and 1 < len(b.view.hand) <= 3 and not (b.has_ace() and b.heads(b.card)),
    "duck": lambda b: b.has_ace() and b.heads(b.card),
    "name_trumps": lambda b: all(len(b.held(each.suit)) > len(b.held(b.card.suit)) for each in b.kept),
    "draw_trumps": lambda b: b.card.suit != b.view.trumps and any(c.suit == b.view.trumps for c in b.view.unseen),
    "trump_points": lambda b: thirds_of(b.trick.cards) >= 2 and not b.heads(b.card) and all(map(b.heads, b.kept)),
    "save_trumps": lambda b: b.card.suit == b.view.trumps and all(map(b.is_ours, b.kept)),
}


def breaches(game, principle):
    view = game.view(game.turn)
    kept = principle.advice(Position(view))
    unblamed = {*kept, *principle.worse_faults(Position(view))} if kept else options_of(view)
    return [Breach(game, option, kept) for option in options_of(view) if option not in unblamed]


@cache
def random_positions():
    tables = [(name, variant.seat_counts[0]) for name, variant in VARIANTS.items() if not variant.is_for_stakes]
    deals = (random_states(seed, *table, Rules(deals=1)) for table in tables for seed in range(3))
    return [game for deal in deals for game in deal if game.turn is not None]


@pytest.mark.parametrize("key", PRINCIPLES)
def test_what_is_said_of_each_wrong_choice_is_true_in_the_lesson_and_in_random_play(key):
    [step] = [Record.read(fields).game for fields in lines_of("lesson") if fields["theme"] == key]
    wrong = breaches(step, PRINCIPLES[key])
    assert wrong
    assert wrong[0].kept == set(second_lesson()[key].right)
    assert {each.card for each in wrong} == set(options_of(wrong[0].view)) - wrong[0].kept
    assert not any(each.card in wrong[0].kept for other in PRINCIPLES.values() for each in breaches(step, other))
    wrong += [each for game in random_positions() for each in breaches(game, PRINCIPLES[key])]
    assert [(each.view.hand, each.trick, each.card) for each in wrong if not CLAIMS[key](each)] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_has_a_name_and_two_sentences_and_names_the_wrong_card(code):
    t = language(code)
    assert len({t(each.name) for each in PRINCIPLES.values()}) == len(PRINCIPLES)
    assert {t(each.lesson).count(". ") for each in PRINCIPLES.values()} == {1}
    assert all("7" in breach_sentence(t, each, Card.parse("7d")) for each in PRINCIPLES.values())


@pytest.mark.parametrize(
    ("moves", "right", "wrong", "key"),
    [
        ("3d", "5d", "Ad", "keep_ace"),
        ("3d", "5d", "7d", None),
        ("3d", "Ad", "5d", None),
        ("6d busso, 5d", "2d", "4d", "answer"),
        ("6d, 5d", "2d", "4d", None),
        ("6d, Ad", "2d", "4d", "catch_ace"),
        ("7s, 2s, 6s", "3s", "4s", None),
        ("7s, Cs, 6s", "As", "4s", None),  # it has guards to spare
        ("7s, Cs, 6s", "4s", "3s", "win_cheaply"),
    ],
)
def test_a_principle_decides_only_between_a_card_that_keeps_to_it_and_one_that_does_not(moves, right, wrong, key):
    game = set_deal(HANDS, moves.split(", "))
    found = deciding(game.view(game.turn), parse_cards(right), parse_cards(wrong))
    assert (found and found.key) == key


def test_a_winner_thrown_away_is_not_blamed_on_the_third_that_it_is_worth():
    hands = (
        "3d 2d Ad Rd Cd Fd 7d 6d 5d 4d", "2c Ac Rc Cc 7c 6c 5c 3s 2s As",
        "Rs Cs Fs 7s 6s 5s 4s 3b 2b Ab", "3c Fc 4c Rb Cb Fb 7b 6b 5b 4b",
    )  # fmt: skip
    view = set_deal(hands, ["4d", "5c", "4s"]).view(3)
    assert deciding(view, parse_cards("4c"), parse_cards("Fc")).key == "give_nothing"
    assert deciding(view, parse_cards("4c"), parse_cards("3c")) is None


def test_with_trumps_a_player_who_cannot_follow_can_still_catch_an_ace():
    hands = [" ".join(str(card) for card in PACK if card.suit is suit) for suit in Suit]
    game = set_deal(hands, ["trumps coppe", "Ad"], "marafone")
    assert Position(game.view(1)).winners == parse_cards(hands[1])
    assert not Position(set_deal(hands, ["Ad"]).view(1)).winners


def test_a_hint_names_its_principle_with_or_without_the_coach():
    view, move = set_deal(HANDS, ["6d", "Ad"]).view(2), Play(Card.parse("2d"))
    assert hint_reason(language(), view, move, None) == "**Catch their Ace**."
    told = hint_reason(language("it"), view, move, Comparison(parse_move("4d"), 1.25, None))
    assert told.startswith("**Cattura il loro Asso**. Vale 1,2 ")
    assert hint_reason(language(), set_deal(HANDS).view(0), Play(Card.parse("4b"), Signal.BUSSO), None) is None
