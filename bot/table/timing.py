"""What a table does next when left alone, and when. Clocks live in memory, so they start afresh after a restart."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.table.session import Session

MINUTE = 60
IDLE_LOBBY = 15 * MINUTE
IDLE_SOLO_GAME = 15 * MINUTE
ALL_AWAY = 30 * MINUTE
IDLE_WITH_NO_CLOCK = 7 * 24 * 60 * MINUTE
REMINDER_WITH_NO_CLOCK = MINUTE
IDLE_SEAT = 10 * MINUTE  # before the others may hand it to the computer
QUESTION = 5 * MINUTE
QUESTION_WITH_NO_CLOCK = 24 * 60 * MINUTE


class Chore(Enum):
    DEAL = auto()
    MOVE = auto()  # a computer's own, or for a person whose time has run out
    REMIND = auto()
    EXPIRE = auto()  # held seats and unanswered questions
    ABANDON = auto()


def turn_key(session: Session) -> tuple[object, ...]:
    """Changes exactly when the table starts waiting for something new."""
    deals = session.game.deals if session.game else ()
    on_turn = session.on_turn
    return (len(deals), len(deals[-1].moves) if deals else 0, on_turn and on_turn.id, session.is_paused, session.ending)


@dataclass(slots=True)
class Timing:
    turn_began: float
    active_at: float  # when a person last did something
    reminded: bool = False
    holds: set[str] = field(default_factory=set)  # reasons why players cannot be reached
    held_since: float = 0

    def hold(self, reason: str, now: float) -> None:
        if not self.holds:
            self.held_since = now
        self.holds.add(reason)

    def release(self, reason: str, now: float, session: Session) -> None:
        """A move's clock starts afresh. The long limits only skip the time held, or reconnections would reset them."""
        self.holds.remove(reason)
        if not self.holds:
            lost = now - self.held_since
            self.active_at = min(now, self.active_at + lost)
            self.turn_began = now if self.deadline(session) else min(now, self.turn_began + lost)

    def deadline(self, session: Session) -> float | None:
        seconds = session.setup.clock.seconds
        return self.turn_began + seconds if seconds and session.on_turn and not self.holds else None

    def next_chore(self, session: Session, pace: float) -> tuple[float, Chore] | None:
        if session.ending:
            return None
        chores = [(proposal.expires_at, Chore.EXPIRE) for proposal in session.proposals]
        if session.held:
            chores.append((session.held_until, Chore.EXPIRE))
        if session.game and not session.is_paused and not session.on_turn:
            # A computer starts thinking at once, and the table keeps its card back until the pace is up.
            chores.append((self.turn_began + pace, Chore.DEAL) if session.game.needs_deal else (0, Chore.MOVE))
        if not self.holds:
            chores += self._patience(session)
        return min(chores, key=lambda chore: chore[0], default=None)

    def _patience(self, session: Session) -> list[tuple[float, Chore]]:
        """The limits on how long people may take."""
        seconds = session.setup.clock.seconds
        if session.in_lobby:
            return [(self.active_at + IDLE_LOBBY, Chore.ABANDON)]
        chores = []
        if seconds is None:
            chores.append((self.active_at + IDLE_WITH_NO_CLOCK, Chore.ABANDON))
        elif session.is_paused:
            chores.append((self.turn_began + ALL_AWAY, Chore.ABANDON))
        elif session.on_turn:
            chores.append((self.turn_began + seconds, Chore.MOVE))
        if session.on_turn and not self.reminded:
            chores.append((self.turn_began + (seconds / 2 if seconds else REMINDER_WITH_NO_CLOCK), Chore.REMIND))
        return chores
