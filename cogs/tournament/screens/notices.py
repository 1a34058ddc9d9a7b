"""What calls people: to the start, to their tables, and to the prizes. And the answer to "where am I playing?"."""

from __future__ import annotations

from collections.abc import Iterable

from discord import ButtonStyle

from bot.text.translations import Language
from bot.text.words import bottles
from bot.tournament import rounds
from bot.tournament.standings import champions, prizes, standings
from bot.tournament.state import Match, Tournament
from bot.tournament.terms import MINUTE, Format
from cogs.tournament.screens.board import winners_line
from cogs.tournament.screens.parts import Names, round_name, table_name, title, within
from cogs.ui.blocks import GREY, Button, Screen, custom_id, lines
from cogs.ui.confirming import confirmation
from cogs.ui.text import timestamp


def start_notice(t: Language, tournament: Tournament) -> Screen:
    people = [tournament.entrants[each].person.id for each in tournament.active]
    told = t("{title} has begun. Each table has a thread of its own.", title=f"**{title(t, tournament)}**")
    return Screen.notice(lines(f"🍷 {told}", _mentions(people)), _my_table(t, tournament), mentions=tuple(people))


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
        ready = Button(t("Ready"), custom_id("tready", tournament.id, match.round, match.number), ButtonStyle.success)
    elif not match.is_over and not tournament.is_open:
        told.append(t("The tournament is cancelled."))
    else:
        told.append(t("Press **My hand** on the table below to play."))
    told.append("-# " + t("The standings are in {channel}.", channel=f"<#{tournament.channel_id}>"))
    return Screen.notice(lines(*told), ready, mentions=tuple(each.id for each in people if each))


def ready_notice(t: Language, tournament: Tournament, match: Match, user_id: int, now: float, shift: float) -> Screen:
    """Calls the others, because an edit would notify nobody."""
    index = tournament.require_in(user_id)
    others = tuple(tournament.entrants[each].person.id for each in rounds.not_ready(tournament, match, now))
    until = timestamp(dict(match.ready)[index] + shift, "t")
    told = t("{name} can play until {time}.", name=f"**{Names(t, tournament)[index]}**", time=until)
    ready = Button(t("Ready"), custom_id("tready", tournament.id, match.round, match.number), ButtonStyle.success)
    return Screen.notice(f"✋ {told} {_mentions(others)}", ready, mentions=others)


def prize_notice(t: Language, tournament: Tournament) -> Screen:
    names, paid = Names(t, tournament), prizes(tournament)
    people = tuple(person.id for person in champions(tournament))[:20]
    told = within(t, (f"🍷 {names.of(person)}: +{bottles(t, count)}" for person, count in paid), 800)
    text = lines(f"**{title(t, tournament)}** · {winners_line(t, tournament)}", told, _mentions(people))
    return Screen.notice(text, Button(t("Standings"), custom_id("tall", tournament.id)), mentions=people)


def my_table_screen(t: Language, tournament: Tournament, user_id: int) -> Screen:
    index, match = tournament.require_in(user_id), tournament.match_of(user_id)
    if match:
        where = f"<#{match.thread_id}>" if match.thread_id else t("Its thread is being opened.")
        return Screen.of(lines(f"👉 {where}", Names(t, tournament).match(match)))
    team = next((number for number, members in enumerate(tournament.teams) if index in members), None)
    has_lost = any(each.winner is not None and each.teams[1 - each.winner] == team for each in tournament.matches)
    if (tournament.terms.format is Format.CUP and has_lost) or len(tournament.rounds) == tournament.round_count:
        told = t("You have played your last match. Anybody can follow the rest on the standings.")
    else:
        told = t("You have no table just now, and will be mentioned when the next round begins.")
    line = next((each for each in standings(tournament) if index in each.members and each.played), None)
    return Screen.of(lines(told, t("Your place: {place}.", place=line.place) if line else None), colour=GREY)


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
    how = t("Agree on a time here, and press **Ready** when you can play. It is dealt once everybody is ready.")
    if not tournament.terms.setup.clock.is_slow:
        how += " " + t("Being ready lasts {count} minutes.", count=rounds.READY_FOR // MINUTE)
    return [
        how,
        t("If it has not begun by {time}, the side that was ready wins by walkover.", time=deadline),
        " · ".join(
            f"{'⏳' if each in waiting else '✋'} {names[each]}" for each in tournament.active if each in match.seats
        ),
    ]


def _my_table(t: Language, tournament: Tournament) -> Button:
    return Button(t("My table"), custom_id("tmine", tournament.id), ButtonStyle.primary)


def _mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
