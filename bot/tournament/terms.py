"""What the organiser chooses: the format, the game, and when it starts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from bot.table import Clock, Partners, Setup
from bot.text.refusal import Refusal
from bot.text.translations import N_

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

MIN_PEOPLE, MIN_AT_AN_EVENING, MAX_PEOPLE = 4, 3, 64
MAX_ROUNDS = 12
MAX_NOTICE_DAYS = 30
USUAL_ROUNDS, USUAL_DEALS = 3, 2


class Format(StrEnum):
    """How a tournament pairs and ranks its entrants."""

    EVENING = "evening"
    CUP = "cup"
    LEAGUE = "league"


_OWN_OPTIONS = ("format", "rounds", "duplicate", "best_of")
_NO_PART_IN_AN_EVENING = ("best_of", "partners", "target", "special_wins", "call_out")
_ONLY_IN_AN_EVENING = ("rounds", "deals", "duplicate")


@dataclass(frozen=True, slots=True)
class Terms:
    """A tournament's format, and the game that each of its tables plays."""

    format: Format
    setup: Setup
    rounds: int = USUAL_ROUNDS  # of an evening
    duplicate: bool = False
    best_of: int = 1

    @classmethod
    def choose(cls, options: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Terms:
        """Lay the organiser's options over the server's defaults, as for a single table."""
        kind = Format(options.get("format", Format.EVENING))
        _refuse_what_is_no_use(kind, options)
        defaults = {key: value for key, value in (defaults or {}).items() if key not in ("deals", "partners")}
        at_table = {key: value for key, value in options.items() if key not in _OWN_OPTIONS}
        if kind is Format.EVENING:
            at_table.setdefault("deals", USUAL_DEALS)
        setup = Setup.choose(at_table, defaults | {"partners": Partners.CHOICE})
        if setup.clock is Clock.NONE:
            setup = replace(setup, clock=Clock.NORMAL)  # the server's default, since the option was refused
        if kind is Format.EVENING:
            return cls(kind, setup, options.get("rounds", USUAL_ROUNDS), options.get("duplicate", False))
        if len(setup.variant.sides(setup.seats)) != 2:
            raise Refusal(
                N_("A cup or a league needs a game of two sides, so choose `tressette`, `marafone` or `due`.")
            )
        is_club = options.get("preset", defaults.get("preset")) == "club"
        return cls(kind, setup, best_of=options.get("best_of", 3 if is_club else 1))

    @property
    def is_evening(self) -> bool:
        return self.format is Format.EVENING

    @property
    def in_pairs(self) -> bool:
        return not self.is_evening and self.setup.has_partners

    @property
    def may_choose_partners(self) -> bool:
        return self.in_pairs and self.setup.partners is Partners.CHOICE

    @property
    def least_people(self) -> int:
        return MIN_AT_AN_EVENING if self.is_evening else MIN_PEOPLE

    def side_of(self, seat: int) -> int:
        return next(side for side, seats in enumerate(self.setup.variant.sides(self.setup.seats)) if seat in seats)


def _refuse_what_is_no_use(kind: Format, options: Mapping[str, Any]) -> None:
    for key in _NO_PART_IN_AN_EVENING if kind is Format.EVENING else _ONLY_IN_AN_EVENING:
        if options.get(key):
            message = N_("`{option}` plays no part in the format `{format}`, so leave it out or change `format`.")
            raise Refusal(message, option=key, format=kind.value)
    if options.get("clock") == Clock.NONE:
        raise Refusal(N_("A tournament's tables need a clock, so that nobody can stall it. Choose another `clock`."))
    if not 1 <= options.get("rounds", 1) <= MAX_ROUNDS:
        raise Refusal(N_("An evening has from 1 to {limit} rounds."), limit=MAX_ROUNDS)
    if options.get("best_of", 1) not in (1, 3):
        raise Refusal(N_("A match is the best of 1 or of 3 games."))
