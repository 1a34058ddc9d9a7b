"""Queries for noticeboards."""

from __future__ import annotations

from typing import NamedTuple

from data.database import Run


class NoticeboardRow(NamedTuple):
    """Whether a server has a panel, and its latest daily post."""

    guild_id: int
    has_panel: bool = False
    post_since: float | None = None
    post_day: str | None = None
    post_channel: int | None = None


async def servers(run: Run) -> list[int]:
    return [guild_id for (guild_id,) in await run("SELECT guild_id FROM noticeboards", ())]


async def find(run: Run, guild_id: int) -> NoticeboardRow:
    rows = await run("SELECT * FROM noticeboards WHERE guild_id = ?", (guild_id,))
    return next(map(NoticeboardRow._make, rows), NoticeboardRow(guild_id))


async def save(run: Run, row: NoticeboardRow) -> None:
    """A server with neither has no row."""
    if row.has_panel or row.post_since:
        await run("INSERT OR REPLACE INTO noticeboards VALUES (?, ?, ?, ?, ?)", row)
    else:
        await run("DELETE FROM noticeboards WHERE guild_id = ?", (row.guild_id,))


async def last_played(run: Run, guild_id: int) -> float:
    """When a game last closed there, or a daily deal was begun."""
    [(moment,)] = await run("SELECT total(used_at) FROM places WHERE guild_id = ?", (guild_id,))
    return float(moment)
