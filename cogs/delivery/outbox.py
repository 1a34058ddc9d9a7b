"""What all messages share: the order in which they go, Discord's rate limit, and the time for pictures."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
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
MOST_DRAWING, MOST_QUEUED = 6, 24  # with more pictures or messages waiting, only the hand on turn gets its picture
MOST_DRAWING_ON_TURN = 40
PATIENCE = 120  # seconds; requests about one channel queue behind one another for its rate limit
REMEMBERED_DELETIONS = 200

T = TypeVar("T")
Turn = asyncio.Future[None]


class Queue:
    """Gives turns, the most urgent first, and those of one priority in the order of asking. Each waits for `gate`."""

    def __init__(self, tasks: Tasks, gate: Callable[[], Awaitable[None]] | None = None) -> None:
        self._tasks, self._gate = tasks, gate
        self._waiting: dict[Priority, OrderedDict[Turn, None]] = {priority: OrderedDict() for priority in Priority}
        self._is_running = False

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def turn(self, priority: Priority, turn: Turn | None = None) -> Turn:
        """Ask for a turn, or bring one that has been withdrawn."""
        turn = turn or asyncio.get_running_loop().create_future()
        self._waiting[priority][turn] = None
        if not self._is_running:
            self._is_running = True
            self._tasks.start(self._run())
        return turn

    def withdraw(self, priority: Priority, turn: Turn) -> None:
        self._waiting[priority].pop(turn, None)

    async def _run(self) -> None:
        """Turns that can wait go one to each lap of the event loop, so a busy bot gives fewer."""
        while self:
            if self._gate:
                await self._gate()
            if line := next(filter(None, self._waiting.values()), None):
                turn, _ = line.popitem(last=False)
                if not turn.done():
                    turn.set_result(None)
            if not self._waiting[Priority.TURN]:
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
        limiter = AsyncLimiter(BURST, BURST / (limit_a_second * SHARE)) if limit_a_second else None
        self.limited = Queue(self.tasks, limiter.acquire if limiter else None)
        self.late_pictures = Queue(self.tasks, self._idle_moment)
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

    def has_time_to_draw(self, priority: Priority) -> bool:
        if priority is Priority.TURN:
            return self._drawing < MOST_DRAWING_ON_TURN
        return self._drawing < MOST_DRAWING and len(self.work) < MOST_QUEUED

    async def _idle_moment(self) -> None:
        """Go to the back of the painter's queue, and then of the messages'."""
        if self._drawing:
            await asyncio.get_running_loop().run_in_executor(self._painter, lambda: None)
        await self.work.turn(Priority.PICTURE)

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
        async with asyncio.timeout(PATIENCE):
            return await asyncio.shield(outcome)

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
