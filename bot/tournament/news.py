"""Who is to be told what, worked out from a change. An edit notifies nobody, so each of these is a new message."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from bot.tournament import entry, rounds, rulings, standings
from bot.tournament.state import Deed, Match, Stage, Status, Tournament
from bot.tournament.terms import DAY, HOUR


class Topic(StrEnum):
    """The kinds of news."""

    SIGN_UP = "sign_up"  # for those who asked with `notify`
    PARTNER = "partner"  # somebody has asked for one
    REMINDER = "reminder"
    DELAYED = "delayed"  # the bot was down at the start
    BEGUN = "begun"
    LEFT_OUT = "left_out"  # of the start, being in another tournament
    SAT_OUT = "sat_out"
    RESTING = "resting"
    READY = "ready"
    DEADLINE = "deadline"
    WALKOVER = "walkover"
    MOTION = "motion"
    RULING = "ruling"
    STOPPED = "stopped"
    FINISHED = "finished"

    @property
    def kind(self) -> str:
        """Of its notices."""
        return f"tournament {self}"

    @property
    def good_for(self) -> float:
        return HOUR if self in (Topic.BEGUN, Topic.LEFT_OUT, Topic.SAT_OUT, Topic.READY) else 7 * DAY


@dataclass(frozen=True, slots=True)
class News:
    """One message. Its topic and details tell it from every other of its tournament, and name nobody."""

    topic: Topic
    people: Iterable[int]  # user ids
    details: Mapping[str, Any] = field(default_factory=dict)
    thread_id: int | None = None  # if it is not for the tournament's channel


def between(before: Tournament, after: Tournament) -> Iterator[News]:
    if after.stage is Stage.SIGN_UP:
        yield from _of_the_sign_up(before, after)
    yield from _of_rulings(before, after)
    if after.is_open:
        yield from _of_absences(before, after)
    yield from _of_matches(before, after)
    yield from _of_a_new_round(before, after)
    if before.is_open and after.stage is Stage.FINISHED:
        earners = [each.person for each in standings.finishers(after) if each.bottles]
        yield News(Topic.FINISHED, [each.id for each in earners or standings.champions(after)])
    elif before.is_open and not after.is_open and after.stage is not Stage.LOST_CHANNEL:
        people = _ids(after, (each for each in after.active if not after.is_knocked_out(each)))
        is_the_last = after.weekly and not after.next_start
        yield News(Topic.STOPPED, {*people, after.organiser.id} - {0} if is_the_last else people)


def _of_the_sign_up(before: Tournament, after: Tournament) -> Iterator[News]:
    everybody = _ids(after, after.active)
    if after.reminded_of != before.reminded_of and everybody:
        yield News(Topic.REMINDER, everybody, {"start": after.reminded_of})
    if after.missed_start != before.missed_start:
        yield News(Topic.DELAYED, {*everybody, after.organiser.id} - {0})
    asked = {each.person.id: each.asked for each in before.entrants}
    for index, each in enumerate(after.entrants):
        if each.asked not in (None, asked.get(each.person.id)) and entry.partner_of(after, index) is None:
            assert each.asked is not None
            yield News(Topic.PARTNER, [each.asked], {"pair": after.lot((each.person.id, each.asked)).hex()[:8]})


def _of_rulings(before: Tournament, after: Tournament) -> Iterator[News]:
    if (motion := after.motion) and after.motions_made != before.motions_made:
        yield News(Topic.MOTION, _ids(after, rulings.voters(after, motion)), {"number": motion.number})
    for ruling in after.rulings[len(before.rulings) :] if after.is_open else ():
        if ruling.person:
            concerned = [each.id for each in (ruling.person, ruling.substitute) if each]
        elif ruling.match:
            concerned = after.people_at(after.match(*ruling.match))
        else:
            concerned = _ids(after, after.active)
        if ruling.deed is not Deed.WALKOVER:
            yield News(Topic.RULING, concerned, {"number": ruling.number})


def _of_absences(before: Tournament, after: Tournament) -> Iterator[News]:
    were_in = _ids(before, before.active)
    away = [
        index for index, each in enumerate(after.entrants) if each.status is Status.AWAY and each.person.id in were_in
    ]
    if away and before.stage is Stage.SIGN_UP:
        yield News(Topic.LEFT_OUT, _ids(after, away))
    elif away and entry.takes_entries(after):
        yield News(Topic.SAT_OUT, _ids(after, away), {"round": len(before.rounds), "entrants": away})


def _of_a_new_round(before: Tournament, after: Tournament) -> Iterator[News]:
    number = len(after.rounds)
    if number > len(before.rounds) and after.is_open:
        if not before.rounds:
            yield News(Topic.BEGUN, _ids(after, after.active))
        teams = rounds.resting(after, number) if after.teams else ()
        if resting := _ids(after, (each for team in teams for each in after.teams[team] if each in after.active)):
            yield News(Topic.RESTING, resting, {"round": number})


def _of_matches(before: Tournament, after: Tournament) -> Iterator[News]:
    known = {(each.round, each.number): each for each in before.matches}
    walkovers = []
    for match in (each for played in after.rounds[max(len(before.rounds) - 1, 0) :] for each in played.matches):
        was = known.get((match.round, match.number))
        if match.is_walkover and not (was and was.is_walkover):
            walkovers.append(match)
        elif was and match.is_waiting:
            yield from _of_a_waiting_match(after, was, match)
    if people := {user_id for match in walkovers for user_id in after.people_at(match)}:
        yield News(Topic.WALKOVER, people, {"matches": [[each.round, each.number] for each in walkovers]})


def _of_a_waiting_match(tournament: Tournament, was: Match, match: Match) -> Iterator[News]:
    which = {"round": match.round, "number": match.number}
    if match.reminded_of != was.reminded_of:
        yield News(Topic.DEADLINE, tournament.people_at(match), which | {"at": match.deadline}, match.thread_id)
    for index, until in set(match.ready) - set(was.ready):
        others = (each for each in match.seats if each is not None and each != index and each in tournament.active)
        details = which | {"entrant": index, "until": until}
        yield News(Topic.READY, _ids(tournament, others), details, match.thread_id)


def _ids(tournament: Tournament, entrants: Iterable[int]) -> list[int]:
    return [tournament.entrants[each].person.id for each in entrants]
