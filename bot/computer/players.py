"""The levels of play, and the player for each."""

from __future__ import annotations

import logging
import random
from enum import StrEnum
from functools import cache
from importlib import import_module

from bot.computer import rules_of_thumb
from bot.engine import Move, View

log = logging.getLogger(__name__)


class Level(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


def choose(view: View, level: Level, seed: int) -> Move:
    """The move for the seat on turn, worked out in this process from the view and the seed alone."""
    if not view.legal_moves:
        raise ValueError("it is not this seat's turn")
    if level == Level.EXPERT and can_search():
        return search(view, seed)
    return (rules_of_thumb.easy if level == Level.EASY else rules_of_thumb.medium)(view, random.Random(seed))


def search(view: View, seed: int, effort: float = 1.0) -> Move:
    """The expert's move. It is imported late, so that only a process that searches loads numba."""
    from bot.computer.expert import expert

    return expert(view, seed, effort)


@cache
def can_search() -> bool:
    try:
        import_module("numba")
    except (ImportError, OSError) as error:
        log.warning("numba cannot be loaded (%s), so medium plays in place of expert", error)
        return False
    return True
