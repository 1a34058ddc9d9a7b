"""Whatever the bot is to do later. A job is stored with the change that calls for it, and so outlives a restart.

A job stays stored until its handler has returned. So it is done at least once, and must be safe to do again.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from bot.core.personal import PersonalData
from bot.core.retry import retrying
from bot.core.tasks import Tasks
from bot.core.timekeeper import Timekeeper
from data.core import jobs
from data.core.jobs import JobRow
from data.database import Database, Run, StorageError

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
TIDYING = "tidying"
_SHORTEST_WAIT = 0.001  # seconds; a timer may fire a little early


class NotNow(Exception):
    """A handler cannot do its job just now, and wants to be tried again."""


@dataclass(frozen=True, slots=True)
class Job:
    """A job that has fallen due. `late_by` is in seconds: after downtime its handler may do something else instead."""

    key: str
    guild_id: int
    due_at: float
    late_by: float


Handler = Callable[[Job], Awaitable[float | None]]  # gives when the job is next due, or None if it is done for good


class Schedule(PersonalData):
    """Runs each job when it falls due. A job is named by its kind and its key, which must hold nobody's id or name."""

    def __init__(self, database: Database, calendar: Callable[[], float], timekeeper: Timekeeper) -> None:
        self._database = database
        self._calendar = calendar
        self._timekeeper = timekeeper
        self._handlers: dict[str, Handler] = {TIDYING: self._tidy}
        self._in_running_time: set[str] = set()
        self._daily: list[Callable[[], Awaitable[None]]] = []
        self._tasks = Tasks()
        self._in_hand: set[int] = set()
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._timer: asyncio.TimerHandle | None = None
        self._is_started = False

    def handle(self, kind: str, handler: Handler, *, running_time: bool = False) -> None:
        """Say who does a kind of job. Its times are Unix times, or else stand still while the bot is down."""
        self._handlers[kind] = handler
        if running_time:
            self._in_running_time.add(kind)

    def daily(self, work: Callable[[], Awaitable[None]]) -> None:
        """Have some tidying done at the start, and once a day from then on."""
        self._daily.append(work)

    async def put(self, run: Run, kind: str, key: str, due_at: float, guild_id: int = 0) -> None:
        """Store a job in a transaction, in place of any with the same name."""
        await jobs.put(run, kind, key, guild_id, due_at)
        self._wake()

    async def put_now(self, kind: str, key: str = "", guild_id: int = 0) -> None:
        """Store a job that is due at once, in a transaction of its own."""
        async with self._database.writing() as run:
            await self.put(run, kind, key, self._now(kind), guild_id)

    async def cancel(self, run: Run, kind: str, key: str) -> None:
        await jobs.delete(run, kind, key)

    def start(self) -> None:
        """Begin, once every handler is known and Discord can be reached."""
        if not self._is_started:
            self._is_started = True
            self._tasks.start(retrying(partial(self.put_now, TIDYING)))

    async def stop(self) -> None:
        await self._tasks.stop()
        if self._timer:
            self._timer.cancel()

    async def delete_server(self, guild_id: int) -> None:
        async with self._database.writing() as run:
            await jobs.delete_server(run, guild_id)

    def _now(self, kind: str) -> float:
        return self._timekeeper.now() if kind in self._in_running_time else self._calendar()

    def _wake(self) -> None:
        if self._is_started and not self._tasks.stopped:
            self._tasks.start(retrying(self._look))

    async def _look(self) -> None:
        """Begin what is due, and set the timer. It reads as a writer, so it sees the transaction that woke it."""
        async with self._database.writing() as run:
            now = {kind: self._now(kind) for kind in self._handlers}
            for job in await jobs.due(run, now):
                if job.id not in self._in_hand:
                    self._in_hand.add(job.id)
                    self._tasks.start(self._do(job))
            coming = await jobs.coming(run, now)
            for kind in coming.keys() & self._in_running_time:
                self._timekeeper.keep_until(coming[kind])
            if self._timer:
                self._timer.cancel()
            # At most a day, since a timer does not follow the calendar if the system's clock is set.
            wait = min([DAY, *(due_at - self._now(kind) for kind, due_at in coming.items())])
            self._timer = asyncio.get_running_loop().call_later(max(wait, _SHORTEST_WAIT), self._wake)

    async def _do(self, job: JobRow) -> None:
        await retrying(partial(self._try, job), lambda error: isinstance(error, Exception))
        self._in_hand.remove(job.id)
        self._wake()

    async def _try(self, job: JobRow) -> None:
        async with self._turns.setdefault((job.kind, job.key), asyncio.Lock()):
            if await jobs.find(self._database.read, job.kind, job.key) != job:
                return  # it has been cancelled, or put again
            late_by = self._now(job.kind) - job.due_at
            try:
                next_at = await self._handlers[job.kind](Job(job.key, job.guild_id, job.due_at, late_by))
            except Exception as error:
                if not isinstance(error, NotNow | StorageError):
                    log.exception("A job failed: %s %s", job.kind, job.key)
                raise
            async with self._database.writing() as run:
                await jobs.finish(run, job, next_at)

    async def _tidy(self, job: Job) -> float:
        for work in self._daily:
            await work()
        return self._calendar() + DAY
