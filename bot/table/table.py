"""One running table: a lock, a session that changes only once it is committed, and a timer."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from bot.computer import Level
from bot.engine import Move
from bot.table import seats, timing, turns
from bot.table.house import House
from bot.table.scene import Scene
from bot.table.session import Ending, Session
from bot.table.timing import Chore, Timing, turn_key
from data.database import StorageError

log = logging.getLogger(__name__)

P = ParamSpec("P")
Change = Callable[Concatenate[Session, P], Session]
RETRY_SECONDS = 10


class Table:
    def __init__(self, session: Session, house: House, on_change: Callable[[Table], None]) -> None:
        self.session = session
        self.on_saving: Callable[[Session], None] = lambda session: None  # a chance to prepare; it may yet fail
        self._house = house
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._timing = Timing(turn_began=house.now(), active_at=house.now())
        self._timer: asyncio.TimerHandle | None = None
        self._busy = False
        self._retry_at = 0.0

    def __str__(self) -> str:
        return f"server={self.session.guild_id} channel={self.session.channel_id} game={self.session.id}"

    def scene(self, user_id: int | None = None, deal: int | None = None) -> Scene:
        return Scene.of(self.session, user_id, deal, self.deadline)

    @property
    def deadline(self) -> float | None:
        return self._timing.deadline(self.session)

    @property
    def turn_began(self) -> float:
        return self._timing.turn_began

    @property
    def reminder_is_due(self) -> bool:
        return self._timing.reminded and self.session.on_turn is not None

    @property
    def is_idle_solo_game(self) -> bool:
        """Whether anyone who has not played in it may close it."""
        idle = self._house.now() - self._timing.active_at >= timing.IDLE_SOLO_GAME
        return idle and len(self.session.seated) == 1 and not self._timing.holds

    @property
    def question_expiry(self) -> float:
        """When a question asked now would lapse."""
        unhurried = self.session.setup.clock.seconds is None
        return self._house.now() + (timing.QUESTION_WITH_NO_CLOCK if unhurried else timing.QUESTION)

    async def act(self, user_id: int, change: Change[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make a change for a person. If it raises, nothing has changed."""
        async with self._lock:
            session = change(self.session, *args, **kwargs)
            if any(player.id == user_id for player in session.seated):
                self._timing.active_at = self._house.now()
            await self._commit(session)

    async def close(self, ending: Ending) -> None:
        async with self._lock:
            await self._commit(self.session.closed(ending))

    async def suggestion(self, seat: int, level: Level) -> Move:
        """The move that a computer would make for the seat on turn."""
        session = self.session
        view = session.require_game().view(seat)
        label = f"{view.deal} {len(session.require_game().deals[-1].moves)}"
        return await self._house.computer.move(view, level, int.from_bytes(session.shuffle.digest("think", label)[:4]))

    def remind_now(self) -> None:
        """Bring the reminder forward, for a player whose hand cannot be redrawn."""
        self._timing.reminded = True
        self.wind()

    def hold_clock(self, reason: str) -> None:
        """Charge nobody for the time from now until the same reason is released."""
        if reason not in self._timing.holds:
            self._timing.hold(reason, self._house.now())
            self.wind()

    def release_clock(self, reason: str) -> None:
        if reason in self._timing.holds:
            self._timing.release(reason, self._house.now(), self.session)
            self._changed()

    def wind(self) -> None:
        """Set the timer for the next chore."""
        self.unwind()
        due = self._timing.next_chore(self.session, self._house.pace)
        if due is None or self._busy or self._house.tasks.stopped:
            return
        delay = max(due[0], self._retry_at) - self._house.now()
        if delay > 0:
            self._timer = asyncio.get_running_loop().call_later(delay, self._begin, *due)
        else:
            self._begin(*due)

    def unwind(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _changed(self) -> None:
        self.wind()
        self._on_change(self)

    async def _commit(self, session: Session) -> None:
        before = self.session
        if session.game and not session.game.deals:
            session = self._dealt(session)
        if session.proposals:
            session = seats.carry_out(session)
        if session == before:
            self.wind()
            return
        self.on_saving(session)
        try:
            await self._house.storage.save(before, session, self._house.now())
        except StorageError:
            self._timing.turn_began = self._house.now()  # not the player's fault
            self.wind()
            raise
        self.session = session
        if turn_key(session) != turn_key(before):
            self._timing.turn_began, self._timing.reminded = self._house.now(), False
        if session.ending and not before.ending:
            log.info("Table closed (%s): %s", session.ending, self)
        self._changed()

    def _dealt(self, session: Session) -> Session:
        game = session.require_game()
        return replace(session, game=game.deal(self._house.chance.pack(session.shuffle, len(game.deals) + 1)))

    def _begin(self, due_at: float, chore: Chore) -> None:
        self._busy = True
        self._house.tasks.start(self._do(due_at, chore, turn_key(self.session)))

    async def _do(self, due_at: float, chore: Chore, key: tuple[object, ...]) -> None:
        try:
            move = await self._think() if chore is Chore.MOVE and key == turn_key(self.session) else None
            async with self._lock:
                # A person may have acted while the timer fired or the computer thought.
                still_due = self._timing.next_chore(self.session, self._house.pace) == (due_at, chore)
                if still_due and key == turn_key(self.session):
                    await self._finish(due_at, chore, move)
        except Exception as error:
            log.error("Could not go on, and will try again: %s: %s", self, error, exc_info=_is_bug(error))
            self._retry_at = self._house.now() + RETRY_SECONDS
        self._busy = False
        self.wind()

    async def _think(self) -> Move:
        turn = self.session.require_game().turn
        assert turn is not None
        shown_at = self._timing.turn_began + self._house.pace
        move = await self.suggestion(turn, self.session.setup.level)
        # The same wait for every card, so that a quick one does not tell the table that it was forced.
        await asyncio.sleep(max(0.0, shown_at - self._house.now()) if self._house.pace else 0)
        return move

    async def _finish(self, due_at: float, chore: Chore, move: Move | None) -> None:
        session = self.session
        match chore:
            case Chore.MOVE if move is not None:
                await self._commit(turns.play_for_seat(session, move))
            case Chore.DEAL:
                await self._commit(self._dealt(session))
            case Chore.EXPIRE:
                await self._commit(seats.expire(session, due_at))
            case Chore.ABANDON:
                await self._commit(session.closed(Ending.ABANDONED))
            case Chore.REMIND:
                self._timing.reminded = True
                self._on_change(self)


def _is_bug(error: Exception) -> bool:
    return not isinstance(error, StorageError)
