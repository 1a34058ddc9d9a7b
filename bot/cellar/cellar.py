"""The one door to every server's record."""

from __future__ import annotations

from collections.abc import Callable

import aiosqlite

from bot.cellar import archive, boards, settling
from bot.cellar.archive import History, Payout, StoredGame
from bot.cellar.boards import Board, Hall, Ranking
from bot.table import Outcome
from data.database import Database


class Cellar:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._read = database.read
        self._now = now

    async def settle(self, connection: aiosqlite.Connection, outcome: Outcome) -> None:
        """Store a closed game and pay its bottles, inside the table's transaction. A game pays only once."""
        await settling.settle(connection.execute_fetchall, outcome)

    async def payouts(self, game_id: str) -> tuple[Payout, ...]:
        """What the game left each of its people with, whatever has happened since."""
        return await archive.payouts(self._read, game_id)

    async def game(self, guild_id: int, game_id: str) -> StoredGame | None:
        return await archive.load(self._read, guild_id, game_id)

    async def history(self, guild_id: int, user_id: int, page: int = 0) -> History:
        return await archive.history(self._read, guild_id, user_id, page)

    async def board(self, guild_id: int, user_id: int, ranking: Ranking, page: int = 0) -> Board:
        """A page of a leaderboard, with this user's own place."""
        return await boards.board(self._read, guild_id, user_id, ranking, page, self._now())

    async def hall(self, guild_id: int, page: int = 0) -> Hall:
        return await boards.hall(self._read, guild_id, page)
