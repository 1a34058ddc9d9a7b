"""What the coach finds, in words, for Discord and the terminal alike."""

from __future__ import annotations

from bot.computer.findings import Choice, Comparison, Difference, Option, Why, option_of
from bot.engine import Bid, CallOut, Move, Phase, Signal, Trumps, View
from bot.learn.principles import Principle, deciding
from bot.text.translations import N_, Language
from bot.text.words import bid_name, card_name, signal_name, suit_name

# "It" is the better move. Tricks are told as a difference: an older review's figures count those already won too.
_REASONS = {
    Why.ACE_SAVED: N_("It saves an ace more often ({card}: {better} against {worse})."),
    Why.ACE_WON: N_("It wins an ace more often ({card}: {better} against {worse})."),
    Why.ACE_AVOIDED: N_("It ends up with an ace less often ({card}: {better} against {worse})."),
    Why.GUARD: N_("It keeps a high card guarded, which is then saved more often ({card}: {better} against {worse})."),
    Why.LAST_TRICK: N_("It wins the last trick more often ({better} against {worse})."),
    Why.LAST_TRICK_AVOIDED: N_("It ends up with the last trick less often ({better} against {worse})."),
    Why.TRICK: N_("It wins the points on the table more often ({better} against {worse})."),
    Why.TRICK_AVOIDED: N_("It ends up with the points on the table less often ({better} against {worse})."),
    Why.PARTNERS_SUIT: N_("It leads partner's suit, and partner takes {tricks} more tricks on average."),
    Why.LEAD: N_("It keeps the lead more often ({better} against {worse}), and so wins more tricks."),
    Why.HIGH_CARD_KEPT: N_("It keeps a high card ({card}), and wins {tricks} more of the later tricks on average."),
    Why.HIGH_CARD_SHED: N_("It sheds a high card ({card}), and takes {tricks} fewer of the later tricks on average."),
    Why.STAKE_WON: N_("It wins the stake more often ({better} against {worse})."),
    Why.STAKE_SAVED: N_("It pays the stake less often ({better} against {worse})."),
    Why.STAKE_RAISED: N_("It plays for a higher stake, which is won {better} of the time."),
    Why.STAKE_LOWERED: N_("It plays for a lower stake, and the higher one is lost {worse} of the time."),
}
_BEFORE_THE_LEAD = {
    Phase.BID: N_("The bid"),
    Phase.CALL: N_("The card called"),
    Phase.GIVE: N_("The card given back"),
    Phase.DISCARD: N_("The discard"),
    Phase.TRUMPS: N_("The choice of trumps"),
}


def reason_sentence(t: Language, reason: Difference) -> str:
    return t(
        _REASONS[reason.why],
        card=reason.card and card_name(t, reason.card),
        better=f"{reason.better:.0%}",
        worse=f"{reason.worse:.0%}",
        tricks=t.decimal(abs(reason.better - reason.worse)),
    )


def broken_by(view: View, choice: Choice) -> Principle | None:
    """The principle that a mistake breaks and the better move keeps to."""
    return None if choice.better is None else deciding(view, [choice.better], [choice.played])


def breach_sentence(t: Language, principle: Principle, option: Option) -> str:
    return t(principle.breach, card=option_name(t, option))


def hint_reason(t: Language, view: View, move: Move, why: Comparison | None) -> str | None:
    """The principle behind an advised move, and how it compares with a worse one, if the coach has found any."""
    if isinstance(move, CallOut):
        return None
    principle = deciding(view, [option_of(move)], [option_of(why.rival)] if why else [])
    told = [f"**{t(principle.name)}**."] if principle else []
    if why:
        rival = option_name(t, option_of(why.rival))
        told.append(t("{points} points better than: {move}.", points=t.decimal(why.points), move=rival))
    if why and why.reason:
        told.append(reason_sentence(t, why.reason))
    return " ".join(told) or None


def moment(t: Language, choice: Choice) -> str:
    """Where in its deal a choice was made."""
    return t("Trick {number}", number=choice.trick) if choice.trick else t(_BEFORE_THE_LEAD[choice.phase])


def option_name(t: Language, option: Option, signal: Signal | None = None) -> str:
    if isinstance(option, Trumps):
        return suit_name(t, option.suit).capitalize()
    name = bid_name(t, option) if isinstance(option, Bid) else card_name(t, option)
    return f"{name}, {signal_name(t, signal)}" if signal else name
