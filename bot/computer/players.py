"""Pick the player for a game and a level."""

from __future__ import annotations

import logging
import random
from functools import cache
from importlib import import_module

from bot.computer import rules_of_thumb
from bot.computer.levels import Level
from bot.engine import Move, View

log = logging.getLogger(__name__)


def choose(view: View, level: Level, seed: int) -> Move:
    """The move for the seat on turn, worked out in this process from the view and the seed alone."""
    if not view.legal_moves:
        raise ValueError("it is not this seat's turn")
    if level == Level.EXPERT and can_search():
        return search(view, seed)
    rng = random.Random(seed)
    if is_four_player(view):
        return rules_of_thumb.easy(view, rng) if level == Level.EASY else rules_of_thumb.medium(view, rng)
    from bot.computer.family import rules_of_thumb as family

    return family.easy(view, rng) if level == Level.EASY else family.medium(view, rng)


def search(view: View, seed: int, effort: float = 1.0) -> Move:
    """The expert's move. Its modules are imported late, so that only a process that searches loads numba."""
    if is_four_player(view):
        from bot.computer.expert import expert

        return expert(view, seed, effort)
    from bot.computer.family import search as family

    return family.expert(view, seed, effort)


def is_four_player(view: View) -> bool:
    return view.variant.name == "tressette"


@cache
def can_search() -> bool:
    try:
        import_module("numba")
    except (ImportError, OSError) as error:
        log.warning("numba cannot be loaded (%s), so medium plays in place of expert", error)
        return False
    return True
