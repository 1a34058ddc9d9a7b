"""Queries for notices."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from data.database import Run

_CONCERNS = "EXISTS (SELECT 1 FROM json_each(people) WHERE value = :user)"


class Notice(NamedTuple):
    """Something to tell people in a channel. Only `people` may hold anybody's id, and nothing a name."""

    key: str  # names the occasion: a second notice with the same key is not sent
    guild_id: int
    channel_id: int
    language: str
    kind: str  # which says how it is worded
    details: Mapping[str, Any]
    people: tuple[int, ...]  # whom it concerns


class NoticeRow(NamedTuple):
    """A stored notice."""

    notice: Notice
    stale_at: float
    sent_at: float | None


async def add(run: Run, notice: Notice, stale_at: float) -> bool:
    """False if there is one with its key."""
    values = (*notice[:5], json.dumps(notice.details), json.dumps(notice.people), stale_at)
    return bool(
        list(await run("INSERT OR IGNORE INTO notices VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL) RETURNING 1", values))
    )


async def find(run: Run, key: str) -> NoticeRow | None:
    return next(map(_row, await run("SELECT * FROM notices WHERE key = ?", (key,))), None)


async def concerning(run: Run, user_id: int) -> list[NoticeRow]:
    return list(map(_row, await run(f"SELECT * FROM notices WHERE {_CONCERNS}", {"user": user_id})))


async def sent_since(run: Run, guild_id: int, moment: float) -> tuple[Counter[int], Counter[int]]:
    """How many notices each of a server's channels has had, and each of its people."""
    rows = list(
        await run("SELECT channel_id, people FROM notices WHERE guild_id = ? AND sent_at > ?", (guild_id, moment))
    )
    return Counter(row[0] for row in rows), Counter(user_id for row in rows for user_id in json.loads(row[1]))


async def set_sent_at(run: Run, key: str, moment: float | None) -> None:
    await run("UPDATE notices SET sent_at = ? WHERE key = ?", (moment, key))


async def delete(run: Run, key: str) -> None:
    await run("DELETE FROM notices WHERE key = ?", (key,))


async def forget(run: Run, user_id: int) -> None:
    others = "SELECT json_group_array(value) FROM json_each(people) WHERE value != :user"
    await run(f"UPDATE notices SET people = ({others}) WHERE {_CONCERNS}", {"user": user_id})


async def delete_server(run: Run, guild_id: int) -> None:
    await run("DELETE FROM notices WHERE guild_id = ?", (guild_id,))


def _row(row: Any) -> NoticeRow:
    *named, details, people, stale_at, sent_at = row
    return NoticeRow(Notice._make((*named, json.loads(details), tuple(json.loads(people)))), stale_at, sent_at)
