"""House rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from bot.engine.cards import quoted
from bot.engine.errors import InvalidRules

TARGETS = (21, 31, 41, 51)


@dataclass(frozen=True, slots=True)
class Rules:
    target: int = 21
    declarations: bool = True
    signals: bool = True
    special_wins: bool = True
    call_out: bool = False

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Rules:
        """Build rules from outside input, refusing any unknown key or value."""
        for key, value in values.items():
            if key not in RULE_KEYS:
                raise InvalidRules(f"unknown key {quoted(key)}")
            if key == "target" and (type(value) is not int or value not in TARGETS):
                raise InvalidRules("target must be the number 21, 31, 41 or 51")
            if key != "target" and type(value) is not bool:
                raise InvalidRules(f"{key} must be true or false")
        return cls(**values)


RULE_KEYS = tuple(field.name for field in fields(Rules))
TRESETA = Rules(target=41, special_wins=False)
