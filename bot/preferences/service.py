"""What each person has chosen for themselves, in every place where they play."""

from __future__ import annotations

import asyncio
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.core.personal import PersonalData, Sheets
from data.database import Database
from data.preferences import queries


@dataclass(frozen=True, slots=True)
class Preferences:
    """One person's choices."""

    pictures: bool = True
    explanations: bool = True
    pace: float = 0.3  # of games alone, as a multiple of the host's pause between the computers' cards
    forced_cards: bool = False  # play a forced card for me, where that tells nobody anything
    turn_messages: bool = False  # a DM on my turn in a slow game
    deck: str | None = None  # None: the one that goes with their language


_STORED = TypeAdapter(Preferences)
_read = cache(_STORED.validate_json)  # people who chose alike share one object
USUAL = Preferences()


class PreferenceStore(PersonalData):
    """Everybody's preferences. They are kept in memory, since each screen needs them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._chosen: dict[int, Preferences] = {}
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        stored = await queries.everybodys(self._database.read)
        self._chosen = {user_id: _read(chosen) for user_id, chosen in stored.items()}

    def of(self, user_id: int) -> Preferences:
        return self._chosen.get(user_id, USUAL)

    async def change(self, user_id: int, **changes: Any) -> None:
        """Change some preferences and keep the rest, even if two taps come together."""
        async with self._changing:
            await self.save(user_id, replace(self.of(user_id), **changes))

    async def save(self, user_id: int, preferences: Preferences) -> None:
        if preferences == USUAL:
            await queries.delete(self._database.write, user_id)
            self._chosen.pop(user_id, None)
        else:
            chosen = _STORED.dump_json(preferences, exclude_defaults=True).decode()
            await queries.save(self._database.write, user_id, chosen)
            self._chosen[user_id] = preferences

    async def about_person(self, user_id: int) -> Sheets:
        return {"your-preferences": [asdict(self._chosen[user_id])]} if user_id in self._chosen else {}

    async def erase(self, user_id: int) -> None:
        async with self._changing:
            await self.save(user_id, USUAL)
