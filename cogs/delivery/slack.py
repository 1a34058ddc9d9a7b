"""Hands the event loop's spare time to redraws that nobody is waiting on, so that a busy bot skips those first."""

from __future__ import annotations

import asyncio
import time
from collections import deque

from bot.tasks import Tasks
from cogs.delivery.drawing import FOR_ANSWERS

IDLE_LAP = 0.0003  # seconds; a lap of the loop that takes longer had other work in it
MOST_LAPS = 30  # between two redraws, so that even a bot with no time to spare catches up in the end


class Slack:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._queue: deque[asyncio.Event] = deque()

    def ticket(self) -> asyncio.Event:
        """Join the queue. The event is set when its turn comes, and setting it sooner leaves the queue."""
        self._queue.append(asyncio.Event())
        if len(self._queue) == 1:
            self._tasks.start(self._admit())
        return self._queue[-1]

    async def _admit(self) -> None:
        while self._queue:
            if not self._queue[0].is_set():
                await _idle()
            self._queue.popleft().set()


async def _idle() -> None:
    await FOR_ANSWERS.catch_up()  # a loop that never rests keeps the interpreter's lock from the drawing thread
    for _ in range(MOST_LAPS):
        began = time.perf_counter()
        await asyncio.sleep(0)
        if time.perf_counter() - began < IDLE_LAP:
            return
