"""Running time: the clock that every deadline is set by."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable

from bot.core.tasks import Tasks
from data import notes
from data.database import Database, Run, StorageError

log = logging.getLogger(__name__)

NOTE = "running time"
NOTE_EVERY = 60 * 60  # seconds; a bot that is killed adds at most this much too much to the deadlines
SLIP = 2  # seconds by which the calendar may slip unnoticed, so that a deadline on a screen stays the same


class Timekeeper:
    """Counts seconds as the calendar does, but stands still while the bot is down and ignores a clock that is set.

    So a deadline that is stored in running time has the downtime added to it.
    """

    def __init__(self, database: Database, calendar: Callable[[], float], monotonic: Callable[[], float]) -> None:
        self._database = database
        self._calendar = calendar
        self._monotonic = monotonic
        self._origin = self._behind = self._needed_until = 0.0
        self._tasks = Tasks()
        self._is_running = self._is_noting = False

    async def start(self) -> None:
        noted = await notes.read(self._database.read, NOTE)
        self._origin = (float(noted) if noted else self._calendar()) - self._monotonic()
        self._is_running = True

    async def stop(self) -> None:
        was_running = self._is_running
        self._is_running = False
        await self._tasks.stop()
        if was_running:
            await self._note()

    def now(self) -> float:
        return self._origin + self._monotonic()

    def on_calendar(self, moment: float) -> float:
        """The Unix time at which a moment of running time will come, if the bot keeps running."""
        behind = self._calendar() - self.now()
        if abs(behind - self._behind) > SLIP:
            self._behind = behind
        return moment + self._behind

    async def note(self, run: Run) -> None:
        """Stores the time now. It costs least as part of a commit that is being made anyway."""
        await notes.write(run, NOTE, str(self.now()))

    def keep_until(self, moment: float) -> None:
        """Store the time now and then until a deadline, so that a quiet spell counts even if the bot is killed."""
        self._needed_until = max(self._needed_until, moment)
        if not self._is_noting and moment > self.now() + NOTE_EVERY:
            self._is_noting = True
            self._tasks.start(self._keep_noting())

    async def _keep_noting(self) -> None:
        while self.now() + NOTE_EVERY < self._needed_until:
            await asyncio.sleep(NOTE_EVERY)
            await self._note()
        self._is_noting = False

    async def _note(self) -> None:
        try:
            await self.note(self._database.write)
        except StorageError as error:
            log.warning("The running time could not be stored: %s", error)
