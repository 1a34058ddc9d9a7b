"""Times what follows each move at one table, as the loopback Discord sees it."""

import math
import time
from dataclasses import dataclass, field

from tests.harness.audit import cards_in
from tests.harness.party import is_accepted


@dataclass
class Lap:
    click: object
    deal: int
    card: frozenset
    hand: float | None = math.inf  # None if nobody else is next: the same player leads, or the deal is over
    table: float = math.inf

    @property
    def answer(self):
        return self.click.answered_at - self.click.made_at if is_accepted(self.click) else math.inf

    @property
    def is_complete(self):
        return math.inf not in (self.answer, self.hand, self.table)


@dataclass
class Stopwatch:
    party: object
    laps: list = field(default_factory=list)

    def __post_init__(self):
        self._undrawn = []
        self.party.discord.watchers[self.party.channel.id].append(self._see)

    def move(self, user):
        click = self.party.move(user)
        lap = Lap(click, _deal_of(click.data["custom_id"]), cards_in(click.data["custom_id"]))
        self.laps.append(lap)
        self._undrawn.append(lap)
        return lap

    def _see(self, message):
        if message.deleted or not self.laps:
            return
        now, last = time.monotonic(), self.laps[-1]
        if message.viewer is None:
            named = cards_in(message.text)
            for lap in [lap for lap in self._undrawn if lap.card <= named and f"Deal {lap.deal}," in message.text]:
                lap.table = now - lap.click.made_at
                self._undrawn.remove(lap)
        if last.hand != math.inf:
            return
        if message is self.party.closing:
            last.hand = None
        elif (cards := message.enabled("play")) and last.click.data["custom_id"] not in cards:
            is_anothers = message.viewer != last.click.user and _deal_of(cards[0]) == last.deal
            last.hand = now - last.click.made_at if is_anothers else None


def _deal_of(custom_id):
    return int(custom_id.split(":")[2])
