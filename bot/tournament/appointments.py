"""What happens by the calendar: a sign-up that appears, the reminder, the start, and next week's evening.

`clock` is Unix time here, and `now` is running time.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta, tzinfo

from bot.tournament import entry
from bot.tournament.entry import Field
from bot.tournament.state import Stage, Tournament, Weekly
from bot.tournament.terms import DAY, MINUTE

SIGN_UP_DAYS = 3  # before a weekly evening
REMINDER = 15 * MINUTE  # before the start
GRACE = 15 * MINUTE  # a bot that is back later than this after a start does not deal
THIN_WEEKS = 3  # in a row with too few, after which a series stops
WEEK = timedelta(weeks=1)


def keep(tournament: Tournament, field: Field, clock: float, now: float) -> Tournament:
    """Do whatever is due."""
    if tournament.stage not in (Stage.PLANNED, Stage.SIGN_UP) or tournament.starts_at is None:
        return tournament
    ahead = tournament.starts_at - clock
    if ahead < -GRACE or (ahead <= 0 and tournament.stage is Stage.PLANNED):
        if tournament.weekly:
            return tournament.closed(Stage.MISSED)
        return replace(tournament, starts_at=None, missed_start=tournament.starts_at, posted_at=now)
    if tournament.stage is Stage.PLANNED:
        return replace(tournament, stage=Stage.SIGN_UP, posted_at=now) if ahead <= SIGN_UP_DAYS * DAY else tournament
    if ahead <= 0:
        return entry.start(tournament, field)
    return replace(tournament, reminded_of=tournament.starts_at) if ahead <= REMINDER else tournament


def next_due(tournament: Tournament) -> float | None:
    """In Unix time."""
    starts_at = tournament.starts_at
    if starts_at and tournament.stage is Stage.PLANNED:
        return starts_at - SIGN_UP_DAYS * DAY
    if starts_at and tournament.stage is Stage.SIGN_UP:
        return starts_at if tournament.reminded_of == starts_at else starts_at - REMINDER
    return None


def next_week(closed: Tournament, zone: tzinfo, clock: float) -> tuple[Weekly, float] | None:
    """The evening that follows one that has just closed, and its start. Weeks that have gone by are passed over."""
    if closed.weekly is None or closed.stage is Stage.LOST_CHANNEL:
        return None
    thin_weeks = 0 if closed.rounds else closed.weekly.thin_weeks + (closed.stage is Stage.NEVER_STARTED)
    wall = closed.weekly.wall + WEEK
    while (starts_at := wall.replace(tzinfo=zone).timestamp()) <= clock:
        wall += WEEK
    return (Weekly(wall, thin_weeks, is_repeat=True), starts_at) if thin_weeks < THIN_WEEKS else None
