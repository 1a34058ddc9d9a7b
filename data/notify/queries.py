"""Queries for people's requests to be mentioned when a lobby opens."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from data.database import Run

_IS_DUE = """
    channel_id = :channel AND (until IS NULL OR until > :now) AND NOT EXISTS (
        SELECT 1 FROM notify_requests AS other
        WHERE other.user_id = notify_requests.user_id AND other.mentioned_at > :rested_since
    )
"""


class RequestRow(NamedTuple):
    """One person's request in one channel."""

    guild_id: int
    channel_id: int
    until: float | None  # None: always
    mentioned_at: float | None


async def of_person(run: Run, user_id: int) -> list[RequestRow]:
    sql = "SELECT guild_id, channel_id, until, mentioned_at FROM notify_requests WHERE user_id = ?"
    return [RequestRow(*row) for row in await run(sql, (user_id,))]


async def save(run: Run, guild_id: int, channel_id: int, user_id: int, until: float | None) -> None:
    sql = "INSERT INTO notify_requests VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET until = excluded.until"
    await run(sql, (channel_id, user_id, guild_id, until))


async def due(
    run: Run, channel_id: int, now: float, rested_since: float, but: Collection[int], limit: int
) -> list[int]:
    """A random few, so that nobody is always left out."""
    sql = f"""
        SELECT user_id FROM notify_requests WHERE {_IS_DUE} AND user_id NOT IN (SELECT value FROM json_each(:but))
        ORDER BY random() LIMIT :limit
    """
    values = {"channel": channel_id, "now": now, "rested_since": rested_since, "limit": limit}
    return [user_id for (user_id,) in await run(sql, values | {"but": json.dumps(list(but))})]


async def note_mentions(
    run: Run, channel_id: int, now: float, rested_since: float, user_ids: Collection[int]
) -> list[int]:
    """Note a mention of each of these people who is still due, and say who they are."""
    sql = f"""
        UPDATE notify_requests SET mentioned_at = :now
        WHERE {_IS_DUE} AND user_id IN (SELECT value FROM json_each(:users)) RETURNING user_id
    """
    values = {"channel": channel_id, "now": now, "rested_since": rested_since, "users": json.dumps(list(user_ids))}
    return [user_id for (user_id,) in await run(sql, values)]


async def delete_lapsed(run: Run, now: float, rested_since: float) -> None:
    await run("DELETE FROM notify_requests WHERE until <= ? AND coalesce(mentioned_at, 0) <= ?", (now, rested_since))


async def delete(run: Run, column: Literal["user_id", "channel_id", "guild_id"], value: int) -> None:
    await run(f"DELETE FROM notify_requests WHERE {column} = ?", (value,))
