"""Queries for running tables: their sessions and move logs."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.database import Run

SWEPT_AT_ONCE = 200  # tables in one write, so that no move waits long


class TableRow(NamedTuple):
    """What is known of a table without loading it."""

    id: str
    guild_id: int
    channel_id: int
    is_open: bool
    venue: str = "channel"
    people: tuple[int, ...] = ()  # who holds a seat
    owner: int | None = None  # of a person's own table
    purpose: str | None = None


class OwnRow(NamedTuple):
    """A person's own open table."""

    id: str
    kind: str


class Clocks(NamedTuple):
    """When the turn began, and when a person last did something, in running time."""

    turn_began: float
    active_at: float


async def index(run: Run) -> list[TableRow]:
    """Every table that is not one person's own."""
    rows = await run(
        """
        SELECT id, guild_id, channel_id, is_open, coalesce(json_extract(session, '$.venue'), 'channel'), (
            SELECT json_group_array(json_extract(value, '$.id')) FROM json_each(session, '$.players')
            WHERE json_extract(value, '$.presence') IN ('here', 'away')
        )
        FROM (
            SELECT id, guild_id, channel_id, is_open, iif(json_valid(session), session, '{}') AS session
            FROM tables INDEXED BY shared_tables WHERE owner IS NULL AND fault IS NULL
        )
        """,
        (),
    )
    return [TableRow._make((*row[:5], tuple(json.loads(row[5])), None, None)) for row in rows]


async def find(run: Run, table_id: str) -> tuple[bool, Clocks | None] | None:
    """Whether a table is a person's own, and its clocks; None if there is none that can be read."""
    sql = "SELECT owner IS NOT NULL, turn_began, active_at FROM tables WHERE id = ? AND fault IS NULL"
    for is_own, turn_began, active_at in await run(sql, (table_id,)):
        return bool(is_own), None if active_at is None else Clocks(turn_began, active_at)
    return None


async def own(run: Run, user_id: int, purpose: str) -> str | None:
    sql = "SELECT id FROM tables WHERE owner = ? AND purpose = ? AND is_open"
    return next((table_id for (table_id,) in await run(sql, (user_id, purpose))), None)


async def latest_own(run: Run, user_id: int) -> str | None:
    sql = "SELECT id FROM tables WHERE owner = ? AND is_open ORDER BY active_at DESC LIMIT 1"
    return next((table_id for (table_id,) in await run(sql, (user_id,))), None)


async def own_games(run: Run, user_id: int, active_since: float, unix_time: float, limit: int) -> list[OwnRow]:
    """The latest first, without a daily deal whose day is over."""
    sql = """
        SELECT id, json_extract(session, '$.occasion.kind') AS kind FROM tables
        WHERE owner = ? AND is_open AND active_at > ?
        AND NOT (kind = 'daily' AND json_extract(session, '$.occasion.sealed_until') <= ?)
        ORDER BY active_at DESC LIMIT ?
    """
    return [OwnRow(*row) for row in await run(sql, (user_id, active_since, unix_time, limit))]


async def describe_own(run: Run, user_id: int) -> list[dict[str, object]]:
    sql = """
        SELECT json_object(
            'game_id', id, 'server_id', CAST(guild_id AS TEXT), 'kind', json_extract(session, '$.occasion.kind'),
            'name', json_extract(session, '$.players[0].name'), 'setup', json_extract(session, '$.setup')
        )
        FROM tables WHERE owner = ? AND is_open
    """
    return [json.loads(row) for (row,) in await run(sql, (user_id,))]


async def load(run: Run, table_id: str) -> tuple[str, list[str]]:
    """A table's session and its move log."""
    [(session,)] = await run("SELECT session FROM tables WHERE id = ?", (table_id,))
    log = await run("SELECT entry FROM moves WHERE table_id = ? ORDER BY number", (table_id,))
    return session, [entry for (entry,) in log]


async def save(
    run: Run, row: TableRow, session: str, log: Iterable[str], clocks: Clocks | None, *, is_new: bool
) -> None:
    """Store a session and append to its move log. A deleted table is not written back."""
    insert = (
        "INSERT INTO tables (id, guild_id, channel_id, is_open, session, owner, purpose, turn_began, active_at)"
        " VALUES (:id, :guild_id, :channel_id, :is_open, :session, :owner, :purpose, :turn_began, :active_at)"
    )
    update = (
        "UPDATE tables SET channel_id = :channel_id, is_open = :is_open, session = :session,"
        " turn_began = :turn_began, active_at = :active_at WHERE id = :id"
    )
    append = "INSERT INTO moves SELECT :id, coalesce(max(number), 0) + 1, :entry FROM moves WHERE table_id = :id"
    values = row._asdict() | {"session": session} | (clocks._asdict() if clocks else dict.fromkeys(Clocks._fields))
    await run(insert if is_new else update, values)
    for entry in log:
        await run(append, {"id": row.id, "entry": entry})


async def save_clocks(run: Run, table_id: str, clocks: Clocks) -> None:
    await run("UPDATE tables SET turn_began = ?, active_at = ? WHERE id = ?", (*clocks, table_id))


async def delete_own_tables(run: Run, idle_since: float) -> None:
    old = "SELECT id FROM tables WHERE owner IS NOT NULL AND active_at <= ? LIMIT ?"
    while await run(f"DELETE FROM tables WHERE id IN ({old}) RETURNING 1", (idle_since, SWEPT_AT_ONCE)):
        pass


async def set_aside(run: Run, table_id: str, fault: str) -> None:
    await run("UPDATE tables SET is_open = 0, fault = ? WHERE id = ?", (fault, table_id))


async def delete(run: Run, table_id: str) -> None:
    await run("DELETE FROM tables WHERE id = ?", (table_id,))


async def mentioning(run: Run, user_id: int) -> list[str]:
    rows = await run("SELECT id FROM tables WHERE instr(session, ?)", (str(user_id),))
    return [table_id for (table_id,) in rows]
