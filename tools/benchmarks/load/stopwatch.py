"""Times what follows each move at one table, as the loopback Discord sees it."""

import math
import re
import time
from dataclasses import dataclass, field

from tests.harness.audit import cards_in
from tests.harness.party import is_accepted

_DEAL = re.compile(r"Deal (\d+)")


@dataclass(eq=False)
class Lap:
    """One tap on a card, and the seconds from it to each thing that followed."""

    click: object
    deal: int
    card: frozenset
    hand: float | None = math.inf  # None if nobody else is next: the same player leads, or the deal is over
    table: float = math.inf
    next_up: object = None  # whose that hand is
    redrawn: set = field(default_factory=set)  # those whose hands changed before the next move
    pictures: dict = field(default_factory=dict)  # by person, and None for the table: a new one before the next move

    @property
    def answer(self):
        return self.click.answered_at - self.click.made_at if is_accepted(self.click) else math.inf

    @property
    def is_passed_on(self):
        return math.inf not in (self.answer, self.hand)


class Stopwatch:
    """Makes a party's moves, and watches its channel."""

    def __init__(self, party):
        self.party = party
        self.laps = []
        self._undrawn = []
        self._files = {user: panel.files for user, panel in party.panels.items()}
        party.discord.watchers[party.channel.id].append(self._see)

    def move(self, user):
        click = self.party.move(user)
        lap = Lap(click, _deal_of(click.data["custom_id"]), cards_in(click.data["custom_id"]))
        self.laps.append(lap)
        self._undrawn.append(lap)
        return lap

    def _see(self, message):
        if message.deleted or not message.controls + message.files:
            return
        has_new_picture = message.files and message.files != self._files.get(message.viewer)
        self._files[message.viewer] = message.files or self._files.get(message.viewer)
        if not self.laps:
            return
        now, last = time.monotonic(), self.laps[-1]
        last.redrawn.add(message.viewer)
        if has_new_picture:
            last.pictures.setdefault(message.viewer, now - last.click.made_at)
        if message.viewer is None:
            self._see_table(message, now)
        if last.hand != math.inf:
            return
        if message is self.party.closing:
            last.hand = None
        elif (cards := message.enabled("play")) and last.click.data["custom_id"] not in cards:
            is_anothers = message.viewer != last.click.user and _deal_of(cards[0]) == last.deal
            last.hand, last.next_up = (now - last.click.made_at, message.viewer) if is_anothers else (None, None)

    def _see_table(self, message, now):
        """A table that shows a move has caught up with all those before it."""
        if not self._undrawn or not (deal := _DEAL.search(message.text)):
            return
        deal, named = int(deal[1]), cards_in(message.text)
        shown = [lap.deal < deal or (lap.deal == deal and lap.card <= named) for lap in self._undrawn]
        caught_up = max((place + 1 for place, is_shown in enumerate(shown) if is_shown), default=0)
        for lap in self._undrawn[:caught_up]:
            lap.table = now - lap.click.made_at
        del self._undrawn[:caught_up]


def _deal_of(custom_id):
    return int(custom_id.split(":")[2])
