"""What a beginner needs to be told: each game's goal, and what each choice means."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine import Bid, Play, Rank, Signal, Variant, View
from bot.engine.cards import POINTS_IN_A_DEAL
from bot.engine.games.calabresella import POINTS_TO_MAKE
from bot.text.translations import N_, Language
from bot.text.words import bid_name, rank_name, signal_name
from cogs.ui.blocks import lines

_BIDS = {
    Bid.CHIAMO: N_("**{bid}** ×{stake}: call a card, take the monte"),
    Bid.SOLO: N_("**{bid}** ×{stake}: take the monte's 4 cards"),
    Bid.SOLISSIMO: N_("**{bid}** ×{stake}: take nothing, and lead"),
}
_SIGNALS = {
    Signal.BUSSO: N_("It asks for your partner's highest card"),
    Signal.VOLO: N_("It says: my last card of this suit"),
    Signal.STRISCIO: N_("It says: I still have a low one of this suit"),
}
_SIGNALS_HEARD = {
    Signal.VOLO: N_("{signal}: {name} has no more of the suit"),
    Signal.STRISCIO: N_("{signal}: {name} still has a low one"),
}
_TO_LEARN_BY_HEART = 6


class Explanation(NamedTuple):
    """It retires once a person has made so many moves with it in view."""

    topic: str  # as it is stored
    text: str
    times: int = 3
    briefly: str | None = None  # where there is no room for the whole


def goal(t: Language, variant: Variant) -> str:
    """How the game is won."""
    if variant.is_for_stakes:
        return t("Each deal, one plays alone against two for a stake. The highest total wins.")
    if variant.points_are_bad:
        return t("Points are bad: the lowest total wins.")
    if variant.has_trumps:
        return t("Win the tricks that hold points. A trump beats every other suit.")
    return t("Win the tricks that hold points.")


def signal_chosen(t: Language, signal: Signal) -> Explanation:
    return Explanation(f"saying {signal}", t(_SIGNALS[signal]))


def signal_heard(t: Language, signal: Signal, name: str) -> Iterator[Explanation]:
    """Busso is missing here, because it is always told."""
    if signal in _SIGNALS_HEARD:
        yield Explanation(f"hearing {signal}", t(_SIGNALS_HEARD[signal], signal=signal_name(t, signal), name=name))


def bidding(t: Language, view: View) -> Iterator[Explanation]:
    allowed = (bid for bid in _BIDS if bid in view.legal_moves)
    bids = lines(*(t(_BIDS[bid], bid=bid_name(t, bid), stake=bid.value) for bid in allowed))
    terms = t("Alone, you need {needed} of the {points} points.", needed=POINTS_TO_MAKE, points=POINTS_IN_A_DEAL)
    yield Explanation("bidding", lines(terms, bids), _TO_LEARN_BY_HEART, bids)


def calling(t: Language, view: View) -> Iterator[Explanation]:
    yield Explanation("calling", t("Its holder must hand it over. A 3 is a good call."))


def giving(t: Language, view: View) -> Iterator[Explanation]:
    yield Explanation("giving", t("It pays for the card that you called, and everybody sees it."))


def discarding(t: Language, view: View) -> Iterator[Explanation]:
    yield Explanation(
        "discarding", t("Whoever takes the last trick gets the points in what you discard."), _TO_LEARN_BY_HEART
    )


def naming_trumps(t: Language, view: View) -> Iterator[Explanation]:
    yield Explanation("naming trumps", t("A trump beats every other suit. Name one that you hold many of, then lead."))


def playing(t: Language, view: View) -> Iterator[Explanation]:
    """The most useful first."""
    led = view.trick.led
    if view.offers_call_out:
        told = t("Call out wins if score + taken reach {target}, and loses if not.", target=view.rules.target)
        yield Explanation("calling out", told)
    if led is not None and all(card.suit != led for card in view.hand):
        if view.trumps is None:
            yield Explanation("void", t("You cannot follow suit, so cannot win it."))
        elif any(card.suit == view.trumps for card in view.hand):
            yield Explanation("trumping", t("A trump beats the suit led, but you need not play one."))
    if view.combinations and view.variant.may_keep_silent:
        yield Explanation("declaring", t("Declaring scores, but shows those cards."))
    if view.deal == 1 and view.trick_number == 1:
        yield Explanation(f"goal of {view.variant.name}", goal(t, view.variant))
    if any(isinstance(move, Play) and move.signal for move in view.legal_moves):
        yield Explanation("signalling", t("To signal, tap a word before the card."))
    courts = (f"{rank.code} {rank_name(t, rank)}" for rank in (Rank.RE, Rank.CAVALLO, Rank.FANTE))
    ranks = " ".join(rank.code for rank in reversed(Rank))
    basics = [
        Explanation("rank", lines(t("High to low: {ranks}", ranks=ranks), " · ".join(courts)), _TO_LEARN_BY_HEART),
        Explanation(
            "points",
            lines(t("1 point: each ace, and the last trick"), t("⅓ point: each 3, 2, R, C and F")),
            _TO_LEARN_BY_HEART,
        ),
    ]
    yield from basics if view.trick_number % 2 else reversed(basics)
