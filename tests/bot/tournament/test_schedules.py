"""The schedules keep their promises for every number of entrants."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from bot.tournament import fixtures, mixing
from bot.tournament.terms import MAX_PEOPLE, MAX_ROUNDS, MIN_PEOPLE

EVERY_NUMBER = range(MIN_PEOPLE, MAX_PEOPLE + 1)
TABLES = {"tressette": (4, True), "due": (2, False), "three": (3, False), "four": (4, False), "five": (5, False)}


def meetings(seatings, across):
    """How often each two people sat this many seats apart, and how often otherwise."""
    found = Counter(), Counter()
    for table in (table for seating in seatings for table in seating):
        for (seat, one), (other_seat, other) in permutations(enumerate(table), 2):
            if one is not None and other is not None:
                found[abs(seat - other_seat) != across][one, other] += 1
    return found


def check_evening(people, size, partners, seatings, past=()):
    across = 2 if partners else 1 if size == 2 else 0
    for number, seating in enumerate(seatings):
        before = [*past, *seatings[:number]]
        assert sorted(each for table in seating for each in table if each is not None) == sorted(people)
        assert [len(table) for table in seating] == [size] * -(-len(people) // size)
        assert all(None not in table for table in seating[:-1])
        earlier = meetings(before, across)[0]
        for one, other in meetings([seating], across)[0]:
            assert earlier[one, other] == min(earlier[one, each] for each in people if each != one)
        if None in seating[-1]:
            turns = Counter(each for earlier in before for table in earlier if None in table for each in table)
            spared = [turns[each] for each in people if each not in seating[-1]]
            assert all(turns[each] <= min(spared, default=MAX_ROUNDS) for each in seating[-1] if each is not None)


@pytest.mark.parametrize("table", TABLES)
def test_an_evening_shares_out_partners_and_computers(table):
    for count in EVERY_NUMBER:
        # Many rounds are hard only for few people, and for partnerships.
        for rounds in (3, MAX_ROUNDS) if count <= 8 or table in ("tressette", "due") else (3,):
            seatings = mixing.plan(range(count), *TABLES[table], [], rounds)
            assert len(seatings) == rounds
            check_evening(range(count), *TABLES[table], seatings)


@pytest.mark.parametrize(
    ("table", "rounds", "enough"),
    [("tressette", 3, 8), ("tressette", 6, 18), ("three", 3, 8), ("four", 3, 16), ("five", 3, 25)],
)
def test_no_opponent_is_met_twice_when_there_are_enough_people(table, rounds, enough):
    size, partners = TABLES[table]
    for count in range(enough, MAX_PEOPLE + 1):
        opponents = meetings(mixing.plan(range(count), size, partners, [], rounds), 2 if partners else 0)[1]
        assert max(opponents.values()) == 1, count


def test_when_opponents_must_repeat_hardly_anybody_is_left_unmet():
    for count in range(4, 14):
        opponents = meetings(mixing.plan(range(count), 4, True, [], MAX_ROUNDS), 2)[1]
        assert sum(pair not in opponents for pair in combinations(range(count), 2)) <= 1


def test_the_promises_hold_as_people_come_and_go():
    rng = random.Random(1)
    for count in range(8, MAX_PEOPLE - 4, 3):
        people, past = list(range(count)), []
        for number in range(4):
            seating, *_ = mixing.plan(people, 4, True, past, 4 - number)
            check_evening(people, 4, True, [seating], past)
            past.append(seating)
            people = [*rng.sample(people, len(people) - rng.randrange(2)), count + number]


def test_a_bracket_gives_byes_to_the_top_seeds_and_keeps_the_best_apart():
    for teams in range(2, MAX_PEOPLE + 1):
        column = fixtures.bracket(teams)
        assert sorted(each for each in column if each is not None) == list(range(teams))
        assert len(column) == 2 ** fixtures.cup_rounds(teams) < 2 * teams
        byes = [one for one, other in zip(column[::2], column[1::2], strict=True) if other is None]
        assert sorted(byes) == list(range(len(column) - teams))
        while len(column) > 1:  # the better seed always wins
            column = [
                min(each for each in pair if each is not None) for pair in zip(column[::2], column[1::2], strict=True)
            ]
            assert sorted(column) == list(range(len(column)))


def test_in_a_league_all_play_all_once_and_nobody_twice_in_a_round():
    for teams in range(2, MAX_PEOPLE + 1):
        played = [fixtures.league_round(teams, number + 1) for number in range(fixtures.league_rounds(teams))]
        assert sorted(tuple(sorted(pair)) for each in played for pair in each) == list(combinations(range(teams), 2))
        for each in played:
            assert len({team for pair in each for team in pair}) == 2 * len(each) == teams - teams % 2
