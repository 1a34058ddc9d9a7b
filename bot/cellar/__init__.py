"""Bottles, statistics and ratings, worked out from finished games and kept apart for each server."""

from bot.cellar.archive import History, Payout, StoredGame, seat_names
from bot.cellar.boards import Board, Entry, Hall, Period, Ranking, Season
from bot.cellar.cellar import Cellar
from bot.cellar.ratings import Verdict

__all__ = [
    "Board", "Cellar", "Entry", "Hall", "History", "Payout", "Period", "Ranking", "Season", "StoredGame", "Verdict",
    "seat_names",
]  # fmt: skip
