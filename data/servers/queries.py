"""Queries for a server's own settings, which are stored as JSON."""

from data.database import Run


async def settings(run: Run, guild_id: int) -> str | None:
    rows = await run("SELECT settings FROM server_settings WHERE guild_id = ?", (guild_id,))
    return next((stored for (stored,) in rows), None)


async def set_settings(run: Run, guild_id: int, stored: str) -> None:
    await run("INSERT OR REPLACE INTO server_settings VALUES (?, ?)", (guild_id, stored))
