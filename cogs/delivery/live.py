"""A screen that is kept on show, in whichever messages it has had.

Why none of them can be left stale:

1. What each should show follows from facts. The one with the newest id shows the present screen, and every other
   shows the farewell or is deleted. Moving down only posts a newer one.
2. `Message.shown` is what it is sure to show. A write that fails, overlaps another or may yet land makes that unknown.
3. Whatever changes either of those calls `wake`, and `_run` then takes steps until `_next_step` finds no difference.

So no step relies on an earlier one, and a response that comes at any moment costs at worst one more write.
"""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import discord

from cogs.delivery.faults import HELD_UP_SECONDS, NETWORK_ERRORS, REQUEST_SECONDS, Fault, backoff, fault_of
from cogs.delivery.message import NOTHING, Compose, Message, Priority
from cogs.delivery.outbox import Outbox, Queue, Turn
from cogs.delivery.render import Image, Payload
from cogs.delivery.writers import Writer
from cogs.ui.blocks import GREY, Art, Download, Screen
from data.database import StorageError

log = logging.getLogger(__name__)

SLOW_UPLOAD, SLOW_FOR = 2, 60  # seconds; an upload this slow would hold up a hand's next edit
FREE_DELETIONS, AT_ONCE = 3, 5  # a message deleted within five seconds of being posted is a filter's work
OLD_MESSAGE = 60 * 60  # seconds, after which its edits have a cap
CAPPED_SECONDS = 10 * 60
WAITED = (TimeoutError, discord.RateLimited)
BLANK = Screen.of("-# …", colour=GREY)


class Step(NamedTuple):
    """One request: a post if there is no message, and a deletion if there is no screen."""

    message: Message | None
    screen: Screen | None


