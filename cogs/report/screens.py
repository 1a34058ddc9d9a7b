"""A report's public message, and the question that enters the same players' next game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.cellar import Payout
from bot.engine import Win
from bot.report.claim import Claim, wins_of
from bot.report.service import Report, State
from bot.table import Person
from bot.text.translations import Language
from bot.text.words import MAX_NAME_LENGTH, bottles, game_name, told_apart, win_name
from cogs.ui.blocks import GREY, Button, Option, Screen, Select, custom_id, lines
from cogs.ui.fitting import packed_rows, small
from cogs.ui.text import escaped, mentions, timestamp

BUTTON_NAME_LENGTH = 12


def report_screen(t: Language, report: Report, payouts: Sequence[Payout]) -> Screen:
    """Plain text throughout, since it begins as a call to the losers and a message cannot change its kind."""
    claim, answerer = report.claim, report.answered_by or report.reporter
    names = {key: escaped(name) for key, name in _names(t, [*claim.people, report.reporter]).items()}
    special = f" · **{win_name(claim.win)}**" if claim.win is not Win.GAME else ""
    claimed = lines(
        "🃏 " + t("{game}, with real cards", game=game_name(t, claim.game)),
        t("Won: {names}", names=t.listing(f"**{names[each.id]}**" for each in claim.winners)) + special,
        t("Lost: {names}", names=t.listing(names[each.id] for each in claim.losers)),
    )
    if report.state is State.OPEN:
        losers = [each.id for each in claim.losers]
        question = t("{mentions}: is that right? It counts once a loser confirms it.", mentions=mentions(losers))
        origin = t("Reported by {name}. It lapses {when}.", name=names[answerer.id], when=timestamp(report.lapses_at))
        confirm = Button(t("Confirm"), custom_id("reportanswer", report.id, True), ButtonStyle.success)
        reject = Button(t("Reject"), custom_id("reportanswer", report.id, False))
        return Screen.notice(lines(claimed, f"👉 {question}", *small(origin)), confirm, reject, mentions=losers)
    if report.state is State.COUNTED:
        paid = (
            "🍷 "
            + t(
                "{name} +{bottles}, {total} this season",
                name=names[each.user_id],
                bottles=bottles(t, each.bottles),
                total=each.total,
            )
            for each in payouts
            if each.bottles
        )
        origin = t("Confirmed by {name}. It moves no rating.", name=names[answerer.id])
        again = Button(t("Same players again"), custom_id("reportagain", report.id))
        return Screen.notice(lines(claimed, *paid, *small(origin, t("Game id: {id}", id=report.id))), again)
    if report.state is State.LAPSED:
        verdict = t("Nobody confirmed this within a day, so it does not count.")
    elif answerer.id == report.reporter.id:
        verdict = t("{name} has taken this back, so it does not count.", name=names[answerer.id])
    else:
        verdict = t("{name} has rejected this, so it does not count.", name=names[answerer.id])
    return Screen.notice(lines(f"✖️ {verdict}", *small(*claimed.splitlines())))


def next_game_screen(t: Language, game_id: str, last: Claim, win: Win) -> Screen:
    names, wins = _names(t, last.people, BUTTON_NAME_LENGTH), win_options(t, wins_of(last.game), win)
    sides = (
        Button(
            " & ".join(names[each.id] for each in side), custom_id("reportnext", game_id, at, win), ButtonStyle.primary
        )
        for at, side in enumerate(last.sides())
    )
    return Screen.of(
        lines(
            "### " + t("Who won the next game?"),
            *small(t("If you lost, it counts at once. If you won, a loser confirms it.")),
        ),
        Select(custom_id("reportwin", game_id), t("How it was won"), wins) if len(wins) > 1 else None,
        *packed_rows(sides),
        colour=GREY,
    )


def win_options(t: Language, wins: Iterable[Win], chosen: Win) -> tuple[Option, ...]:
    return tuple(
        Option(t("An ordinary win") if win is Win.GAME else win_name(win), win.value, chosen=win is chosen)
        for win in wins
    )


def _names(t: Language, people: Iterable[Person], limit: int = MAX_NAME_LENGTH) -> dict[int, str]:
    named = {each.id: each.name for each in people}
    return dict(zip(named, told_apart(t, list(named.values()), limit), strict=True))
