"""Queries for tournaments, and who wears the champions' role."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import NamedTuple

from data.database import Run


class TournamentRow(NamedTuple):
    """A tournament as it is stored."""

    id: str
    guild_id: int
    number: int
    organiser_id: int
    is_open: bool
    is_put_away: bool
    state: str


async def save(run: Run, row: TournamentRow) -> None:
    await run(
        "INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
        " SET (organiser_id, is_open, is_put_away, state)"
        " = (excluded.organiser_id, excluded.is_open, excluded.is_put_away, excluded.state)",
        row,
    )


async def state_of(run: Run, tournament_id: str) -> str | None:
    return next((state for (state,) in await run("SELECT state FROM tournaments WHERE id = ?", (tournament_id,))), None)


async def next_number(run: Run, guild_id: int) -> int:
    [(last,)] = await run("SELECT coalesce(max(number), 0) FROM tournaments WHERE guild_id = ?", (guild_id,))
    return int(last) + 1


async def open_in(run: Run, guild_id: int) -> list[str]:
    """The states of a server's open tournaments, oldest first."""
    sql = "SELECT state FROM tournaments WHERE guild_id = ? AND is_open AND NOT is_put_away ORDER BY number"
    return [state for (state,) in await run(sql, (guild_id,))]


async def open_with(run: Run, user_ids: Collection[int]) -> list[str]:
    """The states of the open tournaments, in any server, that name any of these people."""
    sql = """
        SELECT state FROM tournaments WHERE is_open AND NOT is_put_away
        AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(state, '"id":' || value || ','))
    """
    return [state for (state,) in await run(sql, (json.dumps(list(user_ids)),))]


async def in_hand(run: Run) -> list[str]:
    return [id_ for (id_,) in await run("SELECT id FROM tournaments WHERE NOT is_put_away", ())]


async def of_server(run: Run, guild_id: int) -> list[str]:
    return [id_ for (id_,) in await run("SELECT id FROM tournaments WHERE guild_id = ? ORDER BY number", (guild_id,))]


async def mentioning(run: Run, user_id: int) -> list[str]:
    return [id_ for (id_,) in await run("SELECT id FROM tournaments WHERE instr(state, ?)", (f'"id":{user_id},',))]


async def delete_server(run: Run, guild_id: int) -> None:
    for table in ("tournaments", "role_wearers"):
        await run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def wearers(run: Run, guild_id: int) -> set[tuple[int, int]]:
    """Each user's id, with the role's."""
    rows = await run("SELECT user_id, role_id FROM role_wearers WHERE guild_id = ?", (guild_id,))
    return {(user_id, role_id) for user_id, role_id in rows}


async def roles_of(run: Run, user_id: int) -> list[tuple[int, int]]:
    """Each server's id, with the role's."""
    rows = await run("SELECT guild_id, role_id FROM role_wearers WHERE user_id = ?", (user_id,))
    return [(guild_id, role_id) for guild_id, role_id in rows]


async def add_wearer(run: Run, guild_id: int, user_id: int, role_id: int) -> None:
    await run("INSERT OR IGNORE INTO role_wearers VALUES (?, ?, ?)", (guild_id, user_id, role_id))


async def remove_wearer(run: Run, guild_id: int, user_id: int, role_id: int) -> None:
    sql = "DELETE FROM role_wearers WHERE (guild_id, user_id, role_id) = (?, ?, ?)"
    await run(sql, (guild_id, user_id, role_id))


async def forget_wearer(run: Run, user_id: int) -> None:
    await run("DELETE FROM role_wearers WHERE user_id = ?", (user_id,))
