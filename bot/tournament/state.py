"""Everything that is stored about one tournament. It is immutable, and the rules are functions of it."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import TypeVar

from bot.engine import Shuffle
from bot.table import Person
from bot.table.place import Kind, Occasion
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import fixtures
from bot.tournament.mixing import Seating, Seats
from bot.tournament.terms import Format, Terms

T = TypeVar("T")

NOBODY = Person(0, "")  # stands for a person who has erased their data
PRIZES_FROM = 4  # finishers of an evening


class Stage(StrEnum):
    """How far a tournament has come, or why it stopped."""

    PLANNED = "planned"  # a weekly evening whose sign-up has yet to appear
    SIGN_UP = "sign_up"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    NEVER_STARTED = "never_started"
    SKIPPED = "skipped"  # a week, by a ruling
    MISSED = "missed"  # a week, because the bot was down
    LOST_CHANNEL = "lost_channel"


class Status(StrEnum):
    """Whether an entrant still takes part."""

    IN = "in"
    AWAY = "away"  # missed a round of an evening, and sits out until they come back
    LEFT = "left"
    REMOVED = "removed"  # by a ruling, and so for good


class Deed(StrEnum):
    """What the organiser or a manager can rule."""

    REMOVE = "remove"
    REPLACE = "replace"
    WALKOVER = "walkover"
    EXTEND = "extend"
    SKIP = "skip"  # a week of a series
    MOVE = "move"  # a series, to another time
    STOP = "stop"  # a series
    CANCEL = "cancel"


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person who joined. Once play has begun, matches and teams know them by their place in the list."""

    person: Person
    status: Status = Status.IN
    asked: int | None = None  # the user whom they want as a partner; two who ask each other are a pair
    has_cut: bool = False
    wants_to_start: bool = False
    from_round: int = 0  # before which a computer plays their seat
    vote: bool | None = None  # on the motion


@dataclass(frozen=True, slots=True)
class Played:
    """What came of one game."""

    deals: tuple[tuple[int, ...], ...]  # each side's points in each deal
    winners: tuple[int, ...]  # sides; none if the game was called off
    attended: tuple[int, ...]  # the seats in which a person played most of the cards
    present: tuple[int, ...] = ()  # those that had a person at the finish

    def points(self, side: int) -> int:
        return sum(deal[side] for deal in self.deals)


@dataclass(frozen=True, slots=True)
class Match:
    """One table of one round: a single game in an evening, and up to `best_of` between two teams otherwise."""

    round: int
    number: int
    seats: Seats
    teams: tuple[int, ...] = ()  # one a side, except in an evening
    deal_at: float | None = None  # when its next game is dealt; None while a league's players get ready
    deadline: float | None = None
    ready: tuple[tuple[int, float], ...] = ()  # who has said so, and until when it holds
    games: tuple[Played, ...] = ()
    is_over: bool = False
    winner: int | None = None  # a side; none in an evening, or after a walkover against both
    is_walkover: bool = False
    thread_id: int | None = None
    is_archived: bool = False
    reminded_of: float | None = None  # a deadline

    @property
    def is_for_computers(self) -> bool:
        """What a duplicate round of one table is compared with. It has no thread, and no table but in name."""
        return all(each is None for each in self.seats)

    @property
    def is_waiting(self) -> bool:
        return self.deal_at is None and not self.is_over

    def games_won(self, side: int) -> int:
        return sum(side in game.winners for game in self.games)


@dataclass(frozen=True, slots=True)
class Round:
    """The matches that are played at the same time."""

    number: int
    matches: tuple[Match, ...]
    ended_at: float | None = None
    is_revealed: bool = False  # a duplicate round's cards are no longer secret


@dataclass(frozen=True, slots=True)
class Ruling:
    """A decision of the organiser or a manager, as it is confirmed and logged."""

    deed: Deed
    by: Person
    at: float  # Unix time
    person: Person | None = None  # who is removed or replaced
    substitute: Person | None = None
    match: tuple[int, int] | None = None  # its round and number; an extension with none puts off the start
    side: int | None = None  # that is given a walkover
    seconds: int = 0
    number: int = 0
    moment: datetime | None = None  # that a series is moved to, in the server's time zone
    by_vote: bool = False  # `by` only asked for it

    def can_change_results(self, *, has_begun: bool) -> bool:
        """All but the time of the start can, and calling off what has not begun."""
        is_about_somebody = self.person is not None or self.match is not None
        return is_about_somebody or (self.deed is Deed.CANCEL and has_begun)


@dataclass(frozen=True, slots=True)
class Weekly:
    """What makes an evening one of a series. Each evening plans the next as it closes."""

    wall: datetime  # this week's start on the server's wall clock, with no zone
    thin_weeks: int = 0  # in a row before this one, which too few joined
    is_repeat: bool = False  # not its first week


