"""How far a person has got. It follows from their stored games, wherever those were played."""

from __future__ import annotations

from collections.abc import Callable

from bot.computer import Level
from data.database import Database
from data.learn import progress

_LEVELS = tuple(Level)


def _next_level(level: Level) -> Level:
    return _LEVELS[min(_LEVELS.index(level) + 1, len(_LEVELS) - 1)]


class Progress:
    """Two solo wins running at a level, anywhere, make the next one a person's own."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._read = database.read
        self._now = now

    async def own_level(self, user_id: int) -> Level:
        beaten = await progress.second_wins(self._read, user_id)
        return max((_next_level(Level(level)) for level in beaten), key=_LEVELS.index, default=_LEVELS[0])

    async def level_earned(self, user_id: int, game_id: str) -> Level | None:
        """The next level, if this game was the second or a later win running at the one below."""
        beaten = await progress.second_wins(self._read, user_id, game_id)
        return next((_next_level(Level(level)) for level in beaten if level != _LEVELS[-1]), None)

    async def last_game(self, user_id: int) -> str | None:
        """The id of the last game that they played, anywhere, and may review."""
        return await progress.last_game(self._read, user_id, self._now())
