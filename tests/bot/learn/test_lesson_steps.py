"""Every choice in every step of the lesson, and whether what is said of it is true in the engine."""

from dataclasses import dataclass

import pytest

from bot.computer import Level, choose
from bot.engine import Game, IllegalMove, Play, Rank, Signal, Suit, Win, parse_cards, parse_move
from bot.learn.lesson import LEARNER, PARTNER, STEPS, Objection, Step
from bot.text.translations import LANGUAGES, language

RANKING, _, POINTS, LAST_TRICK, DECLARATIONS, BUSSO, KNOCK, VOLO, STRISCIO, SPECIAL = STEPS
every_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)


def endings(game, tricks):
    """The deal after every legal way of playing on until this many tricks are finished."""
    if len(game.deals[0].tricks) == tricks:
        return [game]
    plain = (move for move in game.legal_moves() if move.signal is None)
    return [ending for move in plain for ending in endings(game.apply(move), tricks)]


@dataclass
class Choice:
    """A card and a signal that the screen offers, with what the engine makes of them."""

    step: Step
    game: Game
    play: Play

    def __post_init__(self):
        self.view, self.card = self.game.view(LEARNER), self.play.card
        self.suit = [card for card in self.view.hand if card.suit is self.card.suit]
        self.kept = [card for card in self.suit if card != self.card]
        self.is_legal = self.play in self.game.legal_moves()

    def tricks(self, number=None, card=None):
        """What this trick, or a later one, can turn out to be."""
        number = number or self.view.trick_number
        after = self.game.apply(Play(card) if card else self.play)
        return [ending.deals[0].tricks[-1] for ending in endings(after, number)]

    def winners(self, number=None, card=None):
        return {trick.winner for trick in self.tricks(number, card)}

    def ace_would_be_ours(self):
        [ace] = [card for card in self.kept if card.rank is Rank.ACE]
        return self.winners(card=ace) <= {0, 2}

    def is_beaten_by(self, rank):
        best = [max(card for card in trick.cards if card.suit is trick.led) for trick in self.tricks()]
        return {card.rank for card in best} == {rank} and LEARNER not in self.winners()

    def does_the_task(self):
        """The task in bold, as the engine judges it, without a look at the step's own answer."""
        if not self.is_legal or self.play.signal is not self.step.signal:
            return False
        if self.step is RANKING:
            return self.winners() == {LEARNER}
        if self.step in (POINTS, DECLARATIONS):
            return self.winners() <= {0, 2} and self.card.thirds == max(card.thirds for card in self.suit)
        if self.step is LAST_TRICK:
            return self.winners(10) == {LEARNER}
        if self.step is BUSSO:
            return self.card == max(self.suit)
        if self.step is KNOCK:
            return self.card.suit is Suit.COPPE and max(self.suit) in self.kept
        if self.step is SPECIAL:
            return self.winners() == self.winners(10) == {LEARNER}
        return True


CLAIMS = {
    Objection.MUST_FOLLOW: lambda c: (
        not c.is_legal and c.view.trick.led in {x.suit for x in c.view.hand} - {c.card.suit}
    ),
    Objection.FALSE_VOLO: lambda c: not c.is_legal and c.play.signal is Signal.VOLO and c.kept,
    Objection.FALSE_STRISCIO: lambda c: (
        not c.is_legal and c.play.signal is Signal.STRISCIO and all(card.rank > Rank.RE for card in c.kept)
    ),
    Objection.RIGHT_CARD: lambda c: (
        c.play.signal is not c.step.signal and Play(c.card, c.step.signal) in c.view.legal_moves
    ),
    Objection.OTHER_SIGNAL: lambda c: c.step.signal not in (None, c.play.signal),
    Objection.BELOW_THE_ACE: lambda c: c.is_beaten_by(Rank.ACE),
    Objection.ONLY_A_THIRD: lambda c: c.card.thirds == 1 and c.ace_would_be_ours(),
    Objection.WORTH_NOTHING: lambda c: c.card.thirds == 0 and c.ace_would_be_ours(),
    Objection.LOSES_THIS_TRICK: lambda c: c.is_beaten_by(Rank.RE) and c.winners() <= {1, 3},
    Objection.LOSES_THE_LAST: lambda c: (
        c.winners() == {LEARNER}
        and all(sum(card.thirds for card in trick.cards) < 3 for trick in c.tricks())
        and [card.rank for card in c.kept] == [Rank.FIVE]
        and c.winners(10) <= {1, 3}
    ),
    Objection.NOT_HIGHEST: lambda c: c.card < max(c.suit),
    Objection.NOT_YOUR_SUIT: lambda c: max(c.suit).rank < Rank.ACE,
    Objection.WINS_ANYWAY: lambda c: c.winners() == {LEARNER},
    Objection.FALLS_TO_THE_TWO: lambda c: c.is_beaten_by(Rank.TWO),
}