@dataclass(frozen=True, slots=True)
class Tournament:
    """An evening, a cup or a league. Times are running time, unless a comment says otherwise."""

    id: str
    guild_id: int
    channel_id: int
    language: str
    terms: Terms
    organiser: Person
    secret: str
    posted_at: float
    starts_at: float | None = None  # Unix time, since it is an appointment
    number: int = 1  # among the server's tournaments
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    cuts: tuple[str, ...] = ()
    teams: tuple[tuple[int, ...], ...] = ()  # of a cup, in order of seeding, or of a league
    rounds: tuple[Round, ...] = ()
    plan: tuple[Seating, ...] = ()  # an evening's later rounds, if nobody comes or goes
    rulings: tuple[Ruling, ...] = ()
    unconfirmed: tuple[Ruling, ...] = ()  # at most one for each official
    rulings_asked: int = 0
    motion: Ruling | None = None  # asked for by an official who plays, and waiting for the others
    motions_made: int = 0
    barred: tuple[str, ...] = ()  # a hash of each person who may not join and has erased their data
    weekly: Weekly | None = None
    next_start: float | None = None  # Unix time of the evening that this one planned
    reminded_of: float | None = None  # a start
    missed_start: float | None = None  # Unix time of a start that the bot was down for
    had_no_sign_up: bool = False  # it was closed while it was only planned
    prizes_from: int = 8  # finishers; closing sets it, so that what an evening paid stays true
    ended_at: float | None = None  # Unix time
    is_put_away: bool = False  # its last messages are out, so nothing need look at it again

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.PLANNED, Stage.SIGN_UP, Stage.PLAYING)

    @property
    def is_tidy(self) -> bool:
        """Whether it is over, with every table closed, every thread archived and every seal lifted."""
        is_sealed = self.terms.duplicate and not all(each.is_revealed for each in self.rounds)
        return not self.is_open and not is_sealed and all(match.is_archived for match in self.matches)

    @property
    def round_count(self) -> int:
        if self.terms.format is Format.CUP:
            return fixtures.cup_rounds(len(self.teams))
        return self.terms.rounds if self.terms.is_evening else fixtures.league_rounds(len(self.teams))

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(index for index, entrant in enumerate(self.entrants) if entrant.status is Status.IN)

    @property
    def matches(self) -> Iterator[Match]:
        return (match for each in self.rounds for match in each.matches)

    @property
    def current(self) -> tuple[Match, ...]:
        """The matches that have yet to be decided."""
        is_on = self.stage is Stage.PLAYING and self.rounds
        return tuple(match for match in self.rounds[-1].matches if not match.is_over) if is_on else ()

    @property
    def commitment(self) -> str:
        """The hash on a duplicate evening's sign-up."""
        return self.shuffle(1).commitment

    def shuffle(self, number: int) -> Shuffle:
        """A duplicate round's shuffle. Each secret is the hash of the next, so it proves that one and hides it."""
        secret = self.secret
        for _ in range(number, self.terms.rounds + 1):
            secret = Shuffle(secret).commitment
        return Shuffle(secret, self.cuts)

    def lot(self, label: object) -> bytes:
        """A sort key that draws lots."""
        return Shuffle(self.secret).digest("lot", str(label))

    def table_id(self, match: Match, game: int | None = None) -> str:
        """The id of a match's game, by default its next. It is derived, so that no retry can open a second table."""
        name = f"{self.id} {match.round} {match.number} {len(match.games) if game is None else game}"
        return base64.b32encode(hashlib.sha256(name.encode()).digest()).decode().lower()[:12]

    def table_ids(self, match: Match) -> list[str]:
        """Those of a match's games so far, and of its next."""
        return [self.table_id(match, game) for game in range(len(match.games) + 1)]

    def occasion(self, number: int) -> Occasion:
        """What a round's tables are for."""
        return Occasion(Kind.TOURNAMENT, f"{self.id} {number}", sealed=self.terms.duplicate)

    def is_secret(self, number: int) -> bool:
        """Until every table has played a duplicate round, even a score says something about the cards."""
        return self.terms.duplicate and self.rounds[number - 1].ended_at is None

    def first_dealer(self, number: int) -> int:
        """The seat that deals first, at every table of a round."""
        return self.lot(f"dealer {number}")[0] % self.terms.setup.seats

    def index_of(self, user_id: int) -> int | None:
        return next((index for index, entrant in enumerate(self.entrants) if entrant.person.id == user_id), None)

    def require_in(self, user_id: int) -> int:
        index = self.index_of(user_id)
        if index is None or index not in self.active:
            raise Refusal(N_("You are not in this tournament."))
        return index

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal(N_("That tournament is over, so start another with `/tressette tournament`."))

    def match(self, round_number: int, number: int) -> Match:
        found = next((each for each in self.matches if (each.round, each.number) == (round_number, number)), None)
        if found is None:
            raise Refusal(N_("This tournament has no such match."))
        return found

    def match_of(self, user_id: int) -> Match | None:
        """The undecided match that a person is in."""
        return next((each for each in self.current if user_id in self.people_at(each)), None)

    def people_at(self, match: Match) -> list[int]:
        """Their user ids."""
        return [person.id for person in self.seated(match) if person]

    def team_of(self, index: int) -> int | None:
        return next((number for number, members in enumerate(self.teams) if index in members), None)

    def is_knocked_out(self, index: int) -> bool:
        losers = {each.teams[1 - each.winner] for each in self.matches if each.winner is not None}
        return self.terms.format is Format.CUP and self.team_of(index) in losers

    def seated(self, match: Match) -> tuple[Person | None, ...]:
        """Who is to sit in each seat. A computer plays for whoever has gone, or has yet to come in."""
        active = {each for each in self.active if self.entrants[each].from_round <= match.round}
        return tuple(
            self.entrants[each].person if each is not None and each in active else None for each in match.seats
        )

    def with_entrant(self, index: int, entrant: Entrant) -> Tournament:
        return replace(self, entrants=_with(self.entrants, index, entrant))

    def with_round(self, changed: Round) -> Tournament:
        return replace(self, rounds=_with(self.rounds, changed.number - 1, changed))

    def with_match(self, match: Match) -> Tournament:
        before = self.rounds[match.round - 1]
        return self.with_round(replace(before, matches=_with(before.matches, match.number - 1, match)))

    def closed(self, stage: Stage) -> Tournament:
        if not self.is_open:
            return self
        cleared = replace(self, plan=(), unconfirmed=(), motion=None, barred=(), prizes_from=PRIZES_FROM)
        return replace(cleared, stage=stage, had_no_sign_up=self.stage is Stage.PLANNED)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
