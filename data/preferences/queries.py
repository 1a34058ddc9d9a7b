"""Queries for people's preferences, which are stored as JSON."""

from data.database import Run


async def everybodys(run: Run) -> dict[int, str]:
    return dict(await run("SELECT user_id, chosen FROM preferences", ()))


async def save(run: Run, user_id: int, chosen: str) -> None:
    await run("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (user_id, chosen))


async def delete(run: Run, user_id: int) -> None:
    await run("DELETE FROM preferences WHERE user_id = ?", (user_id,))
