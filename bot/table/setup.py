"""What is chosen before a game: which game, its house rules, the clock and the computers' level."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from bot.computer import Level
from bot.engine import VARIANTS, Rules, Variant
from bot.engine.rules import HOUSE_RULES
from bot.table import refusals
from bot.text.refusal import Refusal

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {"target": 21, "special_wins": True},
    "treseta": {"target": 41, "special_wins": False},
    "club": {"target": 31, "declarations": False},
}


class Clock(StrEnum):
    """How long a move may take."""

    FAST = "fast"
    NORMAL = "normal"
    NONE = "none"
    DAY = "day"
    THREE_DAYS = "three_days"

    @property
    def seconds(self) -> int | None:
        return {Clock.FAST: 20, Clock.NORMAL: 60, Clock.DAY: 86_400, Clock.THREE_DAYS: 259_200}.get(self)

    @property
    def is_short(self) -> bool:
        return self in (Clock.FAST, Clock.NORMAL)

    @property
    def is_slow(self) -> bool:
        return self in (Clock.DAY, Clock.THREE_DAYS)


class Partners(StrEnum):
    """How the partnerships are made."""

    DRAW = "draw"
    CHOICE = "choice"


@dataclass(frozen=True, slots=True)
class Setup:
    """The terms of one game."""

    game: str = "tressette"
    seats: int = 4
    rules: Rules = field(default_factory=Rules)
    clock: Clock = Clock.NORMAL
    level: Level = Level.EXPERT
    partners: Partners = Partners.DRAW
    purist: bool = False

    @classmethod
    def choose(cls, options: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Setup:
        """Lay a player's options over a server's defaults.

        An option that the game has no use for is refused. Such a default is passed over, so that a server which
        plays to 31 can still open Calabresella.
        """
        chosen = {**spelled_out(defaults or {}), **spelled_out(options)}
        if "deals" not in options and any(rule.needs_target and options.get(key) for key, rule in HOUSE_RULES.items()):
            chosen.pop("deals", None)
        variant = VARIANTS[chosen.get("game", "tressette")]
        seats = chosen.get("players")
        setup = cls(
            game=variant.name,
            seats=seats if seats in variant.seat_counts else variant.seat_counts[0],
            rules=variant.in_force(
                variant.usual_rules.amended({key: chosen[key] for key in HOUSE_RULES if key in chosen})
            ),
            clock=Clock(chosen.get("clock", Clock.NORMAL)),
            level=Level(chosen.get("level", Level.EXPERT)),
            purist=chosen.get("purist", False),
        )
        setup._refuse_what_is_no_use(options)
        return replace(setup, partners=Partners(chosen.get("partners", "draw"))) if setup.has_partners else setup

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    @property
    def has_partners(self) -> bool:
        return len(self.variant.sides(self.seats)) < self.seats

    def _refuse_what_is_no_use(self, options: Mapping[str, Any]) -> None:
        if options.get("players", self.seats) != self.seats:
            counts = "/".join(map(str, sorted(self.variant.seat_counts)))
            raise Refusal(refusals.WRONG_PLAYER_COUNT, game=self.game, counts=counts)
        useless = [key for key in HOUSE_RULES if options.get(key) and key not in self.variant.rule_keys]
        if (preset := options.get("preset", "standard")) != "standard" and set(PRESETS[preset]) - set(
            self.variant.rule_keys
        ):
            useless.append("preset")
        if "partners" in options and not self.has_partners:
            useless.append("partners")
        if useless:
            raise Refusal(refusals.USELESS_OPTION, option=useless[0], game=self.game)
        if self.rules.deals and (
            moot := [key for key, rule in HOUSE_RULES.items() if rule.needs_target and options.get(key)]
        ):
            raise Refusal(refusals.USELESS_WITH_DEALS, option=moot[0])


def spelled_out(options: Mapping[str, Any]) -> dict[str, Any]:
    """Replace a preset with the house rules that it stands for."""
    rest = {key: value for key, value in options.items() if key != "preset"}
    if "preset" not in options:
        return rest
    preset = PRESETS[options["preset"]]
    for key, value in preset.items():
        if rest.get(key, value) != value:
            raise Refusal(refusals.PRESET_CLASH, option=key)
    return rest | preset
