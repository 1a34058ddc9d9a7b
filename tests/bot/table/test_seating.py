"""Tables that are opened from a stored list, while that list changes."""

import asyncio

import pytest

from bot.daily.service import DailyResult
from bot.table import Person
from bot.table.place import Place
from tests.harness.outcomes import traces_of
from tests.harness.tables import SERVER, refusal

PLACE = Place(SERVER, 1)
CROWD = [Person(10**18 + number, f"Player{number:02}") for number in range(30)]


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
