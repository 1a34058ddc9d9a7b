"""A server's data is kept for 30 days after the bot is removed from it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from bot.personal import Keeper
from data.cellar import deletion
from data.database import Database

KEPT_DAYS = 30


class Retention:
    def __init__(self, database: Database, now: Callable[[], float], keepers: Sequence[Keeper] = ()) -> None:
        self._keepers = keepers
        self._database = database
        self._now = now

    async def servers(self) -> set[int]:
        """Every server about which something is stored."""
        return await deletion.known_servers(self._database.read)

    async def deadlines(self) -> dict[int, float]:
        """When each removed server's data is to be deleted."""
        removals = await deletion.removals(self._database.read)
        return {guild_id: removed_at + KEPT_DAYS * 24 * 3600 for guild_id, removed_at in removals.items()}

    async def removed(self, guild_id: int) -> None:
        """Start the wait, unless it has begun."""
        async with self._database.transaction() as connection:
            await deletion.add_removal(connection.execute_fetchall, guild_id, self._now())

    async def returned(self, guild_id: int) -> None:
        async with self._database.transaction() as connection:
            await deletion.drop_removal(connection.execute_fetchall, guild_id)

    async def delete(self, guild_id: int) -> bool:
        """Delete a server at a stroke, unless it has returned. Then call `sweep`."""
        if guild_id not in await deletion.removals(self._database.read):
            return False
        for keeper in self._keepers:
            await keeper.delete_server(guild_id)
        async with self._database.transaction() as connection:
            return await deletion.detach(connection.execute_fetchall, guild_id)

    async def sweep(self) -> None:
        """Clear out deleted servers' rows, a few at a time. It is safe to stop at any point."""
        for cellar in await deletion.detached(self._database.read):
            for statement in deletion.SWEEPS:
                while await self._sweep_once(statement, cellar):
                    pass
            await deletion.empty_the_journal(self._database.read)

    async def _sweep_once(self, statement: str, cellar: int) -> bool:
        async with self._database.transaction() as connection:
            return await deletion.sweep(connection.execute_fetchall, statement, cellar)
