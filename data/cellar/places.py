"""The servers, DMs and groups about which something is stored, and whether the bot is or was in each."""

from __future__ import annotations

import json
from collections.abc import Collection

from data.database import Run

_KNOWN = """
    SELECT guild_id FROM cellars WHERE guild_id IS NOT NULL
    UNION SELECT guild_id FROM server_settings UNION SELECT guild_id FROM tables
"""


async def known(run: Run) -> set[int]:
    return {guild_id for (guild_id,) in await run(_KNOWN, ())}


async def note_game(run: Run, guild_id: int, venue: str, now: float) -> None:
    """A server that plays on after removing the bot is kept like any other place without it."""
    if venue == "guest" and list(await run("DELETE FROM removals WHERE guild_id = ? RETURNING 1", (guild_id,))):
        await run("UPDATE places SET had_the_bot = 0 WHERE guild_id = ?", (guild_id,))
    sql = """
        INSERT INTO places VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET had_the_bot = had_the_bot OR excluded.had_the_bot, used_at = excluded.used_at
    """
    await run(sql, (guild_id, venue == "channel", now))


async def note_joined(run: Run, guild_ids: Collection[int], now: float) -> None:
    sql = "INSERT INTO places SELECT value, 1, ? FROM json_each(?) WHERE true ON CONFLICT DO UPDATE SET had_the_bot = 1"
    await run(sql, (now, json.dumps(list(guild_ids))))


async def joined(run: Run) -> set[int]:
    return {guild_id for (guild_id,) in await run("SELECT guild_id FROM places WHERE had_the_bot", ())}


async def idle(run: Run, since: float) -> list[int]:
    """The places without the bot that have had no game since then, and have none open."""
    sql = """
        SELECT guild_id FROM places WHERE NOT had_the_bot AND used_at <= ?
        AND guild_id NOT IN (SELECT guild_id FROM tables WHERE is_open)
    """
    return [guild_id for (guild_id,) in await run(sql, (since,))]


async def removals(run: Run) -> dict[int, float]:
    return dict(await run("SELECT guild_id, removed_at FROM removals", ()))


async def add_removal(run: Run, guild_id: int, now: float) -> None:
    await run("INSERT OR IGNORE INTO removals VALUES (?, ?)", (guild_id, now))


async def drop_removal(run: Run, guild_id: int) -> None:
    await run("DELETE FROM removals WHERE guild_id = ?", (guild_id,))
