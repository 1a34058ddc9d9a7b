"""Watched background work."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    """Background work that is kept alive, logged when it fails, and stopped together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self.stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        return self.watch(asyncio.create_task(work))

    def watch(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._running.add(task)
        task.add_done_callback(self._finished)
        if self.stopped:
            task.cancel()
        return task

    async def stop(self, patience: float = 0) -> None:
        """Cancel whatever has not finished within `patience` seconds."""
        if patience and self._running:
            await asyncio.wait(self._running, timeout=patience)
        self.stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed", exc_info=task.exception())
