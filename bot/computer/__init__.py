"""Computer players and the coach: a seat's view in, a move out. Importing this loads neither numba nor numpy."""

from bot.computer.findings import Choice
from bot.computer.players import Level, choose
from bot.computer.review import DealReview, ReviewUnavailable, can_review, review_deal
from bot.computer.service import Computer

__all__ = ["Choice", "Computer", "DealReview", "Level", "ReviewUnavailable", "can_review", "choose", "review_deal"]