class LiveMessage:
    """Shows whatever `compose` gives. `on_news` is called after each step, and when there is none left to take."""

    is_stored = False

    def __init__(self, outbox: Outbox, writer: Writer, name: str, on_news: Callable[[], None] = lambda: None) -> None:
        self.outbox, self.writer, self.name, self._on_news = outbox, writer, name, on_news
        self.messages: dict[int, Message] = {}
        self.farewell: Screen | None = None
        self.is_once = False  # never posted a second time
        self.below = 0  # its newest message must have a later id than this
        self.nonce: str | None = None  # of a post whose message has not been heard of yet
        self.fault: Fault | None = None
        self.error: Exception | None = None  # the latest that a request has met

        self._compose: Compose = NOTHING
        self._priority = Priority.TABLE
        self._screen: Screen | None = None
        self._asked = self._composed = 0  # counts of `show`; the screen is the present one while they are equal
        self._given_up = -1

        self._is_due = False
        self._holds = 0
        self._task: asyncio.Task[None] | None = None
        self._turn: tuple[Queue, Priority, Turn] | None = None
        self._rest: asyncio.TimerHandle | None = None
        self._failures = 0
        self._writing_since: float | None = None
        self._posted_at = float("-inf")
        self._uploads_are_slow = False

    # What its feature says and asks

    def show(self, compose: Compose, priority: Priority) -> None:
        """The screen may have changed. It is composed when its turn comes, once however often this is called."""
        if self._asked != self._composed:
            self.outbox.counts[f"skipped_{priority.name.lower()}"] += 1
        self._compose, self._priority = compose, priority
        self._asked += 1
        self.wake()

    def move_below(self, message_id: int) -> None:
        if message_id > self.below:
            self.below = message_id
            self.wake()

    def move_down(self) -> None:
        self.move_below(max(self.messages, default=0))

    def rewrite(self) -> None:
        for message in self.messages.values():
            message.mark_unknown()
        self.wake()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Start no request for now, since the answer to a tap is about to do the same work."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.wake()

    @property
    def newest(self) -> Message | None:
        return self.messages[max(self.messages)] if self.messages else None

    @property
    def is_settled(self) -> bool:
        """Whether nothing more will be done for it, except perhaps to add a picture."""
        is_at_work = self._is_due or self._holds or self._rest or self._writing_since is not None
        return not is_at_work and all(message.is_at_rest for message in self.messages.values())

    @property
    def is_within_reach(self) -> bool:
        """Whether a change would be seen without anybody asking for it."""
        return bool(self._holds) or (not self.writer.refusal and (self._can_edit(self.newest) or self._must_post()))

    @property
    def is_held_up(self) -> bool:
        is_slow = self._writing_since is not None and time.monotonic() - self._writing_since > HELD_UP_SECONDS
        return is_slow or self.fault is Fault.PASSING

    async def screen(self) -> Screen | None:
        while self._composed != (asked := self._asked):
            screen = await self._compose()
            if asked == self._asked:
                self._screen, self._composed = screen, asked
        return self._screen

    # Its messages

    def adopt(self, message_id: int) -> Message:
        """Count a message among its own. A tap can turn any message into another feature's."""
        message = self.outbox.messages.get(message_id) or Message(message_id, self)
        if message.owner is not self:
            message.owner.lose(message)
        message.owner = self
        self.messages[message_id] = self.outbox.messages[message_id] = message
        self.wake()
        return message

    def lose(self, message: Message) -> None:
        if message.id in self.messages:
            self.messages[message.id] = Message(message.id, self, is_gone=True)

    def posted(self, message_id: int, shown: Screen | None, image: Image | None = None) -> None:
        """Hear of a new message. If it has been written to meanwhile, nobody knows what it shows by now."""
        known = self.outbox.messages.get(message_id)
        message = known if known and known.owner is not self else self.adopt(message_id)
        message.is_gone |= message_id in self.outbox.deletions
        if message.owner is not self or message.changes or message.in_flight:
            message.mark_unknown()
        else:
            message.shown, message.image = shown, image

    def heard_post(self, nonce: str, message_id: int) -> None:
        """The gateway may bring a post's id when no response does, and Discord forgets a nonce in a few minutes."""
        if nonce == self.nonce:
            self.nonce = None
            self.adopt(message_id)
            self._on_news()

    async def before_post(self) -> None:
        """A message that is stored notes its nonce here."""

    # Catching up

    def wake(self, *, at_once: bool = False) -> None:
        self._is_due = True
        if at_once and self._rest:
            self._rest.cancel()
            self._rest = None
        if self._turn and self._priority < self._turn[1]:
            queue, priority, turn = self._turn
            queue.withdraw(priority, turn)
            queue = self.outbox.work if queue is self.outbox.late_pictures else queue
            self._turn = queue, self._priority, queue.turn(self._priority, turn)
        if not (self._task or self._holds or self._rest):
            self._task = self.outbox.tasks.start(self._run())

    async def _run(self) -> None:
        lacks_picture = False
        try:
            while (self._is_due or lacks_picture) and not (self._holds or self._rest):
                if self._is_due:
                    await self._wait(self.outbox.work, self._priority)
                else:
                    await self._wait(self.outbox.late_pictures, Priority.PICTURE)
                lacks_picture = await self._take_step()
                self._on_news()
        finally:
            self._task = None

    async def _wait(self, queue: Queue, priority: Priority) -> None:
        self._turn = queue, priority, queue.turn(priority)
        await self._turn[2]
        self._turn = None

    async def _take_step(self) -> bool:
        """Say whether all that is left to do is to add a picture."""
        try:
            step = self._next_step(await self.screen())
            if step and self.writer.is_rate_limited:
                await self._wait(self.outbox.limited, self._priority)
                step = self._next_step(await self.screen())
        except Exception as error:  # noqa: BLE001
            self._is_due = False
            self._recover(Step(None, None), error)
            return False
        if self._holds:
            return False
        if step is None:
            self._is_due = False
            self.outbox.behind.pop(self, None)
            return self._lacks_picture()
        self._writing_since = time.monotonic()
        if self.writer.is_rate_limited:
            self.outbox.behind.setdefault(self, self._writing_since)
            # One that hangs is left to end by itself, and wakes the message when it does.
            if (await asyncio.wait([self.outbox.tasks.start(self._write(step))], timeout=REQUEST_SECONDS))[1]:
                self._recover(step, TimeoutError())
        else:
            await self._write(step)
        self._writing_since = None
        return False

    def _next_step(self, screen: Screen | None) -> Step | None:
        """The first difference between what its messages show and what they should, among those it can mend."""
        newest = self.newest if screen else None
        older = [message for message in self.messages.values() if message is not newest]
        for message in older:
            is_said = self.farewell is not None and message.shown == self.farewell and message.is_at_rest
            if message.is_gone or is_said:
                del self.messages[message.id]
        if self.writer.refusal or self._given_up == self._asked:
            self.fault = self.writer.refusal or Fault.REJECTED
            return None
        if newest and newest.is_gone and self._is_fought_over():
            return None
        if self.nonce or (screen and self._must_post()):
            return Step(None, self._affordable(screen, None) if screen else BLANK)
        if screen and newest and self._can_edit(newest) and newest.shown != screen:
            affordable = self._affordable(screen, newest)
            if newest.shown != affordable:
                return Step(newest, affordable)
        for message in older:
            if self._can_edit(message) and (self.farewell is None or message.shown != self.farewell):
                return Step(message, self.farewell)
        is_seen = screen is None or self._can_edit(newest) or (self.is_once and newest)
        self.fault = None if is_seen else Fault.TOKEN_DEAD
        return None

    def _can_edit(self, message: Message | None) -> bool:
        return message is not None and not message.is_gone and self.writer.can_edit(message.id)

    def _must_post(self) -> bool:
        newest, writer = self.newest, self.writer
        if not writer.can_post() or (newest and self.is_once):
            return False
        if newest is None or newest.id <= self.below:
            return True
        if newest.is_gone:
            return not writer.private or newest.is_missed  # a private one was dismissed
        return not writer.can_edit(newest.id) or writer.is_losing(newest.id)

    def _is_fought_over(self) -> bool:
        """Wait longer each time that a message is deleted as it appears."""
        if self._posted_at > float("-inf") and not self.is_once:
            self.writer.deletions = self.writer.deletions + 1 if time.monotonic() - self._posted_at < AT_ONCE else 0
            self._posted_at = float("-inf")
            if (extra := self.writer.deletions - FREE_DELETIONS) >= 0:
                self._postpone(Fault.KEEPS_BEING_DELETED, 30 * 2 ** min(extra, 5))
        return self._rest is not None

    def _affordable(self, screen: Screen, message: Message | None) -> Screen:
        """The screen without the files that may not be sent, or cannot be just now."""
        if not self.writer.may_attach:
            return screen.without(Art, Download)
        is_there = message and message.image and message.image.art == screen.art
        return screen if screen.art is None or is_there or self.has_time_for_pictures else screen.without(Art)

    @property
    def has_time_for_pictures(self) -> bool:
        return not self._uploads_are_slow and self.outbox.has_time_to_draw(self._priority)

    def _lacks_picture(self) -> bool:
        newest, screen = self.newest, self._screen
        if self.fault or not (screen and screen.art and newest and self._can_edit(newest)):
            return False
        return newest.shown != screen and self.writer.may_attach and not self._uploads_are_slow

    def _pause_uploads(self) -> None:
        def resume() -> None:
            self._uploads_are_slow = False
            self.wake()

        self._uploads_are_slow = True
        asyncio.get_running_loop().call_later(SLOW_FOR, resume)

    # Requests

    async def _write(self, step: Step) -> None:
        message, screen = step
        try:
            if message is None:
                await self._post(screen or BLANK)
            elif screen:
                await self._edit(message, screen)
            else:
                await self.writer.delete(message.id)
                message.is_gone = True
                self.messages.pop(message.id, None)
        except Exception as error:  # noqa: BLE001
            self._recover(step, error)
        else:
            self.fault, self._failures = None, 0
            self.outbox.counts[f"sent_{self._priority.name.lower()}"] += 1
            if screen and self._screen and self._screen.art and not screen.art and self.writer.may_attach:
                self.outbox.counts["pictures_left_out"] += 1
            if self.writer.is_rate_limited:
                self.outbox.behind.clear()
        self.wake()

    async def _post(self, screen: Screen) -> None:
        """A post whose answer is lost must not leave a live message that nobody knows of.

        So the bot's own is repeated with its nonce, which Discord answers with the first message. A follow-up has no
        nonce, and so is blank until its id is known, unless it is plain text that must notify.
        """
        is_repeated = self.nonce is not None
        if not self.writer.is_rate_limited:
            screen = screen if screen.is_plain else BLANK
        elif not is_repeated:
            self.nonce = secrets.token_hex(12)
            await self.before_post()
        nonce = self.nonce
        posted = await self.writer.post(Payload(screen, await self.outbox.draw(screen.art)), nonce or "")
        self.nonce = None if self.nonce == nonce else self.nonce
        if posted:
            self._posted_at = time.monotonic()
            self.posted(posted.id, *((None, None) if is_repeated else (screen, Image.on(posted, screen.art))))

    async def _edit(self, message: Message, screen: Screen) -> None:
        changes = message.changes
        image = await self.outbox.draw(screen.art, message.image)
        if message.changes != changes or self._holds or message.owner is not self or not self._can_edit(message):
            return  # overtaken while its picture was being drawn
        began = time.monotonic()
        try:
            with message.writing():
                edited = await self.writer.edit(message.id, Payload(screen, image))
                message.shown, message.image = screen, Image.on(edited, screen.art)
        except discord.HTTPException as error:
            if not (image and image.id and fault_of(error) is Fault.REJECTED):
                raise
            return  # the picture that it was to keep has gone
        finally:
            if image and image.data and time.monotonic() - began > SLOW_UPLOAD and not self.writer.is_rate_limited:
                self._pause_uploads()
        self._posted_at, self.writer.deletions = float("-inf"), 0

    def _recover(self, step: Step, error: Exception) -> None:
        """Try another way at once, try again later, or give up, by the kind of fault."""
        (message, screen), writer, self.error = step, self.writer, error
        is_expected = isinstance(error, (*NETWORK_ERRORS, StorageError))
        fault = self._fault_of(step, error) if is_expected else Fault.REJECTED
        if message is None and fault is not Fault.PASSING:
            self.nonce = None
        if writer.is_rate_limited and fault is not Fault.PASSING:
            self.outbox.behind.clear()
        self._failures += 1
        match fault:
            case Fault.PASSING:
                log.warning("A message is behind: %s: %r", self.name, error)
                self._postpone(fault, max(backoff(self._failures), getattr(error, "retry_after", 0)))
            case Fault.TOKEN_DEAD if not writer.is_rate_limited:
                pass  # the writer has dropped that token
            case Fault.MESSAGE_GONE if message:
                message.is_gone = True
            case Fault.MESSAGE_GONE if self._failures <= 10:
                pass  # the nonce was that of a message that has been deleted
            case _ if message and (screen is None or message is not self.newest):
                self.messages.pop(message.id, None)  # an old one that cannot be put away
            case Fault.CANNOT_EDIT if message and not self.is_once:
                self.move_down()
            case Fault.CANNOT_EDIT if self.is_stored:
                self._postpone(fault, CAPPED_SECONDS)
            case Fault.FORBIDDEN | Fault.REJECTED if is_expected and screen and screen != screen.without(Art, Download):
                writer.may_attach = False
            case Fault.FORBIDDEN | Fault.FILTERED | Fault.CHANNEL_GONE | Fault.CANNOT_EDIT:
                log.warning("A message is refused: %s: %s", self.name, error)
                self.fault = writer.refusal = fault
            case _:
                log.error("A message is given up: %s: %s", self.name, error, exc_info=None if is_expected else error)
                self.fault, self._given_up = Fault.REJECTED, self._asked

    def _fault_of(self, step: Step, error: Exception) -> Fault:
        """The cap on edits to an old message comes as a 429, which discord.py waits out."""
        if step.screen and step.message and self.writer.is_rate_limited and isinstance(error, WAITED):
            age = discord.utils.utcnow() - discord.utils.snowflake_time(step.message.id)
            return Fault.CANNOT_EDIT if age.total_seconds() > OLD_MESSAGE else Fault.PASSING
        return fault_of(error)

    def _postpone(self, fault: Fault, seconds: float) -> None:
        self.fault = fault
        if self._rest is None:
            self._rest = asyncio.get_running_loop().call_later(seconds, partial(self.wake, at_once=True))
