"""Positions that ask "What would you play?": the second lesson's, the puzzles, and a player's own mistakes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from bot.computer.findings import Choice, Difference, Line, Option, option_of, options_of
from bot.engine import Card, Record, View, parse_cards, parse_move
from bot.learn.coaching import broken_by
from bot.learn.position import Position
from bot.learn.principles import PRINCIPLES, Principle


@dataclass(frozen=True, slots=True)
class Exercise:
    """A view with a move to make, and what is known of each answer."""

    view: View
    right: tuple[Option, ...]  # the best first
    principle: Principle | None  # that the best keeps to
    losses: Mapping[Option, float] = field(default_factory=dict)  # in points, on average
    lines: Mapping[Option, Line] = field(default_factory=dict)  # all in one deal
    reason: Difference | None = None  # against the one answer that has a loss
    is_proved: bool = False  # its lines are the real deal's, under best play

    @classmethod
    def read(cls, fields: dict[str, Any]) -> Exercise:
        """From a line of `data/puzzles.jsonl` or `data/lesson.jsonl`."""
        game = Record.read(fields).game
        view, lines = game.view(game.turn), fields.get("lines", {})
        return cls(
            view,
            tuple(option_of(parse_move(move)) for move in fields["best"]),
            PRINCIPLES[fields["theme"]],
            {Card.parse(card): loss for card, loss in fields.get("losses", {}).items()},
            {Card.parse(card): Line.of(view.trick, parse_cards(line), end) for card, (line, end) in lines.items()},
            is_proved=bool(lines),
        )

    @classmethod
    def of_mistake(cls, view: View, choice: Choice) -> Exercise:
        assert choice.better is not None
        position, good = Position(view), (choice.better, *choice.as_good)
        # The coach tries only one of several cards that would do just the same.
        alike = (
            card for card in view.hand for each in good if isinstance(each, Card) and position.is_alike(card, each)
        )
        right = (each for each in dict.fromkeys((*good, *alike)) if each in options_of(view) and each != choice.played)
        lines = dict(zip((choice.better, choice.played), choice.lines, strict=False))
        return cls(view, tuple(right), broken_by(view, choice), {choice.played: choice.cost}, lines, choice.reason)

    def option(self, notation: str) -> Option | None:
        """The choice that a button names, if it is one."""
        return next((each for each in options_of(self.view) if str(each) == notation), None)


@cache
def second_lesson() -> dict[str, Exercise]:
    """A position for each principle, by its key."""
    steps = map(json.loads, (files("data") / "lesson.jsonl").read_bytes().splitlines())
    return {fields["theme"]: Exercise.read(fields) for fields in steps}
