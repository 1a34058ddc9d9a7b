"""What an entrant is told of their own place: on joining, in their table's thread, and on leaving."""

from __future__ import annotations

from discord import ButtonStyle

from bot.text.translations import Language
from bot.tournament import entry, rounds
from bot.tournament.standings import standings
from bot.tournament.state import Match, Stage, Status, Tournament
from bot.tournament.terms import MINUTE
from cogs.tournament.screens.parts import Names, round_name, table_name, title
from cogs.ui.blocks import GREY, Button, Screen, custom_id, lines, rows
from cogs.ui.confirming import confirmation
from cogs.ui.text import timestamp


def joined_screen(t: Language, tournament: Tournament, user_id: int) -> Screen:
    if match := tournament.match_of(user_id):
        return Screen.of(lines(t("Your seat is yours again."), _where(t, match)))
    if tournament.stage is Stage.PLAYING:
        told = t("You play from the next round, and get the worst score of each round that you have missed.")
    else:
        told = t("You have joined, and will be mentioned when it begins.")
    partner = Button(t("Choose partner"), custom_id("tpartner", tournament.id))
    return Screen.of(told, *rows([partner] * tournament.terms.may_choose_partners), colour=GREY)


def clash_screen(t: Language, other: Tournament) -> Screen:
    told = t(
        "You are in {title} in {channel} at the same time, so leave that first.",
        title=f"**{title(t, other)}**",
        channel=f"<#{other.channel_id}>",
    )
    return Screen.of(told, colour=GREY)


def my_table_screen(t: Language, tournament: Tournament, user_id: int) -> Screen:
    index = tournament.index_of(user_id)
    if index is not None and tournament.entrants[index].status is Status.AWAY and entry.takes_entries(tournament):
        return Screen.of(t("You are sitting out."), *rows([back_button(t, tournament)]), colour=GREY)
    index, match = tournament.require_in(user_id), tournament.match_of(user_id)
    if match:
        return Screen.of(lines(_where(t, match), Names(t, tournament).match(match)))
    if tournament.is_knocked_out(index) or len(tournament.rounds) == tournament.round_count:
        told = t("You have played your last match. Anybody can follow the rest on the standings.")
    else:
        told = t("You have no table just now, and will be mentioned when the next round begins.")
    line = next((each for each in standings(tournament) if index in each.members and each.played), None)
    return Screen.of(lines(told, t("Your place: {place}.", place=line.place) if line else None), colour=GREY)


def back_button(t: Language, tournament: Tournament) -> Button:
    return Button(t("I am back"), custom_id("tjoin", tournament.id), ButtonStyle.primary)


def ready_button(t: Language, tournament: Tournament, match: Match) -> Button:
    return Button(t("Ready"), custom_id("tready", tournament.id, match.round, match.number), ButtonStyle.success)


def table_notice(t: Language, tournament: Tournament, match: Match, now: float, shift: float) -> Screen:
    """The first message in a match's thread."""
    people, setup = tournament.seated(match), tournament.terms.setup
    sides = [
        " & ".join(f"<@{person.id}>" if (person := people[seat]) else "🤖" for seat in side)
        for side in setup.variant.sides(setup.seats)
    ]
    told = [
        f"**{round_name(t, tournament, match.round)} · {table_name(t, match)}**",
        (" – " if len(sides) == 2 else ", ").join(sides),
    ]
    ready = None
    if match.is_walkover:
        winner = None if match.winner is None else Names(t, tournament).sides(match)[match.winner]
        told.append(
            t("A walkover for {name}.", name=winner) if winner else t("It was not played, and neither side wins.")
        )
    elif match.is_waiting and match.deadline and tournament.is_open:
        told += _readiness(t, tournament, match, now, timestamp(match.deadline + shift, "f"))
        ready = ready_button(t, tournament, match)
    elif not match.is_over and not tournament.is_open:
        told.append(t("The tournament is cancelled."))
    told.append("-# " + t("The standings are in {channel}.", channel=f"<#{tournament.channel_id}>"))
    return Screen.notice(lines(*told), ready, mentions=tuple(each.id for each in people if each))


def leave_question(t: Language, tournament: Tournament) -> Screen:
    if tournament.terms.is_evening:
        told = t("Leave the evening? A computer finishes your game, and you give up your place unless you join again.")
    else:
        told = t(
            "Leave for good? A computer plays on with your partner, and a side with nobody left loses its matches."
        )
    return confirmation(t, told, yes=custom_id("tquit", tournament.id), back=custom_id("tstay"))


def _readiness(t: Language, tournament: Tournament, match: Match, now: float, deadline: str) -> list[str]:
    names, waiting = Names(t, tournament), rounds.not_ready(tournament, match, now)
    terms = t("If it has not begun by {time}, the side that was ready wins by walkover.", time=deadline)
    if not tournament.terms.setup.clock.is_slow:
        terms = t("Being ready lasts {count} minutes.", count=rounds.READY_FOR // MINUTE) + f" {terms}"
    return [
        t("Agree on a time here. It is dealt once you have all pressed **Ready**."),
        " · ".join(
            f"{'⏳' if each in waiting else '✋'} {names[each]}" for each in tournament.active if each in match.seats
        ),
        f"-# {terms}",
    ]


def _where(t: Language, match: Match) -> str:
    return "👉 " + (f"<#{match.thread_id}>" if match.thread_id else t("Its thread is being opened."))
