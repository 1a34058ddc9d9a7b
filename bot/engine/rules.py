"""House rules. Each is declared once, in `HOUSE_RULES`; each game says which of them it uses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.cards import quoted
from bot.engine.errors import InvalidRules


@dataclass(frozen=True, slots=True)
class HouseRule:
    """The values that a rule may take."""

    letter: str  # stands for it in a button's id, and so never changes
    values: tuple[int, ...] | range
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
    "target": HouseRule("t", (21, 31, 41, 51), needs_target=True),
    "declarations": HouseRule("d", _SWITCH),
    "signals": HouseRule("s", _SWITCH),
    "special_wins": HouseRule("w", _SWITCH, needs_target=True),
    "call_out": HouseRule("c", _SWITCH, needs_target=True),
    "deals": HouseRule("n", range(1, 13)),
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

    def amended(self, values: Mapping[str, Any]) -> Rules:
        """These rules with changes from outside input, refusing any unknown key or value."""
        for key, value in values.items():
            rule = HOUSE_RULES.get(key)
            if rule is None:
                raise InvalidRules(f"unknown key {quoted(key)}")
            if type(value) is not rule.kind or value not in rule.values:
                raise InvalidRules(f"{key} must be {rule}")
        return replace(self, **values)

    def stated(self, keys: tuple[str, ...]) -> dict[str, Any]:
        """These rules as a record states them, without any that is not set."""
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}
