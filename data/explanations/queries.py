"""Queries for the explanations that people have met, which are stored as JSON."""

from data.database import Run


async def everybodys(run: Run) -> dict[int, str]:
    return dict(await run("SELECT user_id, met FROM explanations", ()))


async def save(run: Run, user_id: int, met: str, now: float) -> None:
    await run("INSERT OR REPLACE INTO explanations VALUES (?, ?, ?)", (user_id, met, now))


async def delete(run: Run, user_id: int) -> None:
    await run("DELETE FROM explanations WHERE user_id = ?", (user_id,))


async def delete_older(run: Run, before: float) -> list[int]:
    rows = await run("DELETE FROM explanations WHERE met_at < ? RETURNING user_id", (before,))
    return [user_id for (user_id,) in rows]
