"""The threads on which pictures are drawn."""

from __future__ import annotations

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

from bot.pictures import Picture
from cogs.ui.blocks import Art

MOST_WAITING = 12  # for answers
MOST_AHEAD = 64  # those drawn for a move that was then refused are never collected


class Easel:
    """One thread and its queue. With `most_waiting` in the queue, it turns pictures away."""

    def __init__(self, name: str, most_waiting: int | None = None) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._most_waiting = most_waiting
        self._waiting: set[Future[Picture]] = set()
        self._ahead: dict[Art, Future[Picture]] = {}  # oldest first

    def begin(self, art: Art) -> None:
        """Make a start on a picture that is about to be asked for."""
        if drawing := self._submit(art):
            self._ahead[art] = drawing
        if len(self._ahead) > MOST_AHEAD:
            del self._ahead[next(iter(self._ahead))]

    async def draw(self, art: Art) -> Picture | None:
        drawing = self._ahead.pop(art, None) or self._submit(art)
        if drawing is None:
            return None
        return drawing.result() if drawing.done() else await asyncio.wrap_future(drawing)

    async def catch_up(self) -> None:
        """Wait for the pictures that are in the queue now."""
        if self._waiting:
            await asyncio.wrap_future(self._thread.submit(lambda: None))

    def _submit(self, art: Art) -> Future[Picture] | None:
        if self._most_waiting is not None and len(self._waiting) >= self._most_waiting:
            return None
        drawing = self._thread.submit(art.draw, *art.arguments, **dict(art.keywords))
        self._waiting.add(drawing)
        drawing.add_done_callback(self._waiting.discard)
        return drawing


# An answer never queues behind other tables' pictures, and goes out as text sooner than miss Discord's three seconds.
FOR_ANSWERS = Easel("draw-answers", most_waiting=MOST_WAITING)
FOR_TABLES = Easel("draw-tables")
