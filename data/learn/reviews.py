"""Queries for the coach's reviews."""

from data.database import Database


async def load_reviews(database: Database, game_id: str) -> dict[int, str]:
    return dict(await database.read("SELECT deal, review FROM reviews WHERE game_id = ?", (game_id,)))


async def save_review(database: Database, game_id: str, deal: int, review: str) -> None:
    """Keep a review, unless its game has been deleted meanwhile."""
    await database.write(
        "INSERT OR IGNORE INTO reviews SELECT id, ?, ? FROM games WHERE id = ?", (deal, review, game_id)
    )
