"""What all messages share: the order in which they go, Discord's rate limit, and the time for pictures."""

from __future__ import annotations

import asyncio
import heapq
import logging
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar
from weakref import WeakValueDictionary

from aiolimiter import AsyncLimiter

from bot.core.tasks import Tasks
from cogs.delivery.faults import HELD_UP_SECONDS
from cogs.delivery.message import Message, Priority
from cogs.delivery.render import Image
from cogs.ui.blocks import Art

log = logging.getLogger(__name__)

SHARE, BURST = 0.8, 4  # of Discord's limit; the rest absorbs discord.py's own retries
MOST_DRAWING, MOST_QUEUED = 6, 24  # with more pictures or messages waiting than this, the bot is busy
LATE_PICTURES = 40  # a second, of those that were left out
PATIENCE = 120  # seconds; requests about one channel queue behind one another for its rate limit
REMEMBERED_DELETIONS = 200

T = TypeVar("T")


class Queue:
    """Gives turns, the most urgent first, and those of one priority in the order of asking."""

    def __init__(self, tasks: Tasks, a_second: float = 0) -> None:
        self._tasks = tasks
        self._limiter = AsyncLimiter(BURST, BURST / a_second) if a_second else None
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._is_running = False

    def __len__(self) -> int:
        return len(self._waiting)

    def turn(self, priority: Priority, turn: asyncio.Future[None] | None = None) -> asyncio.Future[None]:
        """Ask for a turn, or for one that is already waiting to come sooner."""
        turn = turn or asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._arrivals), turn))
        if not self._is_running:
            self._is_running = True
            self._tasks.start(self._run())
        return turn

    async def _run(self) -> None:
        """Turns that can wait go one to each lap of the event loop, so a busy bot gives fewer."""
        while self._waiting:
            if self._limiter:
                await self._limiter.acquire()
            while self._waiting:
                *_, turn = heapq.heappop(self._waiting)
                if not turn.done():
                    turn.set_result(None)
                    break
            if not (self._waiting and self._waiting[0][0] is Priority.TURN):
                await asyncio.sleep(0)
        self._is_running = False


class Outbox:
    """Requests with the bot's token share one rate limit. Those with an interaction's token are exempt."""

    def __init__(self, limit_a_second: int) -> None:
        self.tasks = Tasks()
        self.counts: Counter[str] = Counter()
        self.messages: WeakValueDictionary[int, Message] = WeakValueDictionary()  # those that are being kept up
        self.deletions: deque[int] = deque(maxlen=REMEMBERED_DELETIONS)  # the news can outrun the answer to a post
        self.work = Queue(self.tasks)
        self.limited = Queue(self.tasks, limit_a_second * SHARE)
        self.pictures = Queue(self.tasks, LATE_PICTURES)
        self.behind: dict[object, float] = {}  # since when; emptied by any request with the bot's token that works
        self._painter = ThreadPoolExecutor(1, "draw")
        self._drawing = 0

    async def stop(self) -> None:
        await self.tasks.stop()
        self._painter.shutdown(wait=False, cancel_futures=True)

    @property
    def is_cut_off(self) -> bool:
        """Whether a public message is waiting to go, and nothing has got through for a while."""
        return any(time.monotonic() - since > HELD_UP_SECONDS for since in self.behind.values())

    @property
    def is_busy(self) -> bool:
        return self._drawing >= MOST_DRAWING or len(self.work) >= MOST_QUEUED

    async def request(self, request: Callable[[], Awaitable[T]], priority: Priority = Priority.NOTICE) -> T:
        """Make some other request with the bot's token, when its turn comes.

        It is never cancelled: while discord.py waits out a global 429, that would shut out every later request.
        """

        async def make() -> None:
            try:
                outcome.set_result(await request())
            except Exception as error:  # noqa: BLE001
                outcome.set_exception(error)

        await self.limited.turn(priority)
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        outcome.add_done_callback(asyncio.Future.exception)  # nobody may be waiting for it any more
        self.tasks.start(make())
        return await asyncio.wait_for(asyncio.shield(outcome), PATIENCE)

    def deleted(self, message_ids: Collection[int]) -> None:
        self.deletions.extend(message_ids)
        for message_id in message_ids:
            if message := self.messages.get(message_id):
                message.is_gone = True
                message.owner.wake()

    async def draw(self, art: Art | None, kept: Image | None = None) -> Image | None:
        if art is None or (kept and kept.art == art):
            return kept if art else None
        self._drawing += 1
        try:
            image = await asyncio.get_running_loop().run_in_executor(self._painter, Image.draw, art)
        except Exception:
            log.exception("A picture could not be drawn, so its message goes out as text")
            return None
        finally:
            self._drawing -= 1
        self.counts["pictures_drawn"] += 1
        return image.or_kept(kept)
