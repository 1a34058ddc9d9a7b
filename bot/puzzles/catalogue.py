"""The puzzles in `data/puzzles.jsonl`. They were proved when they were made, so serving one takes no search."""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.engine import Variant
from bot.learn.exercises import Exercise

USUAL_GAME = "tressette"


class Puzzle(NamedTuple):
    """One line of the file, which is replayed only when it is shown."""

    id: str
    game: str
    rating: int
    line: bytes

    def exercise(self) -> Exercise:
        return Exercise.read(json.loads(self.line))


def has_puzzles(variant: Variant) -> bool:
    """Best play is defined only between two sides."""
    return not variant.points_are_bad


@cache
def catalogue() -> dict[str, Puzzle]:
    """By id."""
    lines = (files("data") / "puzzles.jsonl").read_bytes().splitlines()
    read = ((json.loads(line), line) for line in lines)
    return {fields["id"]: Puzzle(fields["id"], fields["game"], fields["rating"], line) for fields, line in read}
