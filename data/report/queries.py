"""Queries for reported games."""

from __future__ import annotations

from typing import NamedTuple

from data.database import Run


class ReportRow(NamedTuple):
    """A report as it is stored."""

    id: str
    guild_id: int
    reporter_id: int
    made_at: float
    follows: str | None
    report: str


async def save(run: Run, row: ReportRow) -> None:
    await run("INSERT OR REPLACE INTO reports VALUES (?, ?, ?, ?, ?, ?)", row)


async def find(run: Run, report_id: str) -> str | None:
    return next((report for (report,) in await run("SELECT report FROM reports WHERE id = ?", (report_id,))), None)


async def every(run: Run) -> list[str]:
    return [report for (report,) in await run("SELECT report FROM reports ORDER BY made_at", ())]


async def naming(run: Run, user_id: int) -> list[str]:
    rows = await run("SELECT report FROM reports WHERE instr(report, ?) ORDER BY made_at", (f'"id":{user_id},',))
    return [report for (report,) in rows]


async def is_followed(run: Run, game_id: str) -> bool:
    return bool(list(await run("SELECT 1 FROM reports WHERE follows = ?", (game_id,))))


async def count_since(run: Run, reporter_id: int, moment: float) -> int:
    [(count,)] = await run("SELECT count(*) FROM reports WHERE reporter_id = ? AND made_at > ?", (reporter_id, moment))
    return int(count)


async def delete(run: Run, report_id: str) -> None:
    await run("DELETE FROM reports WHERE id = ?", (report_id,))


async def delete_server(run: Run, guild_id: int) -> None:
    await run("DELETE FROM reports WHERE guild_id = ?", (guild_id,))
