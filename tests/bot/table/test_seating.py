"""Tables that are opened from a stored list, while that list changes."""

import asyncio

import pytest

from bot.daily.service import DailyResult
from bot.table import Person
from bot.table.place import Place
from bot.tournament import entry
from bot.tournament.terms import Terms
from tests.harness.outcomes import traces_of
from tests.harness.process import until
from tests.harness.tables import SERVER, refusal

PLACE = Place(SERVER, 1)
CROWD = [Person(10**18 + number, f"Player{number:02}") for number in range(30)]


class Threads:
    async def open(self, tournament, match):
        return 100 + match.number


def opening_dailies(bench, people):
    return [asyncio.ensure_future(refusal(bench.app.daily.play(PLACE, "en", person))) for person in people]


@pytest.mark.parametrize("opened", [0, 5])
async def test_somebody_who_is_erased_while_their_daily_deal_opens_leaves_nothing(bench, opened):
    opening = opening_dailies(bench, CROWD)
    await asyncio.gather(*opening[:opened])
    await bench.app.erase(CROWD[-1].id)
    await asyncio.gather(*opening)
    assert traces_of(CROWD[-1], bench.path) == []
    assert len(bench.tables.loaded) == len(CROWD) - 1


async def test_asking_for_the_daily_deal_as_it_ends_shows_the_result_and_deals_nothing(bench):
    person, *others = CROWD
    table = await bench.app.daily.play(PLACE, "en", person)
    await bench.play(table, moves=9)
    async with bench.tables._opening:  # as when many tables wait for the disk
        opening = opening_dailies(bench, others[:3])
        again = asyncio.ensure_future(bench.app.daily.play(PLACE, "en", person))
        await bench.play(table)
        await table.clear_away()
    await asyncio.gather(*opening)
    assert isinstance(await again, DailyResult)
    assert await bench.tables.get(table.id) is None


async def test_people_who_are_erased_while_their_round_is_dealt_leave_nothing(bench):
    app, people = bench.app, CROWD[:24]
    evening = await app.tournaments.open(PLACE, "en", Terms.choose({"level": "easy"}), CROWD[-1])
    for person in people:
        evening = await app.tournaments.change(evening.id, entry.join, person)
    await app.tournaments.change(evening.id, entry.start, entry.Field())
    erasing = []

    def erase_those_still_waiting(table):
        if not erasing:
            waiting = [person for person in people if not table.is_seated(person.id)][::4]
            erasing.extend((person, asyncio.ensure_future(app.erase(person.id))) for person in waiting)

    bench.tables.subscribe(erase_those_still_waiting)
    await app.director.start(Threads())
    app.schedule.start()
    await until(lambda: len(bench.tables.loaded) == 6)
    await asyncio.gather(*(erasure for _, erasure in erasing))
    assert [traces_of(person, bench.path) for person, _ in erasing] == [[]] * 5
