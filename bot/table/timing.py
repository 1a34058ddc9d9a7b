"""What a table does next when left alone, and when. Every time here is running time (see `Timekeeper`)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.table.place import Venue
from bot.table.session import Ending, Session

MINUTE = 60
DAY = 24 * 60 * MINUTE
IDLE_LOBBY = 15 * MINUTE  # for each seat by itself
IDLE_SLOW_LOBBY = DAY
LOBBY_WAIT = MINUTE  # without a tap, after which a person may have looked away and would miss the start
IDLE_SOLO_GAME = 15 * MINUTE  # before others may close it, or a person's own table is put away
ALL_AWAY = 30 * MINUTE
IDLE_UNHURRIED = 7 * DAY
OWN_TABLE_KEPT = 30 * DAY
UNHURRIED_REMINDER = MINUTE
IDLE_SEAT = 10 * MINUTE  # before the others may hand it to the computer
IDLE_FORFEIT = DAY  # before a seat that is handed over counts as given up
QUESTION = 5 * MINUTE
UNHURRIED_QUESTION = DAY
COUNT_PACES = 10 / 3  # for which a deal's count stays in view: five seconds at the usual pace
RESULT_WAITS = DAY  # for the right to be posted


class Chore(Enum):
    """What a table can do by itself."""

    DEAL = auto()
    MOVE = auto()  # a computer's own, or for a person whose time has run out
    FORCED_CARD = auto()
    REMIND = auto()
    EXPIRE = auto()  # held seats and unanswered questions
    UNSEAT = auto()  # somebody who has gone quiet in a lobby
    ABANDON = auto()
    PUT_AWAY = auto()  # out of memory, until its owner is back
    CLEAR_AWAY = auto()


class Pace(NamedTuple):
    """The seconds for which a table pauses, so that people can follow it."""

    card: float  # before each card that nobody taps
    deal: float  # while the last deal's count is in view

    @classmethod
    def of(cls, hosts: float, own: float = 1) -> Pace:
        """A person who is alone has their `own` multiple of the host's pace, and can cut the count short."""
        return cls(hosts * own, hosts * COUNT_PACES)


def turn_key(session: Session) -> tuple[object, ...]:
    """Changes exactly when the table starts waiting for something new."""
    deals = session.game.deals if session.game else ()
    on_turn = session.on_turn
    return (len(deals), len(deals[-1].moves) if deals else 0, on_turn and on_turn.id, session.is_paused, session.ending)


@dataclass(slots=True)
class Timing:
    """A table's clocks. The first two are stored with each change."""

    turn_began: float
    active_at: float  # when a person last did something
    seen: dict[int, float] = field(default_factory=dict)  # when each person last did
    reminded: bool = False
    result_is_shown: bool = False
    holds: set[str] = field(default_factory=set)  # reasons why players cannot be reached
    held_since: float = 0

    def see(self, user_id: int, now: float) -> None:
        self.active_at = self.seen[user_id] = now

    def hold(self, reason: str, now: float) -> None:
        if not self.holds:
            self.held_since = now
        self.holds.add(reason)

    def release(self, reason: str, now: float, session: Session) -> None:
        """A short clock starts afresh. The long limits only skip the time held, or reconnections would reset them."""
        self.holds.remove(reason)
        if not self.holds:
            lost = now - self.held_since
            self.active_at = min(now, self.active_at + lost)
            self.seen = {user_id: min(now, seen + lost) for user_id, seen in self.seen.items()}
            is_short = session.on_turn and session.setup.clock.is_short
            self.turn_began = now if is_short else min(now, self.turn_began + lost)

    def deadline(self, session: Session) -> float | None:
        seconds = session.setup.clock.seconds
        return self.turn_began + seconds if seconds and session.on_turn and not self.holds else None

    def seat_kept_until(self, session: Session, user_id: int) -> float:
        """When a person who does nothing more loses their seat in a lobby."""
        limit = IDLE_SLOW_LOBBY if session.setup.clock.is_slow else IDLE_LOBBY
        return self.seen.get(user_id, self.active_at) + limit

    def next_chore(self, session: Session, pace: Pace, *, is_forced: bool) -> tuple[float, Chore] | None:
        if session.awaits_unsealing:
            return None
        if session.ending:
            if self.result_is_shown or session.ending is Ending.LOST_CHANNEL:
                return 0, Chore.CLEAR_AWAY
            if session.venue is not Venue.OWN:
                return self.turn_began + RESULT_WAITS, Chore.CLEAR_AWAY
        chores = [(proposal.expires_at, Chore.EXPIRE) for proposal in session.proposals]
        if session.held:
            chores.append((session.held_until, Chore.EXPIRE))
        if session.game and not (session.ending or session.is_paused or session.on_turn):
            # A computer starts thinking at once, and the table keeps its card back until the pace is up.
            chores.append((self.turn_began + pace.deal, Chore.DEAL) if session.game.needs_deal else (0, Chore.MOVE))
        if is_forced:
            chores.append((self.turn_began + pace.card, Chore.FORCED_CARD))
        if session.venue is Venue.OWN:
            chores.append((max(self.active_at, self.turn_began) + IDLE_SOLO_GAME, Chore.PUT_AWAY))
        elif not self.holds:
            chores += self._patience(session)
        return min(chores, key=lambda chore: chore[0], default=None)

    def _patience(self, session: Session) -> Iterator[tuple[float, Chore]]:
        """The limits on how long people may take."""
        if session.in_lobby:
            yield from ((self.seat_kept_until(session, player.id), Chore.UNSEAT) for player in session.players)
            return
        clock = session.setup.clock
        if clock.seconds is None:
            yield self.active_at + IDLE_UNHURRIED, Chore.ABANDON
        elif session.is_paused:
            yield self.turn_began + (ALL_AWAY if clock.is_short else IDLE_UNHURRIED), Chore.ABANDON
        elif session.on_turn:
            yield self.turn_began + clock.seconds, Chore.MOVE
        if session.on_turn and not self.reminded:
            wait = clock.seconds / 2 if clock.seconds and clock.is_short else UNHURRIED_REMINDER
            yield self.turn_began + wait, Chore.REMIND
