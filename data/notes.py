"""Queries for the bot's own notes, such as the running time."""

from data.database import Run


async def read(run: Run, name: str) -> str | None:
    return next((value for (value,) in await run("SELECT value FROM notes WHERE name = ?", (name,))), None)


async def write(run: Run, name: str, value: str) -> None:
    await run("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))
