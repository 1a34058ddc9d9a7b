"""What goes wrong between a bot and Discord, at random or to order."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random


class Failure(StrEnum):
    """A way in which one request can fail."""

    LIMITED = "429"  # a limit shared with other applications, which no header foretold
    ERROR = "500"
    UNAVAILABLE = "503"
    DROPPED = "dropped"  # the connection closes before the request is carried out
    SLOW = "slow"  # the request is held up and then carried out, even if the bot has given up or died
    SLOW_ANSWER = "slow answer"  # the request is carried out at once, and the response is held up
    HANG = "hang"  # nothing is done, and nothing comes back
    DONE_THEN_ERROR = "done, then 502"
    DONE_THEN_DROPPED = "done, then dropped"


@dataclass(frozen=True)
class Wait:
    """A 429 to order. Until it is over, that route is refused in that channel or, if global, the bot's token is."""

    seconds: float
    is_global: bool = False


@dataclass
class Faults:
    """How bad the link is. Any field can be changed while the bot runs."""

    seed: int = 0
    latency: tuple[float, float] = (0, 0)  # least and most seconds, each way
    upload: tuple[float, float] = (0, 0)  # least and most seconds more, for a request with a file
    failure_rate: float = 0
    failures: tuple[Failure, ...] = tuple(Failure)
    duplicate_rate: float = 0  # of gateway events
    slow_seconds: float = 1
    hang_seconds: float = 600
    injected: Counter = field(default_factory=Counter)

    def __post_init__(self):
        self._random = Random(self.seed)
        self._planned = []

    def plan(self, route, *failures, holding=""):
        """Fail the next requests to a route by these failures, waits or codes; only those that hold some text."""
        self._planned += [(route, holding.encode(), failure) for failure in failures]

    @property
    def all_planned_have_happened(self):
        return not self._planned

    def delay(self):
        return self._random.uniform(*self.latency)

    def upload_time(self, content):
        return self._random.uniform(*self.upload) if self.upload[1] and b'; filename="' in content else 0

    def duplicates(self):
        twice = self._random.random() < self.duplicate_rate
        self.injected["duplicate event"] += twice
        return twice

    def failure_for(self, route, content, at_random):
        failure = None
        if planned := next((each for each in self._planned if each[0] == route and each[1] in content), None):
            self._planned.remove(planned)
            failure = planned[2]
        elif at_random and self._random.random() < self.failure_rate:
            failure = self._random.choice(self.failures)
        if failure:
            self.injected[str(failure)] += 1
        return failure
