"""The sign-up, and choosing a partner."""

from __future__ import annotations

from collections.abc import Sequence

from discord import ButtonStyle

from bot.table.lobby import MAX_CUT_LENGTH
from bot.text.translations import N_, Language
from bot.tournament import entry
from bot.tournament.state import PRIZES_FROM, Stage, Tournament
from bot.tournament.terms import Format
from cogs.tournament.screens.parts import (
    Names,
    heading,
    join_button,
    label,
    moment_words,
    motion_status,
    ruling_line,
    vote_button,
    within,
)
from cogs.ui.blocks import GREY, Button, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.fitting import packed_rows
from cogs.ui.text import escaped, timestamp

OPTIONS_IN_A_SELECT = 25
CUTS_SHOWN = 3

_STOPPED = {
    Stage.NEVER_STARTED: N_("The sign-up has closed, because nobody started it."),
    Stage.MISSED: N_("I was offline at the start, so this week's evening is skipped."),
    Stage.LOST_CHANNEL: N_("The tournament has stopped, because its channel is gone."),
}


def signup_screen(t: Language, tournament: Tournament) -> Screen:
    terms = tournament.terms
    buttons = (
        join_button(t, tournament),
        Button(label(t("tournament|Leave")), custom_id("tleave", tournament.id)),
        Button(t("Start"), custom_id("tstart", tournament.id), ButtonStyle.success),
        Button(t("Choose partner"), custom_id("tpartner", tournament.id)) if terms.may_choose_partners else None,
        Button(t("Cut"), custom_id("tcut", tournament.id)) if terms.duplicate else None,
        Button(t("Manage"), custom_id("tmanage", tournament.id)),
        vote_button(t, tournament),
    )
    return Screen.of(
        heading(t, tournament),
        _how_it_goes(t, tournament),
        _entrants(t, tournament),
        _when(t, tournament),
        _shuffle(t, tournament) if terms.duplicate else None,
        lines(
            *(f"-# {ruling_line(t, tournament, each)}" for each in tournament.rulings[-1:]),
            motion_status(t, tournament),
        ),
        *packed_rows(buttons[:3]),
        *packed_rows(buttons[3:]),
    )


def stopped_screen(t: Language, tournament: Tournament) -> Screen:
    """For a tournament that never had a round."""
    return Screen.of(heading(t, tournament), why_stopped(t, tournament), colour=GREY)


def why_stopped(t: Language, tournament: Tournament) -> str:
    if tournament.stage is Stage.NEVER_STARTED and len(tournament.active) < tournament.terms.least_people:
        return t("The sign-up has closed, because too few joined.")
    is_ruled = tournament.stage in (Stage.CANCELLED, Stage.SKIPPED)
    return ruling_line(t, tournament, tournament.rulings[-1]) if is_ruled else t(_STOPPED[tournament.stage])


def partner_screen(t: Language, tournament: Tournament, user_id: int) -> Screen:
    """One person's own view of pairing up."""
    names, plain, me = Names(t, tournament), Names(t, tournament, plain=True), tournament.index_of(user_id)
    entrants = tournament.entrants
    asked = tournament.index_of(entrants[me].asked or -1) if me is not None else None
    draw = Button(t("Go into the draw"), custom_id("task", tournament.id, 0, 0)) if asked is not None else None
    if me is not None and (partner := entry.partner_of(tournament, me)) is not None:
        return Screen.of("🤝 " + t("Your partner is {name}.", name=f"**{names[partner]}**"), *rows([draw]))
    free = [each for each in tournament.active if each != me and entry.partner_of(tournament, each) is None]
    accept = [
        Button(
            t("Accept: {name}", name=plain[each]),
            custom_id("task", tournament.id, 0, entrants[each].person.id),
            ButtonStyle.success,
        )
        for each in free
        if entrants[each].asked == user_id
    ]
    if asked is not None:
        told = t("You have asked: {name}. They accept by pressing **Choose partner**.", name=f"**{names[asked]}**")
    elif accept:
        told = t("Accept, or choose somebody else. Anybody without a partner is given one by draw.")
    elif free:
        told = t("Choose somebody who has joined. You are a pair once they accept. Everybody else is paired by draw.")
    else:
        told = t("Your partner has to press **Join** first.")
    options = [Option(plain[each], str(entrants[each].person.id)) for each in free]
    return Screen.of(
        told, *rows(accept[:4], width=2), *selects(t("Your partner"), options, "task", tournament.id), *rows([draw])
    )


