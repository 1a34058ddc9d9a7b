"""Queries for the schedule. `now` gives the time for each kind of job, by that kind's own clock."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple

from data.database import Run


class JobRow(NamedTuple):
    """A job as it is stored."""

    id: int
    kind: str
    key: str
    guild_id: int
    due_at: float


async def put(run: Run, kind: str, key: str, guild_id: int, due_at: float) -> None:
    await run("INSERT OR REPLACE INTO jobs VALUES (NULL, ?, ?, ?, ?)", (kind, key, guild_id, due_at))


async def find(run: Run, kind: str, key: str) -> JobRow | None:
    return next(map(JobRow._make, await run("SELECT * FROM jobs WHERE kind = ? AND key = ?", (kind, key))), None)


async def due(run: Run, now: Mapping[str, float]) -> list[JobRow]:
    sql = "SELECT jobs.* FROM json_each(?) AS now JOIN jobs ON kind = now.key AND due_at <= now.value ORDER BY jobs.id"
    return list(map(JobRow._make, await run(sql, (json.dumps(now),))))


async def coming(run: Run, now: Mapping[str, float]) -> dict[str, float]:
    """When the next job of each kind falls due."""
    sql = "SELECT key, (SELECT min(due_at) FROM jobs WHERE kind = now.key AND due_at > now.value) FROM json_each(?) now"
    return {kind: due_at for kind, due_at in await run(sql, (json.dumps(now),)) if due_at is not None}


async def finish(run: Run, job: JobRow, next_at: float | None) -> None:
    """Unless it has been cancelled or put again meanwhile."""
    if list(await run("DELETE FROM jobs WHERE id = ? RETURNING 1", (job.id,))) and next_at is not None:
        await put(run, job.kind, job.key, job.guild_id, next_at)


async def delete(run: Run, kind: str, key: str) -> None:
    await run("DELETE FROM jobs WHERE kind = ? AND key = ?", (kind, key))


async def delete_server(run: Run, guild_id: int) -> None:
    await run("DELETE FROM jobs WHERE guild_id = ?", (guild_id,))
