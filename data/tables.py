"""Queries for running tables: their sessions, move logs and public messages."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from data.database import Database, Statement


class TableRow(NamedTuple):
    id: str
    guild_id: int
    channel_id: int
    is_open: bool


class MessageRow(NamedTuple):
    slot: str
    message_id: int
    is_final: bool


class TableStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def index(self) -> list[TableRow]:
        rows = await self.database.read("SELECT id, guild_id, channel_id, is_open FROM tables WHERE fault IS NULL")
        return [TableRow(*row) for row in rows]

    async def load(self, table_id: str) -> tuple[str, list[str]]:
        """A table's session and its move log."""
        [(session,)] = await self.database.read("SELECT session FROM tables WHERE id = ?", (table_id,))
        log = await self.database.read("SELECT entry FROM moves WHERE table_id = ? ORDER BY number", (table_id,))
        return session, [entry for (entry,) in log]

    def saving(self, row: TableRow, session: str, log: Sequence[str]) -> list[Statement]:
        """The statements that store a session and append to its move log."""
        store = (
            "INSERT INTO tables (id, guild_id, channel_id, is_open, session) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET is_open = excluded.is_open, session = excluded.session"
        )
        append = "INSERT INTO moves SELECT :id, coalesce(max(number), 0) + 1, :entry FROM moves WHERE table_id = :id"
        return [(store, (*row, session)), *((append, {"id": row.id, "entry": entry}) for entry in log)]

    async def set_aside(self, table_id: str, fault: str) -> None:
        await self.database.write("UPDATE tables SET is_open = 0, fault = ? WHERE id = ?", (fault, table_id))

    async def delete(self, table_id: str) -> None:
        await self.database.write("DELETE FROM tables WHERE id = ?", (table_id,))

    async def mentioning(self, user_id: int) -> list[str]:
        rows = await self.database.read("SELECT id FROM tables WHERE instr(session, ?)", (str(user_id),))
        return [table_id for (table_id,) in rows]

    async def messages(self, table_id: str) -> list[MessageRow]:
        sql = "SELECT slot, message_id, is_final FROM messages WHERE table_id = ?"
        return [MessageRow(*row) for row in await self.database.read(sql, (table_id,))]

    async def save_message(self, table_id: str, row: MessageRow) -> None:
        await self.database.write("INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?)", (table_id, *row))

    async def delete_message(self, table_id: str, slot: str) -> None:
        await self.database.write("DELETE FROM messages WHERE table_id = ? AND slot = ?", (table_id, slot))
