"""What the coach finds, in words, for Discord and the terminal alike."""

from __future__ import annotations

from bot.computer.findings import Choice, Difference, Why
from bot.engine import Bid, Card, Phase, Signal
from bot.text.translations import N_, Language
from bot.text.words import bid_name, card_name, signal_name

# "It" is the better move.
_REASONS = {
    Why.ACE_SAVED: N_("It saves an ace more often ({card}: {better} against {worse})."),
    Why.ACE_WON: N_("It wins an ace more often ({card}: {better} against {worse})."),
    Why.ACE_AVOIDED: N_("It ends up with an ace less often ({card}: {better} against {worse})."),
    Why.GUARD: N_("It keeps a high card guarded, which is then saved more often ({card}: {better} against {worse})."),
    Why.LAST_TRICK: N_("It wins the last trick more often ({better} against {worse})."),
    Why.LAST_TRICK_AVOIDED: N_("It ends up with the last trick less often ({better} against {worse})."),
    Why.TRICK: N_("It wins the points on the table more often ({better} against {worse})."),
    Why.TRICK_AVOIDED: N_("It ends up with the points on the table less often ({better} against {worse})."),
    Why.PARTNERS_SUIT: N_("It leads partner's suit, and partner takes more tricks ({better} against {worse})."),
    Why.LEAD: N_("It keeps the lead more often ({better} against {worse}), and so wins more tricks."),
    Why.HIGH_CARD_KEPT: N_("It keeps a high card ({card}), and wins more later tricks ({better} against {worse})."),
    Why.HIGH_CARD_SHED: N_("It sheds a high card ({card}), and takes fewer later tricks ({better} against {worse})."),
    Why.STAKE_WON: N_("It wins the stake more often ({better} against {worse})."),
    Why.STAKE_SAVED: N_("It pays the stake less often ({better} against {worse})."),
}
_IN_TRICKS = (Why.PARTNERS_SUIT, Why.HIGH_CARD_KEPT, Why.HIGH_CARD_SHED)
_BEFORE_THE_LEAD = {
    Phase.BID: N_("The bid"),
    Phase.CALL: N_("The card called"),
    Phase.GIVE: N_("The card given back"),
    Phase.DISCARD: N_("The discard"),
}


def reason_sentence(t: Language, reason: Difference) -> str:
    figures = (reason.better, reason.worse)
    better, worse = (t.decimal(each) if reason.why in _IN_TRICKS else f"{each:.0%}" for each in figures)
    return t(_REASONS[reason.why], card=reason.card and card_name(t, reason.card), better=better, worse=worse)


def moment(t: Language, choice: Choice) -> str:
    """Where in its deal a choice was made."""
    return t("Trick {number}", number=choice.trick) if choice.trick else t(_BEFORE_THE_LEAD[choice.phase])


def option_name(t: Language, option: Card | Bid, signal: Signal | None = None) -> str:
    name = bid_name(t, option) if isinstance(option, Bid) else card_name(t, option)
    return f"{name}, {signal_name(t, signal)}" if signal else name
