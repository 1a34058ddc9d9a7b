"""What a good player does. The lesson, the rules, hints, reviews and puzzles all speak in these principles.

`tools.benchmarks.principles` measures how often the expert agrees with each. One holds only where it is borne out.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from bot.computer.findings import Option, options_of
from bot.engine import Card, Phase, Rank, Signal, Suit, Trumps, Variant, View
from bot.engine.cards import thirds_of
from bot.learn.position import Position, aces
from bot.text.translations import N_

LONG_SUIT = 5  # cards
OPENING, ENDING = 4, 3  # tricks


def _for_points(variant: Variant) -> bool:
    return not variant.points_are_bad


def _nothing(_: Position) -> Iterable[Option]:
    return ()


@dataclass(frozen=True, slots=True)
class Principle:
    """One habit of a good player."""

    key: str
    name: str
    lesson: str  # two sentences
    breach: str  # true of every choice that goes against it
    test: Callable[[Position], Iterable[Option]]  # the choices that keep to it, or none where it has nothing to say
    holds_in: Callable[[Variant], bool] = _for_points
    phase: Phase = Phase.PLAY
    worse_faults: Callable[[Position], Iterable[Option]] = _nothing  # choices for which it is not the real reason

    def advice(self, position: Position) -> frozenset[Option]:
        """The choices that keep to it. It applies only where some do and some do not, and else this is empty."""
        view = position.view
        if view.phase is not self.phase or not self.holds_in(view.variant):
            return frozenset()
        kept = frozenset(self.test(position))
        return kept if len(kept) < len(options_of(view)) else frozenset()


def _all_but(position: Position, cards: Iterable[Card]) -> set[Card]:
    return set(position.cards).difference(cards)


def _long_suit(p: Position) -> Iterable[Card]:
    tricks = p.view.tricks
    if not p.is_on_lead or len(tricks) >= OPENING or any(trick.leader not in p.opponents for trick in tricks):
        return ()
    fresh = (p.held(suit) for suit in Suit if all(trick.led != suit for trick in tricks))
    return (card for held in fresh if len(held) >= LONG_SUIT and held[0].rank >= Rank.TWO for card in held)


def _answer(p: Position) -> Iterable[Card]:
    trick = p.view.tricks[-1] if p.is_on_lead and p.view.tricks else p.trick
    if trick.leader not in p.partners or trick.led is None:
        return ()
    if p.is_on_lead:
        is_invited = trick.signal is Signal.BUSSO or (trick.signal is None and p.view.trumps is None)
        return p.held(trick.led) if is_invited else ()
    highest = p.held(trick.led)[:1] if trick.signal is Signal.BUSSO else ()
    return (card for card in highest if card in p.winners or not p.is_theirs)


def _ace_home(p: Position) -> Iterable[Card]:
    exposed = (ace for ace in aces(p.cards) if p.above(ace) and p.spare_guards(ace.suit) <= 1)
    return () if p.is_on_lead else filter(p.is_sure, exposed)


def _catch_ace(p: Position) -> Iterable[Card]:
    return p.winners if p.is_theirs and aces(p.trick.cards) else ()


def _keep_ace(p: Position) -> Iterable[Card]:
    return _all_but(p, (ace for ace in aces(p.cards) if (p.is_on_lead or p.is_theirs) and not p.is_sure(ace)))


def _guard(p: Position) -> Iterable[Card]:
    if not p.is_void or not p.is_theirs or p.winners:
        return ()
    bests = (p.held(suit)[0] for suit in {card.suit for card in p.cards})
    guarded = (best for best in bests if best.rank >= Rank.ACE and p.above(best) and not p.spare_guards(best.suit))
    others = _all_but(p, (card for best in guarded for card in p.held(best.suit)))
    return others if any(not card.thirds for card in others) else ()


def _discard(p: Position) -> Iterable[Card]:
    if not p.is_void or not p.is_theirs or p.winners:
        return ()
    lost = {card.suit for card in p.cards if p.spare_guards(card.suit) < 0} - {p.view.trumps}
    given_up = [card for card in p.cards if card.suit in lost and card.rank is not Rank.ACE]
    return given_up if any(not card.thirds for card in given_up) else ()


def _give_nothing(p: Position) -> Iterable[Card]:
    if not p.is_theirs or p.winners or p.still_to_play & p.partners:
        return ()
    least = min(card.thirds for card in p.cards)
    return (card for card in p.cards if card.thirds == least)


def _trick_takers(p: Position) -> Iterable[Card]:
    """Throwing one of these away loses a later trick, beside which its third is nothing."""
    return (card for card in p.cards if card.rank >= Rank.TWO or card.suit == p.view.trumps or not p.above(card))


def _win_cheaply(p: Position) -> Iterable[Card]:
    sure = () if p.is_on_lead else tuple(filter(p.is_sure, p.cards))
    dear = [card for card in sure if card.rank >= Rank.TWO]
    return _all_but(p, dear) if len(dear) < len(sure) else ()


def _count(p: Position) -> Iterable[Card]:
    winners = ([card for card in p.held(suit) if p.is_sure(card)] for suit in Suit if p.is_on_lead)
    return (card for run in winners for card in run if len(run) >= len(p.out(card.suit)))


def _last_trick(p: Position) -> Iterable[Card]:
    if p.is_on_lead or len(p.view.hand) > ENDING:
        return ()
    winners = [card for card in p.cards if p.out(card.suit) and p.is_unbeatable(card)]
    is_wasted = p.is_theirs and not p.winners
    return _all_but(p, winners) if is_wasted or (len(winners) == 1 and not aces(p.trick.cards)) else ()


def _duck(p: Position) -> Iterable[Card]:
    return _all_but(p, p.winners) if aces(p.trick.cards) else ()


def _name_trumps(p: Position) -> Iterable[Trumps]:
    longest = max(len(p.held(suit)) for suit in Suit)
    return (Trumps(suit) for suit in Suit if len(p.held(suit)) == longest)


def _draw_trumps(p: Position) -> Iterable[Card]:
    trumps = p.view.trumps
    if trumps is None or not p.is_on_lead or not all(p.may_hold(seat, trumps) for seat in p.opponents):
        return ()
    held = p.held(trumps)
    return held if len(held) >= max(3, len(p.out(trumps)) - 2) and not p.above(held[0]) else ()


def _trump_points(p: Position) -> Iterable[Card]:
    return p.winners if p.is_void and p.is_theirs and thirds_of(p.trick.cards) >= 2 else ()


def _save_trumps(p: Position) -> Iterable[Card]:
    if not p.is_void or p.is_theirs or p.still_to_play & p.opponents:
        return ()
    return (card for card in p.cards if card.suit != p.view.trumps)


def _with_trumps(variant: Variant) -> bool:
    return variant.has_trumps


def _without_trumps(variant: Variant) -> bool:
    return _for_points(variant) and not variant.has_trumps


def _in_pairs(variant: Variant) -> bool:
    return any(len(side) > 1 for side in variant.sides(variant.seat_counts[0]))


# In the order in which they are taught.
_ALL = (
    Principle(
        "long_suit",
        N_("Open your long suit"),
        N_(
            "Five cards headed by the 3 or the 2 go on winning once the others run out. "
            "Lead that suit first, and knock with Busso to draw your partner's best."
        ),
        N_("{card} leaves your long suit unopened."),
        _long_suit,
        lambda variant: _in_pairs(variant) and _without_trumps(variant),
    ),
    Principle(
        "answer",
        N_("Answer your partner"),
        N_(
            "When your partner knocks with Busso, play your highest card of the suit. "
            "When you win a trick that your partner led, lead that suit back."
        ),
        N_("{card} is not the answer to your partner's lead."),
        _answer,
        _in_pairs,
    ),
    Principle(
        "ace_home",
        N_("Bring an Ace home"),
        N_(
            "An Ace is a whole point, but in a short suit the 3 or the 2 can catch it. "
            "While one of them is out, put that Ace on a trick that your side is sure of."
        ),
        N_("{card} misses a trick that was sure to bring your Ace home."),
        _ace_home,
    ),
    Principle(
        "catch_ace",
        N_("Catch their Ace"),
        N_("An Ace is worth as much as three other scoring cards. When their trick holds one, beat it if you can."),
        N_("{card} does not beat their card, and there is an Ace in the trick."),
        _catch_ace,
    ),
    Principle(
        "keep_ace",
        N_("Do not risk an Ace"),
        N_("An Ace scores for whoever takes the trick. Hold yours back while the other side may still take it."),
        N_("{card} goes to a trick that the other side may take."),
        _keep_ace,
    ),
    Principle(
        "guard",
        N_("Keep a guard"),
        N_(
            "An Ace or a 2 needs one low card beside it for each higher card that is still out. "
            "When you cannot follow suit, leave them together and throw a worthless card."
        ),
        N_("{card} breaks up a high card and its guards."),
        _guard,
    ),
    Principle(
        "discard",
        N_("Discard from a lost suit"),
        N_(
            "A suit is lost when your cards in it will all fall under higher ones. "
            "Throw those away first, and keep the suits that can still win."
        ),
        N_("{card} is from a suit that can still win a trick."),
        _discard,
        _in_pairs,
        worse_faults=lambda p: (ace for ace in aces(p.cards) if p.spare_guards(ace.suit) < 0),
    ),
    Principle(
        "give_nothing",
        N_("Give them nothing"),
        N_(
            "Three thirds make a point, so every Jack counts. "
            "When the trick is theirs, add the card that is worth least."
        ),
        N_("{card} adds more to their trick than you have to."),
        _give_nothing,
        worse_faults=_trick_takers,
    ),
    Principle(
        "win_cheaply",
        N_("Win cheaply"),
        N_(
            "A 3 or a 2 can win a later trick, and catch an Ace. "
            "Keep it when your side is sure of this trick without it."
        ),
        N_("{card} is not needed: your side is sure of this trick without it."),
        _win_cheaply,
    ),
    Principle(
        "count",
        N_("Count a suit"),
        N_(
            "Each suit has ten cards, so you can tell when nothing that is left beats yours. "
            "When your winners are enough to draw the rest of it, play them while you have the lead."
        ),
        N_("{card} is not one of the winners in a suit that is yours."),
        _count,
        _without_trumps,
    ),
    Principle(
        "last_trick",
        N_("Keep a winner for the last trick"),
        N_("The last trick is worth a point of its own. Near the end, hold a winner back unless it takes an Ace."),
        N_("{card} spends a winner before the last trick."),
        _last_trick,
    ),
    Principle(
        "duck",
        N_("Stay under an Ace"),
        N_("In a perdere an Ace costs a whole point. When the trick holds one, play a card that cannot take it."),
        N_("{card} may take a trick with an Ace in it."),
        _duck,
        lambda variant: variant.points_are_bad,
    ),
    Principle(
        "name_trumps",
        N_("Name your longest suit"),
        N_("The smallest trump beats the best card of any other suit. So length counts for more than high cards."),
        N_("{card}: you have a longer suit."),
        _name_trumps,
        _with_trumps,
        Phase.TRUMPS,
    ),
    Principle(
        "draw_trumps",
        N_("Draw their trumps"),
        N_("While they hold trumps, none of your other winners is safe. With long trumps and the best one, lead them."),
        N_("{card} leaves them their trumps."),
        _draw_trumps,
        _with_trumps,
    ),
    Principle(
        "trump_points",
        N_("Trump for points"),
        N_("You need not trump when you cannot follow suit. Do it when their trick is worth two thirds or more."),
        N_("{card} leaves them a trick with points in it, which you can trump."),
        _trump_points,
        _with_trumps,
    ),
    Principle(
        "save_trumps",
        N_("Do not trump your partner"),
        N_("A trump can win a trick later. When this one is already your partner's, play another suit."),
        N_("{card} spends a trump on your partner's trick."),
        _save_trumps,
        _with_trumps,
    ),
)
PRINCIPLES = {principle.key: principle for principle in _ALL}


def deciding(view: View, right: Collection[Option], wrong: Collection[Option]) -> Principle | None:
    """The principle that all the `right` choices keep to and all the `wrong` ones break. Of several, the narrowest."""
    position = Position(view)
    advised = {principle: principle.advice(position) for principle in _ALL}
    parting = (each for each, advice in advised.items() if advice.issuperset(right) and advice.isdisjoint(wrong))
    fitting = (each for each in parting if set(each.worse_faults(position)).isdisjoint(wrong))
    return min(fitting, key=lambda each: len(advised[each]), default=None)
