"""Keeps the whole bot under Discord's global rate limit, which discord.py only learns of by breaking it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

SHARE = 0.8  # of the limit; the rest absorbs bursts and discord.py's own retries
BURST = 5


class Pacer:
    def __init__(self, limit_a_second: int, now: Callable[[], float]) -> None:
        self._gap = 1 / (limit_a_second * SHARE) if limit_a_second else 0
        self._now = now
        self._free_at = 0.0

    async def turn(self) -> None:
        """Wait for the right to make one request with the bot's token. First come, first served."""
        now = self._now()
        self._free_at = max(self._free_at, now) + self._gap
        wait = self._free_at - now - BURST * self._gap
        if wait > 0:
            await asyncio.sleep(wait)

    async def lull(self) -> None:
        """Wait until nobody is queueing, for work that can go last."""
        while (wait := self._free_at - self._now() - BURST * self._gap) > self._gap / 2:  # noqa: ASYNC110
            await asyncio.sleep(wait)
