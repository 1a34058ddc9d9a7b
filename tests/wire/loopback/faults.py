"""What goes wrong between a bot and Discord, at random or to order."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random


class Failure(StrEnum):
    LIMITED = "429"  # a limit shared with other applications, which no header foretold
    ERROR = "500"
    UNAVAILABLE = "503"
    DROPPED = "dropped"  # the connection closes before the request is carried out
    SLOW = "slow"  # the request is held up and then carried out, even if the bot has given up or died
    HANG = "hang"  # nothing is done, and nothing comes back
    DONE_THEN_ERROR = "done, then 502"
    DONE_THEN_DROPPED = "done, then dropped"


@dataclass
class Faults:
    seed: int = 0
    latency: tuple[float, float] = (0, 0)  # least and most seconds, each way
    failure_rate: float = 0
    failures: tuple[Failure, ...] = tuple(Failure)
    duplicate_rate: float = 0  # of gateway events
    slow_seconds: float = 1
    hang_seconds: float = 600
    injected: Counter = field(default_factory=Counter)

    def __post_init__(self):
        self._random = Random(self.seed)
        self._planned = []

    def plan(self, route, *failures):
        """Fail the next requests to a route, named as in `rest.ROUTES`, in these ways."""
        self._planned += [(route, failure) for failure in failures]

    @property
    def all_planned_have_happened(self):
        return not self._planned

    def calm(self):
        self.failure_rate = self.duplicate_rate = 0

    def delay(self):
        return self._random.uniform(*self.latency)

    def duplicates(self):
        twice = self._random.random() < self.duplicate_rate
        self.injected["duplicate event"] += twice
        return twice

    def failure_for(self, route, at_random):
        failure = next((failure for name, failure in self._planned if name == route), None)
        if failure:
            self._planned.remove((route, failure))
        elif at_random and self._random.random() < self.failure_rate:
            failure = self._random.choice(self.failures)
        if failure:
            self.injected[failure.value] += 1
        return failure
