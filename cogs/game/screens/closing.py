"""The closing message: who won and how, the bottles, and the record."""

from __future__ import annotations

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cellar import Payout
from bot.computer import can_review
from bot.engine import Record, Result, Win
from bot.pictures import end_picture
from bot.table import Ending, Scene
from bot.translations import N_, Language
from bot.words import bottles
from cogs.ui.blocks import GREY, WINE, Art, Button, Download, Screen, custom_id, lines, rows
from cogs.ui.narration import Narrator
from cogs.ui.text import escaped, seat_labels, seat_names

_SPECIAL_WINS = {
    Win.CAPPOTTO: N_("Cappotto! One side took every trick."),
    Win.STRAMAZZO: N_("Stramazzo! All 11 points, without all the tricks."),
    Win.CAPPOTTONE: N_("Cappottone! One player took every trick."),
}


def closing_screen(
    t: Language, scene: Scene, record: Record | None, payouts: Sequence[Payout], *, ranked: bool
) -> Screen:
    view = scene.view
    assert view is not None
    narrator = Narrator(t, {}, view, seat_names(t, scene.chairs))
    download = Download(f"tressette-{scene.id}.json", record.dumps().encode() + b"\n") if record else None
    rematch = Button(t("Rematch"), custom_id("rematch", scene.id), ButtonStyle.primary)
    if view.result is None:
        ended = scene.ending is Ending.ENDED
        why = t("The game was ended with no result.") if ended else t("The game was abandoned, with no result.")
        ratings = (_rating(t, payout) for payout in payouts)
        return Screen.of(lines(f"**{why}**", narrator.score(), *ratings), download, *rows([rematch]), colour=GREY)
    paid = {payout.seat for payout in payouts if payout.bottles}
    shown = tuple(seat for seat in view.result.winners if seat in paid or scene.chairs[seat].person is None)
    review = Button(t("Review"), custom_id("review", scene.id)) if record and can_review(record.game) else None
    return Screen.of(
        lines(_headline(t, narrator, view.result), _manner(t, narrator, view.result), narrator.score()),
        Art.of(end_picture, t, view, seat_labels(t, scene.chairs), shown),
        lines(*(_payment(t, payout, ranked=ranked) for payout in payouts if payout.bottles)),
        lines(*(_rating(t, payout) for payout in payouts)),
        "-# " + t("Unranked: a side had only computers.") if paid and not ranked else None,
        download,
        *rows([rematch, review]),
        colour=WINE,
    )


def _headline(t: Language, narrator: Narrator, result: Result) -> str:
    names = t.listing(narrator.names[seat] for seat in result.winners)
    return "### 🏅 " + t.plural("{names} wins!", "{names} win!", len(result.winners), names=names)


def _manner(t: Language, narrator: Narrator, result: Result) -> str | None:
    caller = narrator.view.called_out
    if caller is not None:
        told = N_("{name} called out rightly.") if caller in result.winners else N_("{name} called out too soon.")
        return t(told, name=narrator.names[caller])
    if result.win in _SPECIAL_WINS:
        return f"🎉 **{t(_SPECIAL_WINS[result.win])}**"
    return t("Declarations decided the game.") if narrator.view.settlement is None else None


def _payment(t: Language, payout: Payout, *, ranked: bool) -> str:
    told = (
        N_("{name}: +{bottles}, {total} this season") if ranked else N_("{name}: +{bottles}, {total} against computers")
    )
    total = payout.total if ranked else payout.casual_total
    return "🍷 " + t(told, name=f"**{escaped(payout.name)}**", bottles=bottles(t, payout.bottles), total=total)


def _rating(t: Language, payout: Payout) -> str | None:
    if payout.rating is None or payout.rating_change is None:
        return None
    change = f"{payout.rating_change:+}"
    return "-# " + t(
        "{name}: rating {rating} ({change})", name=escaped(payout.name), rating=payout.rating, change=change
    )
