"""The queue of steady moves: each position is searched once, and a crowded place holds up no other."""

from __future__ import annotations

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.computer.worker import Lane
from bot.engine import Move, View

LANES = (Lane.STEADY_MOVES, Lane.MORE_STEADY_MOVES)
REMEMBERED = 2000  # positions

Search = Callable[[Lane, View, int], Awaitable[Move]]


class SteadyQueue:
    """A place has one search at a time, so a lane is left for the others. Places take turns at the lanes."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._results: OrderedDict[tuple[View, int], asyncio.Task[Move]] = OrderedDict()  # the latest used is last
        self._places: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._free_lanes = list(LANES)
        self._has_free_lane = asyncio.Semaphore(len(LANES))

    async def move(self, view: View, seed: int, place: int) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        # Tables are compared deal by deal, so the answer must not depend on how the earlier ones were played.
        key = (replace(view, recent_deals=()), seed)
        if key not in self._results:
            self._results[key] = asyncio.create_task(self._in_turn(*key, place))
            self._results[key].add_done_callback(partial(self._forget_a_failure, key))
        self._results.move_to_end(key)
        result = self._results[key]
        if len(self._results) > REMEMBERED:
            self._results.popitem(last=False)
        return await asyncio.shield(result)

    async def _in_turn(self, view: View, seed: int, place: int) -> Move:
        turn = self._places.setdefault(place, asyncio.Lock())
        async with turn, self._has_free_lane:
            lane = self._free_lanes.pop()
            try:
                return await self._search(lane, view, seed)
            finally:
                self._free_lanes.append(lane)

    def _forget_a_failure(self, key: tuple[View, int], result: asyncio.Task[Move]) -> None:
        if result.cancelled() or result.exception():
            self._results.pop(key, None)
