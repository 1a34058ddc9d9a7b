"""Counts the explanations that each person has met, so that each can retire."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache

from bot.core.personal import PersonalData, Sheets
from bot.core.tasks import Tasks
from data.database import Database, StorageError
from data.explanations import queries

SAVED_AFTER = 60  # seconds, so that no move waits for it; a crash costs an explanation or two seen again
KEPT = 365 * 24 * 60 * 60  # after the last one was met

_read: Callable[[str], Mapping[str, int]] = lru_cache(maxsize=1024)(json.loads)


class ExplanationsMet(PersonalData):
    """Kept in memory, as JSON because that is small, since each hand needs them."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._met: dict[int, str] = {}
        self._unsaved: set[int] = set()
        self._tasks = Tasks()

    async def start(self) -> None:
        self._met = await queries.everybodys(self._database.read)

    async def stop(self) -> None:
        await self._tasks.stop()
        await self._save()

    def by(self, user_id: int) -> Mapping[str, int]:
        """How often a person has met each topic."""
        return _read(self._met.get(user_id, "{}"))

    def count(self, user_id: int, topic: str) -> None:
        met = self.by(user_id)
        self._met[user_id] = json.dumps({**met, topic: met.get(topic, 0) + 1}, separators=(",", ":"))
        if not self._unsaved:
            self._tasks.start(self._save(after=SAVED_AFTER))
        self._unsaved.add(user_id)

    async def tidy(self) -> None:
        for user_id in await queries.delete_older(self._database.write, self._now() - KEPT):
            self._met.pop(user_id, None)

    async def about_person(self, user_id: int) -> Sheets:
        met = [{"explanation": topic, "times": times} for topic, times in self.by(user_id).items()]
        return {"explanations-you-have-met": met} if met else {}

    async def erase(self, user_id: int) -> None:
        self._met.pop(user_id, None)
        await queries.delete(self._database.write, user_id)

    async def _save(self, after: float = 0) -> None:
        await asyncio.sleep(after)
        unsaved, self._unsaved = self._unsaved, set()
        if not unsaved:
            return
        with suppress(StorageError):  # the next one that they meet saves them all
            async with self._database.writing() as run:
                for user_id in unsaved:
                    if met := self._met.get(user_id):
                        await queries.save(run, user_id, met, self._now())
