"""Erasing a person, and deleting a server."""

from __future__ import annotations

from typing import NamedTuple

from data.cellar.members import Membership
from data.database import Run

_OF_ITS_MEMBERS = "member IN (SELECT id FROM members WHERE cellar = :cellar)"
# Each table's key, which rows are the cellar's, and how many to delete at once. The members find the rest, so go last.
_SWEEPS = (
    ("games", "number", "cellar = :cellar", 50),
    ("tallies", "cellar, pairs, member, partner, period, kind", "cellar = :cellar", 300),
    ("meetings", "member, other", _OF_ITS_MEMBERS, 1000),
    ("careers", "member, kind", _OF_ITS_MEMBERS, 1000),
    ("champions", "cellar, season, member", "cellar = :cellar", 1000),
    ("evening_champions", "cellar, season, member", "cellar = :cellar", 1000),
    ("titles", "id", "cellar = :cellar", 100),
    ("season_ends", "cellar, season", "cellar = :cellar", 1000),
    ("actions", "id", "cellar = :cellar", 500),
    ("members", "id", "cellar = :cellar", 300),
    ("cellars", "id", "id = :cellar", 1),
)
SWEEPS = tuple(
    f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {rows} LIMIT {limit}) RETURNING 1"
    for table, key, rows, limit in _SWEEPS
)


class LoggedReason(NamedTuple):
    """What a manager wrote in the log."""

    action: int
    cellar: int
    member: int | None
    text: str


async def reasons_after(run: Run, action_id: int, limit: int) -> list[LoggedReason]:
    """The reasons in every server's log."""
    sql = "SELECT id, cellar, member, reason FROM actions WHERE id > ? ORDER BY id LIMIT ?"
    return [LoggedReason(*row) for row in await run(sql, (action_id, limit))]


async def set_reason(run: Run, action_id: int, text: str) -> None:
    await run("UPDATE actions SET reason = ? WHERE id = ?", (text, action_id))


async def erase_member(run: Run, membership: Membership) -> None:
    key = (membership.cellar, membership.member)
    await run("UPDATE members SET user_id = NULL, name = NULL WHERE cellar = ? AND id = ?", key)
    await run("DELETE FROM tallies WHERE (cellar, pairs, member) = (?, 0, ?)", key)
    await run("DELETE FROM actions WHERE cellar = ? AND member = ? AND done_at IS NULL", key)


async def detach(run: Run, guild_id: int) -> None:
    """Cut a server off from its rows, which are then only waiting to be swept."""
    await run("UPDATE cellars SET guild_id = NULL WHERE guild_id = ?", (guild_id,))
    for table in ("server_settings", "tables", "places", "removals"):
        await run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def detached(run: Run) -> list[int]:
    return [cellar for (cellar,) in await run("SELECT id FROM cellars WHERE guild_id IS NULL", ())]


async def sweep(run: Run, statement: str, cellar: int) -> bool:
    """Run one of `SWEEPS`, and say whether it found anything."""
    return bool(list(await run(statement, {"cellar": cellar})))
