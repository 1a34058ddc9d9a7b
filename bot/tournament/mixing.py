"""Who sits with whom in an evening.

A formula would do if everybody came on time, stayed, and filled the tables exactly. They do not, so this is a search:
each round is improved by swapping two seats at a time, and the whole evening is tried several times over, because
a good early round can leave no good late one.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from itertools import permutations
from operator import add

Seats = tuple[int | None, ...]  # a table: who is in each seat, with None for a computer
Seating = tuple[Seats, ...]  # a round

# What a seating is charged, in meetings of two opponents.
SAME_PARTNER = 10_000
COMPUTERS_AGAIN = 1_000
COMPUTER_PARTNER_AGAIN = 100
SIDE_OF_COMPUTERS = 1

POLISH = 1_000  # seats' worth of further tries, which look for fewer repeated opponents
PATIENCE = 20_000  # the same, while no try has kept the promises about partners and computers


def plan(people: Sequence[int], size: int, partners: bool, past: Sequence[Seating], rounds: int) -> tuple[Seating, ...]:
    """Seat `people` for this many more rounds, at tables of `size`. The same question always gets the same answer."""
    index = {person: number for number, person in enumerate(people)}
    rng = random.Random(0)
    best: tuple[tuple[int, int], list[list[int]]] | None = None
    for spent in range(0, PATIENCE, len(people) * rounds):
        meetings = _Meetings(len(people), size, partners)
        for seating in past:
            for table in seating:
                meetings.count([len(people) if each is None else index.get(each, -1) for each in table])
        tried = [meetings.seat_a_round(rng) for _ in range(rounds)]
        if best is None or meetings.blame < best[0]:
            best = meetings.blame, tried
        broken, repeats = best[0]
        if not broken and (not repeats or spent >= POLISH):
            break
    assert best is not None
    names = [*people, None]
    return tuple(
        tuple(tuple(names[each] for each in seats[start : start + size]) for start in range(0, len(seats), size))
        for seats in best[1]
    )


class _Meetings:
    """How often people have met. They are numbered from 0, and the number after the last is any computer."""

    def __init__(self, people: int, size: int, partners: bool) -> None:
        self.computer, self.size = people, size
        # At a table for two, the one opponent is chosen as carefully as a partner.
        self.across = size // 2 if partners or size == 2 else 0
        self.as_partners = [[0] * people for _ in range(people)]
        self.as_opponents = [[0] * people for _ in range(people)]
        self.with_computers = [0] * people
        self.computer_partners = [0] * people
        self.broken = 0  # promises

    @property
    def blame(self) -> tuple[int, int]:
        return self.broken, sum(times * (times - 1) for row in self.as_opponents for times in row)

    def count(self, table: Sequence[int]) -> None:
        """Note a table. Somebody who has gone since is -1."""
        here = [(seat, person) for seat, person in enumerate(table) if 0 <= person < self.computer]
        for (seat, person), (other_seat, other) in permutations(here, 2):
            (self.as_partners if abs(seat - other_seat) == self.across else self.as_opponents)[person][other] += 1
        for seat, person in here:
            self.with_computers[person] += self.computer in table
            self.computer_partners[person] += table[seat - self.across] == self.computer

    def seat_a_round(self, rng: random.Random) -> list[int]:
        """The next round's seats, one table after another."""
        beside = _above_the_least(self.with_computers, COMPUTERS_AGAIN)
        across = map(add, beside, _above_the_least(self.computer_partners, COMPUTER_PARTNER_AGAIN))
        partner = _prices(self.as_partners, SAME_PARTNER, [*across, SIDE_OF_COMPUTERS])
        opponent = _prices(self.as_opponents, 1, [*beside, 0])
        seats = rng.sample(range(self.computer), self.computer) + [self.computer] * (-self.computer % self.size)
        search = _Search(seats, self.size, self.across, partner, opponent)
        seats = search.run(rng, self.computer)
        for start in range(0, len(seats), self.size):
            table = seats[start : start + self.size]
            if self.across:
                self.broken += sum(
                    self.computer not in pair and partner[pair[0]][pair[1]] > 0
                    for pair in zip(table, table[self.across :], strict=False)
                )
            self.count(table)
        if self.computer in seats:
            last = [beside[person] for person in seats[-self.size :] if person != self.computer]
            self.broken += sum(last) > sum(sorted(beside)[: len(last)])
        return seats


def _above_the_least(times: list[int], price: int) -> list[int]:
    least = min(times)
    return [price * (each - least) for each in times]


def _prices(times: list[list[int]], price: int, with_computer: list[int]) -> list[list[int]]:
    """What it costs two to meet once more: nothing, if neither has anybody left whom they have met less."""
    least = [min(row[:person] + row[person + 1 :]) for person, row in enumerate(times)]
    people = [
        [price * (2 * met - own - other) for met, other in zip(row, least, strict=True)] + [computer]
        for row, own, computer in zip(times, least, with_computer, strict=False)
    ]
    return [*people, with_computer]


class _Search:
    """Takes a seat that costs something, and makes the best swap for it, until none does or time is up."""

    def __init__(
        self, seats: list[int], size: int, across: int, partner: list[list[int]], opponent: list[list[int]]
    ) -> None:
        self.seats, self.size = seats, size
        self.neighbours = [
            [
                (other, partner if abs(seat - other) == across else opponent)
                for other in range(seat - seat % size, seat - seat % size + size)
                if other != seat
            ]
            for seat in range(len(seats))
        ]

    def run(self, rng: random.Random, computer: int) -> list[int]:
        seats, places = self.seats, range(len(self.seats))
        best = None
        for _ in range(2 * len(seats)):
            costs = [self._cost(seat) for seat in places]
            if best is None or sum(costs) < best[0]:
                best = sum(costs), seats.copy()
            if not any(costs):
                break
            [seat] = rng.choices(places, costs)
            others = [
                other
                for other in rng.sample(places, len(places))
                if seats[other] != seats[seat]
                # Computers stay at the last table.
                and (computer not in (seats[seat], seats[other]) or seat // self.size == other // self.size)
            ]
            self._swap(seat, min(others, key=lambda other: self._cost_if_swapped(seat, other) - costs[other]))
        assert best is not None
        return best[1]

    def _cost(self, seat: int) -> int:
        seats, cost = self.seats, 0
        for other, prices in self.neighbours[seat]:
            cost += prices[seats[seat]][seats[other]]
        return cost

    def _cost_if_swapped(self, seat: int, other: int) -> int:
        self._swap(seat, other)
        cost = self._cost(seat) + self._cost(other)
        self._swap(seat, other)
        return cost

    def _swap(self, seat: int, other: int) -> None:
        self.seats[seat], self.seats[other] = self.seats[other], self.seats[seat]
