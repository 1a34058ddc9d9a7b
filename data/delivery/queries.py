"""Queries for kept messages."""

from __future__ import annotations

import json
from typing import NamedTuple

from data.database import Run


class KeptRow(NamedTuple):
    """The messages that have played one part, such as a tournament's board."""

    name: str
    slot: str
    guild_id: int
    channel_id: int
    message_ids: tuple[int, ...]
    nonce: str | None = None
    is_final: bool = False


async def every(run: Run) -> list[KeptRow]:
    rows = map(KeptRow._make, await run("SELECT * FROM kept_messages", ()))
    return [row._replace(message_ids=tuple(json.loads(str(row.message_ids)))) for row in rows]


async def save(run: Run, row: KeptRow) -> None:
    values = (*row[:4], json.dumps(row.message_ids), *row[5:])
    await run("INSERT OR REPLACE INTO kept_messages VALUES (?, ?, ?, ?, ?, ?, ?)", values)


async def delete(run: Run, name: str, slot: str, channel_id: int) -> None:
    await run("DELETE FROM kept_messages WHERE (name, slot, channel_id) = (?, ?, ?)", (name, slot, channel_id))


async def delete_server(run: Run, guild_id: int) -> None:
    await run("DELETE FROM kept_messages WHERE guild_id = ?", (guild_id,))
