"""The outbox, through which every message goes.

A feature says only that a message should now show a screen, and how urgent that is. The outbox then

1. queues the message, once however often it is asked, and takes the most urgent from the queue first;
2. composes its screen when its turn comes, and does nothing if that is what it shows already;
3. draws its picture, unless the bot is busy: then the text goes now, and the picture when there is time;
4. posts, edits or deletes, with one request in flight for each message;
5. recovers by the kind of fault, and tells the feature what became of the message.

Requests with the bot's token share one rate limit. Those with an interaction's token are exempt, so they have a queue
of their own. The answer to a tap skips the queues, and carries no upload (see `answers.py`).
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

import discord
from aiolimiter import AsyncLimiter

from bot.core.tasks import Tasks
from cogs.delivery.faults import NETWORK_ERRORS, REQUEST_SECONDS, Fault, backoff, fault_of
from cogs.delivery.message import Compose, LiveMessage, Priority
from cogs.delivery.render import Image, Payload
from cogs.delivery.writers import Writer
from cogs.ui.blocks import Art, Download, Screen
from data.database import StorageError

log = logging.getLogger(__name__)

SHARE, BURST = 0.8, 4  # of Discord's limit; the rest absorbs discord.py's own retries
MOST_DRAWING, MOST_QUEUED = 6, 24  # with more pictures or hands waiting than this, the bot is busy
SLOW_UPLOAD, SLOW_FOR = 2, 60  # seconds; an upload this slow would hold up a hand's next edit
FREE_DELETIONS, AT_ONCE = 3, 5  # a message deleted within five seconds of being posted is a filter's work
OLD_MESSAGE = 60 * 60
PATIENCE = 120  # seconds; requests about one channel queue behind one another for its rate limit

T = TypeVar("T")
Job = LiveMessage | asyncio.Future[None]


class _Queue:
    """Jobs by priority, each priority in the order of arrival."""

    def __init__(self, limit_a_second: int) -> None:
        self.limiter = AsyncLimiter(BURST, BURST / (limit_a_second * SHARE)) if limit_a_second else None
        self.jobs: dict[Priority, dict[Job, None]] = {priority: {} for priority in Priority}
        self.is_running = False

    def put(self, job: Job, priority: Priority) -> None:
        for other, jobs in self.jobs.items():
            if other is not priority:
                jobs.pop(job, None)
        self.jobs[priority][job] = None

    def take(self, *, pictures: bool) -> Job | None:
        for priority, jobs in self.jobs.items():
            if jobs and (pictures or priority is not Priority.PICTURE):
                job = next(iter(jobs))
                del jobs[job]
                return job
        return None


class Outbox:
    """Keeps each message equal to its newest screen."""

    def __init__(self, limit_a_second: int) -> None:
        self.tasks = Tasks()
        self.counts: Counter[str] = Counter()
        self.by_id: WeakValueDictionary[int, LiveMessage] = WeakValueDictionary()  # those that have been answered
        self._limited, self._exempt = _Queue(limit_a_second), _Queue(0)
        self._painter = ThreadPoolExecutor(1, "draw")
        self._drawing = 0

    async def stop(self) -> None:
        await self.tasks.stop()
        self._painter.shutdown(wait=False, cancel_futures=True)

    def show(self, message: LiveMessage, compose: Compose, priority: Priority) -> None:
        """Have a message show whatever `compose` gives when its turn comes."""
        if message.priority not in (None, Priority.PICTURE):
            self.counts[f"skipped_{priority.name.lower()}"] += 1
        message.compose, message.priority = compose, priority
        self._enqueue(message)

    def deleted(self, message: LiveMessage) -> None:
        """Somebody has deleted a message, so post it again. Wait longer each time that it goes as it appears."""
        if message.is_deleted:
            return
        message.is_deleted, writer = True, message.writer
        writer.deletions = writer.deletions + 1 if time.monotonic() - message.posted_at < AT_ONCE else 0
        if writer.deletions >= FREE_DELETIONS:
            self._postpone(message, Fault.KEEPS_BEING_DELETED, 30 * 2 ** min(writer.deletions - FREE_DELETIONS, 5))
        self.show(message, message.compose, Priority.TABLE)

    async def turn(self, priority: Priority) -> None:
        """Wait for the right to make some other request with the bot's token."""
        granted = asyncio.get_running_loop().create_future()
        self._limited.put(granted, priority)
        self._wake(self._limited)
        await granted

    async def request(self, request: Callable[[], Awaitable[T]], priority: Priority = Priority.NOTICE) -> T:
        """Make some other request with the bot's token, when its turn comes."""
        await self.turn(priority)
        async with asyncio.timeout(PATIENCE):
            return await request()

    def has_no_time_for_pictures(self, writer: Writer | None = None) -> bool:
        queued = sum(len(jobs) for priority, jobs in self._exempt.jobs.items() if priority is not Priority.PICTURE)
        is_slow = writer is not None and time.monotonic() < writer.uploads_slow_until
        return is_slow or self._drawing >= MOST_DRAWING or queued >= MOST_QUEUED

    def _enqueue(self, message: LiveMessage) -> None:
        if message.priority and message.is_free:
            queue = self._limited if message.writer.is_rate_limited else self._exempt
            queue.put(message, message.priority)
            self._wake(queue)

    def _wake(self, queue: _Queue) -> None:
        if not queue.is_running and any(queue.jobs.values()):
            queue.is_running = True
            self.tasks.start(self._run(queue))

    async def _run(self, queue: _Queue) -> None:
        """Start the jobs. Those that can wait go one to each lap of the event loop, so a busy bot starts fewer."""
        try:
            await asyncio.sleep(0)
            while job := queue.take(pictures=not self.has_no_time_for_pictures()):
                if isinstance(job, LiveMessage):
                    await self._begin(job, queue)
                elif not job.done():
                    await _acquire(queue.limiter)
                    with suppress(asyncio.InvalidStateError):
                        job.set_result(None)
                if not (queue.jobs[Priority.TURN] or queue.limiter):
                    await asyncio.sleep(0)
        finally:
            queue.is_running = False

    async def _begin(self, message: LiveMessage, queue: _Queue) -> None:
        if not (message.priority and message.is_free):
            return None  # it is queued again when that is over
        priority, message.priority = message.priority, None
        try:
            screen = await message.compose()
        except Exception as error:  # noqa: BLE001
            return self._recover(message, priority, error, was_post=False)
        if screen is not None:
            screen = self._affordable(message, screen, priority)
        if screen is None and not message.can_be_edited:
            message.message_id = message.fault = None
        elif message.writer.refusal or not (message.can_be_edited or message.can_be_posted):
            message.fault = message.writer.refusal or Fault.TOKEN_DEAD
        elif screen is None or screen != message.shown or message.needs_posting:
            message.is_taken = True
            await _acquire(queue.limiter)
            self.tasks.start(self._write(message, screen, priority))
            return None
        return message.on_news(message)

    def _affordable(self, message: LiveMessage, screen: Screen, priority: Priority) -> Screen:
        """The screen without the files that may not be sent, or cannot be just now."""
        if not message.writer.may_attach:
            return screen.without(Art, Download)
        is_there = message.image and message.image.art == screen.art and not message.needs_posting
        if screen.art is None or is_there or not self.has_no_time_for_pictures(message.writer):
            return screen
        self.counts["pictures_left_out"] += 1
        if priority is not Priority.PICTURE:
            message.priority = message.priority or Priority.PICTURE
        return screen.without(Art)

    async def _write(self, message: LiveMessage, screen: Screen | None, priority: Priority) -> None:
        is_post = screen is not None and message.needs_posting
        try:
            with message.writing():
                image = await self._image(screen.art, None if is_post else message.image) if screen else None
                began = time.monotonic()
                async with asyncio.timeout(REQUEST_SECONDS):
                    await self._request(message, screen, image, is_post=is_post)
                if time.monotonic() - began > SLOW_UPLOAD and not message.writer.is_rate_limited:
                    message.writer.uploads_slow_until = began + SLOW_FOR
        except Exception as error:  # noqa: BLE001
            message.is_taken = False
            self._recover(message, priority, error, was_post=is_post, screen=screen)
        else:
            message.is_taken = False
            self.counts[f"sent_{priority.name.lower()}"] += 1
            if screen and message.shown is None and not message.is_deleted:
                message.priority = min(message.priority or priority, priority)
            message.on_news(message)
        self._enqueue(message)
        self._wake(self._exempt)  # for the pictures that waited for room
        self._wake(self._limited)

    async def _image(self, art: Art | None, kept: Image | None) -> Image | None:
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

    async def _request(
        self, message: LiveMessage, screen: Screen | None, image: Image | None, *, is_post: bool
    ) -> None:
        writer, old_id = message.writer, message.message_id
        if message.writes_overlap or not (is_post or message.can_be_edited):
            return  # an answer has overtaken it, or its token died, while the picture was being drawn
        if screen is None:
            assert old_id is not None
            await writer.delete(old_id)
            message.message_id = message.fault = None
        elif is_post:
            posted = await writer.post(Payload(screen, image), message.nonce)
            if old_id and not message.is_deleted:
                self.show(LiveMessage(writer, message_id=old_id, may_post=False), message.farewell, Priority.TABLE)
            message.wrote(
                None if message.in_doubt else screen, Image.on(posted, None if message.in_doubt else screen.art)
            )
            message.message_id, message.posted_at, message.nonces_spent = posted.id, time.monotonic(), 0
            message.must_post = message.is_deleted = message.in_doubt = False
        else:
            assert old_id is not None
            edited = await writer.edit(old_id, Payload(screen, image))
            message.wrote(screen, Image.on(edited, screen.art))
            message.posted_at = float("-inf")

    def _recover(
        self,
        message: LiveMessage,
        priority: Priority,
        error: Exception,
        *,
        was_post: bool,
        screen: Screen | None = None,
    ) -> None:
        """Try another way at once, try again later, or give up, by the kind of fault."""
        writer, waiting = message.writer, message.priority
        is_expected = isinstance(error, (*NETWORK_ERRORS, StorageError))
        fault = fault_of(error) if is_expected else Fault.REJECTED
        if isinstance(error, TimeoutError) and not was_post and _is_old(message):
            fault = Fault.CANNOT_EDIT  # 30046 comes as a 429, which discord.py waits out
        message.priority, message.failures = min(waiting or priority, priority), message.failures + 1
        match fault:
            case Fault.PASSING:
                log.warning("A message is behind: %s: %r", message.key, error)
                message.in_doubt = message.in_doubt or was_post
                message.image = None  # the request may have replaced it
                self._postpone(message, fault, backoff(message.failures))
            case Fault.TOKEN_DEAD if not writer.is_rate_limited:
                pass  # the writer has dropped that token
            case Fault.MESSAGE_GONE if was_post and message.failures <= 10:
                message.nonces_spent += 1  # it belongs to a message that has been deleted
            case Fault.MESSAGE_GONE if not was_post:
                self.deleted(message)
            case Fault.CANNOT_EDIT if screen and not was_post and message.can_be_posted:
                message.must_post = True
            case Fault.REJECTED if is_expected and message.image:
                message.image = None
            case Fault.FORBIDDEN | Fault.REJECTED if is_expected and screen and screen != screen.without(Art, Download):
                writer.may_attach = False
            case Fault.FORBIDDEN | Fault.FILTERED | Fault.CHANNEL_GONE if screen:
                log.warning("A message is refused: %s: %s", message.key, error)
                writer.refusal = fault
            case _:
                if screen or not is_expected:
                    log.error(
                        "A message is given up: %s: %s", message.key, error, exc_info=None if is_expected else error
                    )
                message.priority, message.shown, message.fault = waiting, screen, Fault.REJECTED
                message.on_news(message)

    def _postpone(self, message: LiveMessage, fault: Fault, seconds: float) -> None:
        message.cancel_retry()
        message.retry = asyncio.get_running_loop().call_later(seconds, self._retry, message)
        message.fault = fault
        message.on_news(message)

    def _retry(self, message: LiveMessage) -> None:
        message.cancel_retry()
        self._enqueue(message)


async def _acquire(limiter: AsyncLimiter | None) -> None:
    if limiter:
        await limiter.acquire()


def _is_old(message: LiveMessage) -> bool:
    if message.message_id is None or not message.writer.is_rate_limited:
        return False
    return (discord.utils.utcnow() - discord.utils.snowflake_time(message.message_id)).total_seconds() > OLD_MESSAGE
