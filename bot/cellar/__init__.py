"""Bottles, statistics and ratings, worked out from finished games and kept apart for each server."""

from bot.cellar.archive import History, Payout, StoredGame
from bot.cellar.boards import Board, Entry, Period, Ranking
from bot.cellar.cellar import Cellar
from bot.cellar.documents import File
from bot.cellar.hall import Hall, Season
from bot.cellar.log import Deed, Log, can_undo
from bot.cellar.moderation import MAX_BOTTLES, MAX_REASON_LENGTH
from bot.cellar.ratings import Verdict
from bot.cellar.retention import KEPT_DAYS
from bot.cellar.stats import Stats
from data.cellar import ALL
from data.cellar.actions import Action
from data.cellar.careers import Career, Meeting
from data.cellar.games import Played, ResultRow
from data.cellar.members import Member
from data.cellar.titles import Title

__all__ = [
    "ALL",
    "KEPT_DAYS",
    "MAX_BOTTLES",
    "MAX_REASON_LENGTH",
    "Action",
    "Board",
    "Career",
    "Cellar",
    "Deed",
    "Entry",
    "File",
    "Hall",
    "History",
    "Log",
    "Meeting",
    "Member",
    "Payout",
    "Period",
    "Played",
    "Ranking",
    "ResultRow",
    "Season",
    "Stats",
    "StoredGame",
    "Title",
    "Verdict",
    "can_undo",
]  # fmt: skip
