"""Keeps the whole bot under Discord's global rate limit, which discord.py only learns of by breaking it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cogs.delivery.drawing import FOR_TABLES

SHARE = 0.8  # of the limit; the rest absorbs bursts and discord.py's own retries
BURST = 5
LEAST_SHARE = 0.25  # of the requests, for work that can go last


class Pacer:
    def __init__(self, limit_a_second: int, now: Callable[[], float]) -> None:
        self._gap = 1 / (limit_a_second * SHARE) if limit_a_second else 0
        self._now = now
        self._free_at = 0.0
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        """Wait for the right to make one request with the bot's token. First come, first served."""
        async with self._queue:
            await FOR_TABLES.catch_up()  # or requests would pile up behind their pictures, and then leave in a burst
            if (wait := self._free_at - self._now() - (BURST - 1) * self._gap) > 0:
                await asyncio.sleep(wait)
            self._free_at = max(self._free_at, self._now()) + self._gap

    async def lull(self) -> None:
        """Wait behind everyone who is queueing now, for work that can go last, but not so long that it starves."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._gap / LEAST_SHARE), self._queue:
                pass
