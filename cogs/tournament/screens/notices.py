"""A tournament's news, in words. Each is worded as it is sent, and gives None if it is no longer true."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.text.translations import N_, Language
from bot.tournament import appointments, entry, rounds, rulings
from bot.tournament.news import Topic
from bot.tournament.standings import finishers
from bot.tournament.state import Deed, Match, Stage, Status, Tournament
from bot.tournament.terms import Format
from cogs.tournament.screens.board import MEDALS, earned, winners_line
from cogs.tournament.screens.entrants import back_button, ready_button
from cogs.tournament.screens.parts import (
    Names,
    join_button,
    moment_words,
    motion_line,
    round_name,
    ruling_line,
    table_button,
    title,
    vote_button,
    within,
)
from cogs.tournament.screens.signup import why_stopped
from cogs.ui.blocks import Button, Screen, custom_id, lines
from cogs.ui.text import SEASON_POINTS, mentions, timestamp

MESSAGE_LENGTH = 2000
MAX_CONGRATULATED = 20


@dataclass(frozen=True, slots=True)
class Story:
    """What a notice is worded from. `now` is running time, and `shift` turns that into Unix time."""

    tournament: Tournament
    people: Sequence[int]
    details: Mapping[str, Any]
    now: float
    shift: float

    @property
    def match(self) -> Match:
        return self.tournament.match(self.details["round"], self.details["number"])

    def those(self, status: Status) -> list[int]:
        """Those whom it concerns who still have this status."""
        found = {each.person.id for each in self.tournament.entrants if each.status is status}
        return [each for each in self.people if each in found]


def _sign_up(t: Language, story: Story) -> Screen | None:
    """For those who asked to hear of games in the channel."""
    tournament = story.tournament
    if tournament.stage is not Stage.SIGN_UP or not story.people:
        return None
    when = f"⏰ {moment_words(tournament.starts_at)}" if tournament.starts_at else None
    stop = Button(t("Stop mentions"), custom_id("notify", "off"))
    return _notice(
        t, tournament, "🍷", lines(t("The sign-up is open."), when), story.people, join_button(t, tournament), stop
    )


def _partner(t: Language, story: Story) -> Screen | None:
    tournament, names = story.tournament, Names(t, story.tournament)
    askers = [names[index] for index, each in enumerate(tournament.entrants) if each.asked in story.people]
    if tournament.stage is not Stage.SIGN_UP or not askers:
        return None
    told = t("{name} asks you to be their partner.", name=within(t, askers, 400, ", "))
    answer = Button(t("Choose partner"), custom_id("tpartner", tournament.id))
    return _notice(t, tournament, "🤝", told, story.people, answer)


def _reminder(t: Language, story: Story) -> Screen | None:
    tournament = story.tournament
    if tournament.stage is not Stage.SIGN_UP or tournament.starts_at != story.details["start"]:
        return None
    told = t("It begins at {time}.", time=timestamp(story.details["start"], "t"))
    if is_short := len(tournament.active) < tournament.terms.least_people:
        told += " " + t("It needs at least {limit} people.", limit=tournament.terms.least_people)
    return _notice(t, tournament, "⏰", told, story.those(Status.IN), join_button(t, tournament) if is_short else None)


def _delayed(t: Language, story: Story) -> Screen | None:
    tournament = story.tournament
    told = t("I was offline at its time, so it waits for the organiser to press **Start** on the sign-up.")
    return _notice(t, tournament, "⏰", told, story.people) if tournament.stage is Stage.SIGN_UP else None


def _begun(t: Language, story: Story) -> Screen | None:
    tournament = story.tournament
    told = t("It has begun. Each table has a thread of its own.")
    return _notice(t, tournament, "🍷", told, story.people, table_button(t, tournament)) if tournament.is_open else None


def _left_out(t: Language, story: Story) -> Screen | None:
    told = t("It has begun without you, because you are playing in another tournament.")
    return _notice(t, story.tournament, "💤", told, story.people)


def _sat_out(t: Language, story: Story) -> Screen | None:
    tournament, away = story.tournament, story.those(Status.AWAY)
    if not away or not entry.takes_entries(tournament):
        return None
    told = t("You missed round {number}, so you sit out until you press **I am back**.", number=story.details["round"])
    return _notice(t, tournament, "💤", told, away, back_button(t, tournament))


def _resting(t: Language, story: Story) -> Screen | None:
    tournament, number = story.tournament, story.details["round"]
    if not tournament.is_open or len(tournament.rounds) != number:
        return None
    is_cup = tournament.terms.format is Format.CUP
    told = N_("{round}: you have a bye, and go through.") if is_cup else N_("{round}: you rest.")
    return _notice(t, tournament, "☕", t(told, round=round_name(t, tournament, number)), story.people)


def _ready(t: Language, story: Story) -> Screen | None:
    tournament, match, index = story.tournament, story.match, story.details["entrant"]
    waiting = rounds.not_ready(tournament, match, story.now)
    if match not in tournament.current or not match.is_waiting or not waiting or index in waiting:
        return None
    until = timestamp(story.details["until"] + story.shift, "f" if tournament.terms.setup.clock.is_slow else "t")
    told = t("{name} can play until {time}.", name=f"**{Names(t, tournament)[index]}**", time=until)
    called = [tournament.entrants[each].person.id for each in waiting]
    return Screen.notice(f"✋ {told} {mentions(called)}", ready_button(t, tournament, match), mentions=called)


def _deadline(t: Language, story: Story) -> Screen | None:
    tournament, match, deadline = story.tournament, story.match, story.details["at"]
    if match not in tournament.current or not match.is_waiting or match.deadline != deadline:
        return None
    told = t(
        "A day is left. If the match has not begun by {time}, the side that pressed **Ready** wins by walkover.",
        time=timestamp(deadline + story.shift, "f"),
    )
    return _notice(t, tournament, "⏳", told, story.people, ready_button(t, tournament, match))


def _walkover(t: Language, story: Story) -> Screen | None:
    tournament, names, told = story.tournament, Names(t, story.tournament), []
    for match in (tournament.match(*each) for each in story.details["matches"]):
        if match.winner is None:
            told.append(t("{match}: not played, and neither side wins.", match=names.match(match)))
        else:
            told.append(
                t("{match}: a walkover for {name}.", match=names.match(match), name=names.sides(match)[match.winner])
            )
    return _notice(t, tournament, "🏳️", within(t, told, _room(story.people)), story.people, _standings(t, tournament))


def _motion(t: Language, story: Story) -> Screen | None:
    tournament, motion = story.tournament, rulings.motion_of(story.tournament)
    if motion is None or motion.number != story.details["number"]:
        return None
    return _notice(t, tournament, None, motion_line(t, tournament, motion), story.people, vote_button(t, tournament))


def _ruling(t: Language, story: Story) -> Screen | None:
    tournament = story.tournament
    ruling = next(each for each in tournament.rulings if each.number == story.details["number"])
    seat = table_button(t, tournament) if ruling.deed is Deed.REPLACE and tournament.stage is Stage.PLAYING else None
    return _notice(t, tournament, None, ruling_line(t, tournament, ruling), story.people, seat)


def _stopped(t: Language, story: Story) -> Screen | None:
    tournament = story.tournament
    return _notice(t, tournament, None, lines(why_stopped(t, tournament), _what_follows(t, tournament)), story.people)


def _finished(t: Language, story: Story) -> Screen | None:
    tournament, names, people = story.tournament, Names(t, story.tournament), story.people[:MAX_CONGRATULATED]
    earnings = [
        f"{MEDALS.get(each.place, f'`{each.place:>2}`')} {names.of(each.person)} · {earned(each)}"
        for each in finishers(tournament)
    ]
    legend = f"-# {SEASON_POINTS} " + t("Points for the season's table") if earnings else None
    head, tail = winners_line(t, tournament), lines(legend, _what_follows(t, tournament))
    told = lines(head, within(t, earnings, _room(people) - len(head) - len(tail)), tail)
    season = Button(t("Season's table"), custom_id("evenings", 0, "all", "season")) if earnings else None
    return _notice(t, tournament, None, told, people, _standings(t, tournament), season)


def _what_follows(t: Language, tournament: Tournament) -> str | None:
    if tournament.next_start:
        return "📅 " + t("The next evening: {when}", when=moment_words(tournament.next_start))
    if tournament.weekly:
        told = N_("Too few have come for {count} weeks, so the weekly evenings stop here.")
        return t(told, count=appointments.THIN_WEEKS)
    return None


def _standings(t: Language, tournament: Tournament) -> Button:
    return Button(t("Standings"), custom_id("tall", tournament.id))


def _room(people: Sequence[int]) -> int:
    """For a list, beside the title, the mentions and a count of what is left out."""
    return MESSAGE_LENGTH - len(mentions(people)) - 100


def _notice(
    t: Language, tournament: Tournament, mark: str | None, told: str, people: Sequence[int], *buttons: Button | None
) -> Screen:
    text = lines(f"**{title(t, tournament)}**", f"{mark} {told}" if mark else told, mentions(people))
    return Screen.notice(text, *buttons, mentions=people)


WORDINGS: Mapping[Topic, Callable[[Language, Story], Screen | None]] = {
    Topic.SIGN_UP: _sign_up,
    Topic.PARTNER: _partner,
    Topic.REMINDER: _reminder,
    Topic.DELAYED: _delayed,
    Topic.BEGUN: _begun,
    Topic.LEFT_OUT: _left_out,
    Topic.SAT_OUT: _sat_out,
    Topic.RESTING: _resting,
    Topic.READY: _ready,
    Topic.DEADLINE: _deadline,
    Topic.WALKOVER: _walkover,
    Topic.MOTION: _motion,
    Topic.RULING: _ruling,
    Topic.STOPPED: _stopped,
    Topic.FINISHED: _finished,
}
