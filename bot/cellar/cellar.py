"""The one door to every server's record."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Collection, Sequence

import aiosqlite

from bot.cellar import archive, boards, erasure, exports, settling, stats
from bot.cellar.archive import History, Payout, StoredGame
from bot.cellar.boards import Board, Hall, Ranking, Season
from bot.cellar.documents import File, in_messages
from bot.cellar.moderation import Moderation
from bot.cellar.retention import Retention
from bot.cellar.stats import Stats
from bot.personal import Keeper
from bot.table import Outcome
from data.cellar import games, members
from data.cellar.games import Played
from data.database import Database


class Cellar:
    """Every place's games and bottles. Its exports and deletions take in what the `keepers` store."""

    def __init__(self, database: Database, now: Callable[[], float], keepers: Sequence[Keeper] = ()) -> None:
        self.moderation = Moderation(database, now)
        self.retention = Retention(database, now, keepers)
        self._keepers = keepers
        self._database = database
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

    async def season(self, guild_id: int, number: int) -> Season:
        """A closed season's champions."""
        [season] = await boards.seasons(self._read, await self._cellar_of(guild_id), number, number)
        return season

    async def latest_games(self, guild_id: int, limit: int) -> list[Played]:
        return await games.newest(self._read, await self._cellar_of(guild_id), limit)

    async def stats(self, guild_id: int, user_id: int, viewer_id: int) -> Stats | None:
        """None if nothing is stored about the user in this server."""
        return await stats.stats(self._read, guild_id, user_id, viewer_id)

    def export_server(self, guild_id: int, limit: int) -> AsyncIterator[list[File]]:
        """The games, the tally and the log, in batches of files that come to at most `limit` bytes."""
        return in_messages(exports.server_files(self._read, self._keepers, guild_id, limit), limit)

    def export_person(self, user_id: int, limit: int) -> AsyncIterator[list[File]]:
        return in_messages(exports.personal_files(self._read, self._keepers, user_id, limit), limit)

    async def erase(self, user_id: int, other_names: Collection[str] = ()) -> None:
        """Erase a person in every server. Take them off the running tables first, or a game would bring them back."""
        await erasure.erase(self._database, user_id, other_names)

    async def _cellar_of(self, guild_id: int) -> int:
        return (await members.find_cellar(self._read, guild_id)).id
