"""Rate limits, with the headers and bodies that discord.py reads."""

from collections import deque
from time import monotonic, time

GLOBAL_PER_SECOND = 50
# Discord publishes only the global limit. These are the sizes that people report: requests, and in how many seconds.
BUCKETS = {"write": (5, 5.0), "delete": (5, 1.0), "token": (5, 2.0), "emoji": (10, 1.0), "commands": (2, 60.0)}
BUCKETS["thread"] = BUCKETS["write"]  # its size is not reported, only waits of 220 to 280 s: plan a `Wait` for one


class Limited(Exception):
    """A 429."""

    def __init__(self, retry_after, scope, headers=()):
        self.body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": scope == "global"}
        self.headers = {**dict(headers), "Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"


class Limits:
    """Counts requests and, if `enforced`, refuses those that are too many."""

    def __init__(self, enforced):
        self.enforced = enforced
        self.peak = 0  # the most requests with the bot's token in any one second, refused or not
        self._attempts = deque()
        self._admitted = deque()
        self._windows = {}  # oldest first: when it ends, and the requests in it
        self._waits = {}  # when each one that was imposed ends: by bucket and channel, or for the global one None

    def impose(self, wait, bucket, major):
        self._waits[None if wait.is_global else (bucket, major)] = monotonic() + wait.seconds

    def lift(self):
        """End every imposed wait, for a test that cannot sit one out."""
        self._waits.clear()

    def count_global(self):
        """A sliding second, which is the strictest reading of the limit."""
        now = monotonic()
        for moments in (self._attempts, self._admitted):
            while moments and moments[0] <= now - 1:
                moments.popleft()
        self._attempts.append(now)
        self.peak = max(self.peak, len(self._attempts))
        if (left := self._waits.get(None, 0) - now) > 0:
            raise Limited(_rounded_up(left), "global")
        if self.enforced and len(self._admitted) >= GLOBAL_PER_SECOND:
            raise Limited(_rounded_up(self._admitted[0] + 1 - now), "global")
        self._admitted.append(now)

    def count(self, bucket, major):
        """Count a request against its route's bucket for one channel or token, and return the headers."""
        now = monotonic()
        limit, seconds = BUCKETS.get(bucket, (50, 1.0)) if self.enforced else (10_000, 1.0)
        while self._windows and next(iter(self._windows.values()))[0] <= now:
            del self._windows[next(iter(self._windows))]
        ends, used = self._windows.get((bucket, major), (0, 0))
        if ends <= now:
            self._windows.pop((bucket, major), None)
            ends, used = now + seconds, 0
        self._windows[bucket, major] = (ends, used + 1)
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - used - 1)),
            "X-RateLimit-Reset": f"{time() + ends - now:.3f}",
            "X-RateLimit-Reset-After": str(_rounded_up(ends - now)),
        }
        if (left := self._waits.get((bucket, major), 0) - now) > 0:
            reset = {"X-RateLimit-Reset": f"{time() + left:.3f}", "X-RateLimit-Reset-After": str(_rounded_up(left))}
            raise Limited(_rounded_up(left), "user", headers | reset | {"X-RateLimit-Remaining": "0"})
        if used >= limit:
            raise Limited(_rounded_up(ends - now), "user", headers)
        return headers


def _rounded_up(seconds):
    return round(seconds + 0.0005, 3)