def selects(placeholder: str, options: Sequence[Option], action: str, *parts: object) -> list[Select]:
    """As many menus as the options need. The last part of each id tells them apart."""
    starts = range(0, len(options), OPTIONS_IN_A_SELECT)
    return [
        Select(
            custom_id(action, *parts, start + 1),
            placeholder if len(starts) == 1 else f"{placeholder} ({number}/{len(starts)})",
            tuple(options[start : start + OPTIONS_IN_A_SELECT]),
        )
        for number, start in enumerate(starts, 1)
    ]


def _how_it_goes(t: Language, tournament: Tournament) -> str:
    terms = tournament.terms
    if terms.format is Format.CUP:
        told = [t("Knockout: the winners of each match go through.")]
    elif terms.format is Format.LEAGUE:
        told = [t("All play all. Each round has a week, and a match is dealt when its players are ready.")]
    elif terms.duplicate:
        told = [t("Every table gets the same cards, and you are compared with those who held yours.")]
    elif terms.setup.variant.points_are_bad:
        told = [t("You change tables every round, and the fewest points win.")]
    elif terms.setup.has_partners:
        told = [t("You change partners every round, and the most points win.")]
    else:
        told = [t("You change tables every round, and the most points win.")]
    if terms.is_evening:
        told.append(t("Finish to earn points for the season. If {count} do, there is wine to win.", count=PRIZES_FROM))
    elif terms.in_pairs:
        told.append(t("Anybody without a partner is given one by draw."))
    return "-# " + " ".join(told)


def _entrants(t: Language, tournament: Tournament) -> str:
    names, active = Names(t, tournament), tournament.active
    pairs, singles = [], []
    for index in active:
        partner, asked = (
            entry.partner_of(tournament, index),
            tournament.index_of(tournament.entrants[index].asked or -1),
        )
        if partner is None:
            singles.append(names[index] if asked is None else f"{names[index]} (→ {names[asked]}?)")
        elif index < partner:
            pairs.append(f"🤝 {names.team((index, partner))}")
    count = f"**{t('Joined: {count}', count=len(active))}**"
    if len(active) < (least := tournament.terms.least_people):
        count += " · " + t("it needs {count}", count=least)
    together = within(t, pairs, 2400)
    return lines(count, together, within(t, singles, 2400 - len(together), ", "))


def _when(t: Language, tournament: Tournament) -> str:
    name = f"**{Names(t, tournament).of(tournament.organiser)}**"
    if tournament.starts_at:
        return "⏰ " + t("It begins {when}. Organiser: {name}.", when=moment_words(tournament.starts_at), name=name)
    told = "⏰ " + t("It begins when {name} presses **Start**.", name=name)
    if tournament.missed_start:
        told = lines(
            told, "-# " + t("I was offline at its time, {time}.", time=timestamp(tournament.missed_start, "f"))
        )
    if not any(each.wants_to_start for each in tournament.entrants):
        return told
    return lines(
        told, "-# " + t("Or when this many more of you do: {count}.", count=max(1, entry.votes_wanted(tournament)))
    )


def _shuffle(t: Language, tournament: Tournament) -> str:
    words = ", ".join(f"“{escaped(word, MAX_CUT_LENGTH)}”" for word in tournament.cuts[-CUTS_SHOWN:])
    more = "…, " if len(tournament.cuts) > CUTS_SHOWN else ""
    cuts = "✂️ " + t("Cuts ({count}): {words}", count=len(tournament.cuts), words=more + words) if words else None
    return lines(cuts, "-# " + t("Shuffle hash: `{hash}`", hash=tournament.commitment))
