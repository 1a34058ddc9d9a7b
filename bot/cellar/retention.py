"""How long a place's data is kept: 30 days after the bot is removed, or where it never was, a year after a game."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from bot.core.personal import PersonalData
from bot.table.timing import DAY
from data.cellar import deletion, places
from data.database import Database

KEPT_DAYS = 30
GUEST_DAYS = 365


class Retention:
    """Knows which places are due to be deleted, and deletes them."""

    def __init__(self, database: Database, now: Callable[[], float], data_stores: Sequence[PersonalData]) -> None:
        self._database = database
        self._now = now
        self._data_stores = data_stores

    async def servers(self) -> set[int]:
        """Every server, DM and group about which something is stored."""
        return await places.known(self._database.read)

    async def take_stock(self, with_the_bot: Collection[int]) -> None:
        """Given all the servers that have the bot now, note which are new, which have gone and which are back."""
        here, joined, waiting = set(with_the_bot), await places.joined(self._database.read), await self.deadlines()
        if here - joined:
            async with self._database.writing() as run:
                await places.note_joined(run, here - joined, self._now())
        for guild_id in here & set(waiting):
            await self.returned(guild_id)
        for guild_id in joined - here - set(waiting):
            await self.removed(guild_id)

    async def deadlines(self) -> dict[int, float]:
        """When each removed server's data is to be deleted."""
        removals = await places.removals(self._database.read)
        return {guild_id: removed_at + KEPT_DAYS * DAY for guild_id, removed_at in removals.items()}

    async def removed(self, guild_id: int) -> None:
        """Start the wait, unless it has begun."""
        async with self._database.writing() as run:
            await places.add_removal(run, guild_id, self._now())

    async def returned(self, guild_id: int) -> None:
        async with self._database.writing() as run:
            await places.drop_removal(run, guild_id)

    async def delete(self, guild_id: int) -> bool:
        """Delete a removed server at a stroke, unless it has returned. Then call `sweep`."""
        if guild_id not in await places.removals(self._database.read):
            return False
        await self._delete(guild_id)
        return True

    async def forget_idle_places(self) -> None:
        """Delete the DMs, groups and servers without the bot that have had no game for a year. Then call `sweep`."""
        for guild_id in await places.idle(self._database.read, self._now() - GUEST_DAYS * DAY):
            await self._delete(guild_id)

    async def sweep(self) -> None:
        """Clear out deleted servers' rows, a few at a time. It is safe to stop at any point."""
        for cellar in await deletion.detached(self._database.read):
            for statement in deletion.SWEEPS:
                while await self._sweep_once(statement, cellar):
                    pass
            await self._database.empty_the_journal()

    async def _delete(self, guild_id: int) -> None:
        """The other stores go first, since nothing names the place afterwards."""
        for store in self._data_stores:
            await store.delete_server(guild_id)
        async with self._database.writing() as run:
            await deletion.detach(run, guild_id)

    async def _sweep_once(self, statement: str, cellar: int) -> bool:
        async with self._database.writing() as run:
            return await deletion.sweep(run, statement, cellar)
