"""House rules. Each is declared once, in `HOUSE_RULES`; records, commands and games all follow from that."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.engine.cards import quoted
from bot.engine.errors import InvalidRules


@dataclass(frozen=True, slots=True)
class HouseRule:
    """The values that a rule may take, and the games that use it."""

    values: tuple[int, ...] | range
    games: tuple[str, ...] | None  # None: every game
    unused: int | None = False  # its value where it plays no part
    needs_target: bool = False  # it plays no part in a game of a fixed number of deals

    @property
    def kind(self) -> type:
        return type(self.values[0])

    def __str__(self) -> str:
        if self.kind is bool:
            return "true or false"
        if isinstance(self.values, range):
            return f"a number from {self.values[0]} to {self.values[-1]}"
        return f"the number {', '.join(map(str, self.values[:-1]))} or {self.values[-1]}"


_SWITCH = (True, False)
HOUSE_RULES = {
    "target": HouseRule((21, 31, 41, 51), ("tressette", "due", "perdere"), unused=21, needs_target=True),
    "declarations": HouseRule(_SWITCH, ("tressette", "due")),
    "signals": HouseRule(_SWITCH, ("tressette",)),
    "special_wins": HouseRule(_SWITCH, ("tressette", "due"), needs_target=True),
    "call_out": HouseRule(_SWITCH, ("tressette", "due"), needs_target=True),
    "deals": HouseRule(range(1, 13), None, unused=None),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules of one game, with a field for each of `HOUSE_RULES`."""

    target: int = 21
    declarations: bool = True
    signals: bool = True
    special_wins: bool = True
    call_out: bool = False
    deals: int | None = None  # the game ends after this many, whatever the score, and pays no bottle

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Rules:
        """Build rules from outside input, refusing any unknown key or value."""
        for key, value in values.items():
            rule = HOUSE_RULES.get(key)
            if rule is None:
                raise InvalidRules(f"unknown key {quoted(key)}")
            if type(value) is not rule.kind or value not in rule.values:
                raise InvalidRules(f"{key} must be {rule}")
        return cls(**values)

    def stated(self, keys: tuple[str, ...]) -> dict[str, Any]:
        """These rules as a record states them, without any that is not set."""
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}
