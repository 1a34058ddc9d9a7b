"""A limit on how often one user may do something."""

from __future__ import annotations

from collections.abc import Callable


class Throttle:
    """Counts each user's uses within a window of time."""

    def __init__(self, limit: int, seconds: int, now: Callable[[], float]) -> None:
        self.limit = limit
        self.seconds = seconds
        self._now = now
        self._windows: dict[int, tuple[float, int]] = {}  # oldest first: when it began, and the uses since

    def allows(self, user_id: int) -> bool:
        """Count one use, and say whether it is within the limit."""
        now = self._now()
        while self._windows and next(iter(self._windows.values()))[0] <= now - self.seconds:
            del self._windows[next(iter(self._windows))]
        began, uses = self._windows.get(user_id, (now, 0))
        self._windows[user_id] = (began, uses + 1)
        return uses < self.limit

    def forgive(self, user_id: int) -> None:
        self._windows.pop(user_id, None)
