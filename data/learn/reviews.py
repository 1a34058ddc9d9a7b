"""Queries for the coach's reviews."""

from data.database import Run


async def load_reviews(run: Run, game_id: str) -> dict[int, str]:
    return dict(await run("SELECT deal, review FROM reviews WHERE game_id = ?", (game_id,)))


async def save_review(run: Run, game_id: str, deal: int, review: str) -> None:
    """Keep a review, unless its game has been deleted meanwhile."""
    await run("INSERT OR IGNORE INTO reviews SELECT id, ?, ? FROM games WHERE id = ?", (deal, review, game_id))
