"""What a beginner needs to be told: each game's goal, and what each choice means."""

from __future__ import annotations

from bot.engine import Bid, CallOut, Phase, Play, Rank, Signal, Variant, View
from bot.text.translations import N_, Language
from bot.text.words import bid_name, rank_name

_BIDS = {
    Bid.CHIAMO: N_("**{bid}**, stake {stake}: call a card that you lack, and take the monte"),
    Bid.SOLO: N_("**{bid}**, stake {stake}: take the monte"),
    Bid.SOLISSIMO: N_("**{bid}**, stake {stake}: play your cards as they are, and lead"),
}
_SIGNALS = {
    Signal.BUSSO: N_("It asks for your partner's highest card"),
    Signal.VOLO: N_("It says: my last card of this suit"),
    Signal.STRISCIO: N_("It says: I still have a low one of this suit"),
}


def goal(t: Language, variant: Variant) -> str:
    """How the game is won."""
    if variant.name == "calabresella":
        return t("Each deal, one plays alone against two for a stake. The highest total wins.")
    if variant.points_are_bad:
        return t("Points are bad: the lowest total wins.")
    return t("Take points in tricks: the most wins.")


def choice(t: Language, view: View, signal: Signal | None) -> list[str]:
    """What the move that is asked for means."""
    if signal:
        return [t(_SIGNALS[signal])]
    match view.phase:
        case Phase.BID:
            bids = [bid for bid in _BIDS if bid in view.legal_moves]
            told = [t(_BIDS[bid], bid=bid_name(t, bid), stake=bid.value) for bid in bids]
            if view.deals_played:
                return told
            return [
                t("The highest bidder plays alone and needs 6 of the 11 points."),
                t("Made, each opponent pays the stake. Failed, each is paid it."),
                *told,
                t("The monte is the four cards face down. Whoever takes it discards four."),
            ]
        case Phase.CALL:
            return [t("Its holder must hand it over, and gets a card of your choice in return. A 3 is a good call.")]
        case Phase.GIVE:
            return [t("It pays for the card that you called, and everybody sees it.")]
        case Phase.DISCARD:
            return [t("Whoever takes the last trick gets the points in what you discard.")]
    return []


def reminders(t: Language, view: View) -> list[str]:
    """Short rules for whatever room a hand has left, the most useful first."""
    may_signal = any(isinstance(move, Play) and move.signal for move in view.legal_moves)
    is_void = view.trick.led is not None and all(card.suit != view.trick.led for card in view.hand)
    told = [
        t("Call out wins if score + taken reach {target}, and loses if not.", target=view.rules.target)
        if CallOut() in view.legal_moves
        else None,
        t("You cannot follow suit, so cannot win it.") if is_void and view.legal_moves else None,
        t("Declaring scores, but shows those cards.") if view.combinations else None,
        t("To signal, tap a word before the card.") if may_signal else None,
        goal(t, view.variant) if view.deal == 1 and not view.tricks else None,
        t("Rank: {ranks}", ranks=" ".join(rank_name(t, rank) for rank in reversed(Rank))),
        t("Points: Ace 1 · 3, 2, courts ⅓ · last trick 1"),
    ]
    return [each for each in told if each] if view.phase is Phase.PLAY else []
