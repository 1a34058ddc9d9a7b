"""One message on Discord, and what is known of it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Protocol

from cogs.delivery.faults import is_unanswered
from cogs.delivery.render import Image
from cogs.ui.blocks import Screen

LATE_SECONDS = 30  # after which a request that Discord never answered is taken to have landed, or been lost

Compose = Callable[[], Awaitable[Screen | None]]  # None: the message should not exist


class Priority(IntEnum):
    """The most urgent first."""

    TURN = auto()  # the hand on turn, and the rest of an answer
    NOTICE = auto()  # new public messages, and results
    TABLE = auto()
    WAITING = auto()  # the other hands
    PICTURE = auto()  # one that was left out


def fixed(screen: Screen | None) -> Compose:
    async def compose() -> Screen | None:
        return screen

    return compose


NOTHING = fixed(None)


class Owner(Protocol):
    """Whoever keeps a message up to date."""

    def wake(self) -> None: ...

    def lose(self, message: Message) -> None: ...


@dataclass(eq=False)
class Message:
    """Its id never changes. Whatever else changes ends by waking its owner."""

    id: int
    owner: Owner
    shown: Screen | None = None  # None: not known
    image: Image | None = None
    is_gone: bool = False
    is_missed: bool = False  # an older one has been tapped, so this one may not be there to see
    changes: int = 0  # writes that have ended, and times that it was marked unknown
    in_flight: int = 0
    late_write: asyncio.TimerHandle | None = None  # set while one that was never answered may yet land

    @property
    def is_at_rest(self) -> bool:
        """Whether no request of ours can still change it."""
        return not (self.in_flight or self.late_write)

    def mark_unknown(self) -> None:
        self.shown = self.image = None
        self.changes += 1
        self.owner.wake()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Surround a request that sets `shown`, which stands only if this write is sure to have landed last."""
        changes = self.changes
        self.in_flight += 1
        try:
            yield
        except Exception as error:
            self.changes += 1
            if is_unanswered(error):
                if self.late_write:
                    self.late_write.cancel()
                self.late_write = asyncio.get_running_loop().call_later(LATE_SECONDS, self._has_landed)
            raise
        finally:
            self.in_flight -= 1
            if self.changes != changes:
                self.shown = self.image = None
            self.changes += 1
            self.owner.wake()

    def _has_landed(self) -> None:
        self.late_write = None
        self.mark_unknown()
