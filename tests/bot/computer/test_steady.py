"""The queue of steady moves, with a search that ends when the test says so."""

import asyncio
from dataclasses import replace

import pytest

from bot.computer import steady
from bot.computer.steady import SteadyQueue
from bot.engine import PACK, Game, Trick

VIEW = Game.new(dealer=3).deal(PACK).view(0)
CROWDED, QUIET = 1, 2


class Searches:
    def __init__(self):
        self.queue, self.begun, self.running = SteadyQueue(self._search), [], {}

    async def _search(self, lane, view, seed):
        assert lane not in self.running
        self.begun.append(seed)
        self.running[lane] = asyncio.get_running_loop().create_future()
        try:
            await self.running[lane]
        finally:
            del self.running[lane]
        return view.legal_moves[seed % 10]

    async def ask(self, seeds, place=CROWDED, view=VIEW):
        moves = [asyncio.create_task(self.queue.move(view, seed, place)) for seed in seeds]
        await settle()
        return moves

    async def finish_one(self):
        next(iter(self.running.values())).set_result(None)
        await settle()


async def settle():
    for _ in range(8):
        await asyncio.sleep(0)


async def test_a_position_is_searched_once_for_all_who_reach_it_now_or_later():
    searches = Searches()
    first, *others = await searches.ask([3] * 50)
    first.cancel()
    await searches.finish_one()
    later = await searches.ask([3], view=replace(VIEW, recent_deals=((Trick(4, 0),),)))
    assert {each.result() for each in others + later} == {VIEW.legal_moves[3]}
    assert searches.begun == [3]


async def test_another_place_does_not_wait_behind_a_crowd():
    searches = Searches()
    await searches.ask(range(200))
    await searches.ask([1000], QUIET)
    assert searches.begun == [0, 1000]


async def test_crowded_places_take_turns():
    searches = Searches()
    for place in (1, 2, 3):
        await searches.ask(range(100 * place, 100 * place + 20), place)
    for _ in range(7):
        await searches.finish_one()
    assert [seed // 100 for seed in searches.begun] == [1, 2, 3] * 3


async def test_a_forced_move_waits_for_nobody():
    searches = Searches()
    await searches.ask(range(5))
    [move] = await searches.ask([7], view=replace(VIEW, legal_moves=VIEW.legal_moves[:1]))
    assert move.result() == VIEW.legal_moves[0]


async def test_a_failure_is_not_remembered():
    searches = Searches()
    [move] = await searches.ask([3])
    next(iter(searches.running.values())).set_exception(OSError())
    with pytest.raises(OSError):  # noqa: PT011
        await move
    await searches.ask([3])
    assert searches.begun == [3, 3]


async def test_only_the_positions_that_were_asked_for_last_are_kept(monkeypatch):
    monkeypatch.setattr(steady, "REMEMBERED", 2)
    searches = Searches()
    for seed in (1, 2, 1, 3, 1, 2):
        await searches.ask([seed])
        if searches.running:
            await searches.finish_one()
    assert searches.begun == [1, 2, 3, 2]