def choices(step):
    game = step.position()
    signals = [None, *Signal] if step.signal else [None]
    return [Choice(step, game, Play(card, signal)) for card in game.view(LEARNER).hand for signal in signals]


@every_step
def test_a_choice_is_accepted_exactly_when_it_does_the_task(step):
    assert step.position().turn == LEARNER
    accepted = [choice.play for choice in choices(step) if not step.reasons(choice.play)]
    assert accepted == [choice.play for choice in choices(step) if choice.does_the_task()]
    assert [play.card for play in accepted] == list(parse_cards(step.answer))


@every_step
def test_every_reason_given_for_a_wrong_choice_is_true(step):
    given = [(choice, reason) for choice in choices(step) for reason in step.reasons(choice.play)]
    assert given
    assert [(str(choice.play), reason) for choice, reason in given if not CLAIMS[reason](choice)] == []


def test_every_reason_is_used_and_can_be_said_in_every_language():
    plays = [(step, choice.play) for step in STEPS for choice in choices(step)]
    examples = {reason: (step, play) for step, play in plays for reason in step.reasons(play)}
    assert set(examples) == set(Objection)
    for step, play in examples.values():
        assert len({step.objection(language(code), play) for code in LANGUAGES}) == len(LANGUAGES)


def test_the_right_card_with_a_false_signal_is_told_both():
    assert VOLO.objection(language(), parse_move("6b striscio")) == (
        "6 of batons: you would have no low card of that suit left, so Striscio would be false. "
        "You have the right card, but press **Volo** before it."
    )
    assert STRISCIO.reasons(parse_move("Rs volo")) == [Objection.FALSE_VOLO, Objection.RIGHT_CARD]


def test_a_signal_from_someone_who_is_not_on_lead_is_no_choice_at_all():
    with pytest.raises(IllegalMove):
        RANKING.reasons(parse_move("2d busso"))


def test_what_each_step_tells_of_its_position_is_so():
    points, last, busso, special = (step.position().deals[0] for step in (POINTS, LAST_TRICK, BUSSO, SPECIAL))
    assert points.trick.winner == 2
    [other] = last.hands[last.trick.leader]
    assert (last.trick.signal, other.suit) == (Signal.STRISCIO, Suit.DENARI)
    assert other.rank <= Rank.RE
    assert (busso.trick.leader, busso.trick.signal) == (2, Signal.BUSSO)
    assert any(card.suit is busso.trick.led and card.rank >= Rank.TWO for card in busso.hands[2])
    assert [trick.winner for trick in special.tricks] == [LEARNER] * 8
    assert [str(card) for card in special.hands[1] if card.suit is Suit.SPADE] == ["2s"]


def test_what_the_praise_tells_is_what_happens():
    [napoletana] = DECLARATIONS.sequel(parse_move("Ac")).deals[0].declarations
    assert (napoletana.seat, napoletana.is_napoletana, napoletana.points) == (LEARNER, True, 3)
    assert LAST_TRICK.sequel(parse_move("5d")).deals[0].tricks[-1].winner == LEARNER
    assert BUSSO.sequel(parse_move("3s")).turn == LEARNER
    answered = KNOCK.sequel(parse_move("4c busso"))
    assert answered.deals[0].tricks[0].best == parse_move("2c").card
    assert choose(answered.view(PARTNER), Level.EASY, 0).card.suit is Suit.COPPE
    result = SPECIAL.sequel(parse_move("3s")).result
    assert (result.win, result.bottles) == (Win.CAPPOTTONE, 6)
