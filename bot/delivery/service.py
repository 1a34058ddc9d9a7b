"""The ids of the public messages that are kept up to date."""

from __future__ import annotations

from bot.core.personal import PersonalData
from data.database import Database
from data.delivery import queries
from data.delivery.queries import KeptRow

__all__ = ["KeptRow", "MessageIds"]


class MessageIds(PersonalData):
    """They name servers and channels, but no person."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def every(self) -> list[KeptRow]:
        return await queries.every(self._database.read)

    async def save(self, row: KeptRow) -> None:
        await queries.save(self._database.write, row)

    async def delete(self, name: str, slot: str, channel_id: int) -> None:
        await queries.delete(self._database.write, name, slot, channel_id)

    async def delete_server(self, guild_id: int) -> None:
        await queries.delete_server(self._database.write, guild_id)
