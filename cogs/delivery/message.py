"""A message that the outbox keeps up to date."""

from __future__ import annotations

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum, auto

from cogs.delivery.faults import Fault
from cogs.delivery.render import Image
from cogs.delivery.writers import Writer
from cogs.ui.blocks import Screen

Compose = Callable[[], Awaitable[Screen | None]]  # None: the message should not exist


class Priority(IntEnum):
    """The most urgent first."""

    TURN = auto()  # the hand on turn, and the rest of an answer
    NOTICE = auto()  # reminders, results, and a table's first redraw after a restart
    TABLE = auto()
    WAITING = auto()  # the other hands
    PICTURE = auto()  # one that was left out


def fixed(screen: Screen | None) -> Compose:
    async def compose() -> Screen | None:
        return screen

    return compose


NOTHING = fixed(None)


@dataclass(eq=False)
class LiveMessage:
    """One message, as far as the bot knows it. `key` names it for good, so that it is never posted twice.

    `on_news` is called whenever the outbox has shown its screen, or has failed to and set `fault`.
    """

    writer: Writer
    key: str = ""
    message_id: int | None = None
    on_news: Callable[[LiveMessage], None] = lambda message: None
    farewell: Compose = NOTHING  # what the old message shows once a new one has been posted in its place
    may_post: bool = True
    is_once: bool = False  # it mentions people, so it is not posted again if it is deleted or cannot be edited
    in_doubt: bool = False  # it may have been posted already, unbeknown to us

    fault: Fault | None = None
    shown: Screen | None = None  # None: not known
    image: Image | None = None
    must_post: bool = False
    is_deleted: bool = False

    # The outbox's own.
    compose: Compose = NOTHING
    priority: Priority | None = None  # set while the screen may have changed
    is_taken: bool = False  # from the queue, and not yet written
    failures: int = 0
    retry: asyncio.TimerHandle | None = None
    nonces_spent: int = 0
    posted_at: float = float("-inf")  # reset by an edit
    writing_since: float = 0
    writes: int = 0  # in flight; only an answer can make it two
    writes_overlap: bool = False

    @property
    def is_settled(self) -> bool:
        """Whether the outbox has nothing more to do for it, except perhaps to add a picture."""
        return not (self.is_taken or self.writes) and self.priority in (None, Priority.PICTURE)

    @property
    def is_free(self) -> bool:
        """Whether a request for it may start now."""
        return not (self.is_taken or self.writes or self.retry)

    @property
    def can_be_edited(self) -> bool:
        return self.message_id is not None and not self.is_deleted and self.writer.can_edit(self.message_id)

    @property
    def can_be_posted(self) -> bool:
        return self.may_post and not (self.is_once and self.message_id) and self.writer.can_post()

    @property
    def needs_posting(self) -> bool:
        return self.can_be_posted and (self.must_post or not self.can_be_edited)

    @property
    def nonce(self) -> str:
        """Discord answers a repeated nonce with the first message, so a retry or a restart cannot post it twice."""
        spent = f" {self.nonces_spent}" if self.nonces_spent else ""
        return hashlib.sha256(f"{self.key} {self.message_id}{spent}".encode()).hexdigest()[:25]

    def is_held_up(self, seconds: float) -> bool:
        """Whether its requests are failing, or one has been in flight for this long."""
        return self.fault is Fault.PASSING or (self.writes > 0 and time.monotonic() - self.writing_since > seconds)

    def cancel_retry(self) -> None:
        if self.retry:
            self.retry.cancel()
            self.retry = None

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.writes += 1
        self.writes_overlap = self.writes > 1
        self.writing_since, self.shown = time.monotonic(), None
        try:
            yield
        finally:
            self.writes -= 1

    def wrote(self, screen: Screen | None, image: Image | None) -> None:
        """Writes that overlap may land in any order, and then what the message shows is not known."""
        self.shown, self.image = (None, None) if self.writes_overlap else (screen, image)
        self.fault, self.failures = None, 0
