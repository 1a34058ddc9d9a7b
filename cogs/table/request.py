"""The table that somebody asked for, in a form that a button can carry."""

from __future__ import annotations

import re
import struct
from base64 import b85decode, b85encode
from dataclasses import asdict, dataclass, replace

from bot.engine import RulesError
from bot.engine.rules import HOUSE_RULES
from bot.table import Clock, Partners, Setup
from cogs.interactions.router import unknown_button
from cogs.ui.blocks import custom_id

_RULES = {rule.letter: key for key, rule in HOUSE_RULES.items()}
_OLD_ORDER = "tdswcn"  # older buttons give a number for each of these rules


def terms_of(setup: Setup) -> str:
    """All of a setup that matters to a game alone, such as `due,easy,2,0,d0t41`.

    After the seats and whether it is purist come only the unusual rules, by letter, so a new rule changes no id.
    """
    usual = setup.variant.in_force(replace(setup.variant.usual_rules, deals=setup.rules.deals))
    unusual = asdict(setup.rules).items() - asdict(replace(usual, deals=None)).items()
    rules = sorted(f"{HOUSE_RULES[key].letter}{value:d}" for key, value in unusual)
    return f"{setup.game},{setup.level},{setup.seats},{setup.purist:d},{''.join(rules)}"


def read_terms(terms: str) -> Setup:
    game, level, seats, purist, *rest = terms.split(",")
    pairs = re.findall(r"(.)(\d*)", rest[0]) if len(rest) == 1 else zip(_OLD_ORDER, rest, strict=True)
    rules = {_RULES[letter]: HOUSE_RULES[_RULES[letter]].kind(int(number)) for letter, number in pairs}
    stated = {key: value for key, value in rules.items() if value or value is False}
    return Setup.choose({}, {"game": game, "level": level, "players": int(seats), "purist": purist == "1", **stated})


@dataclass(frozen=True, slots=True)
class TableRequest:
    """A table's terms, and the ids of the people to invite to it."""

    setup: Setup
    guests: tuple[int, ...] = ()

    def as_custom_id(self, action: str) -> str:
        # Four ids in decimal would not fit into 100 characters beside the terms.
        guests = b85encode(struct.pack(f">{len(self.guests)}Q", *self.guests)).decode()
        return custom_id(action, terms_of(self.setup), self.setup.clock, self.setup.partners, guests)

    @classmethod
    def read(
        cls, terms: str, clock: Clock = Clock.NONE, partners: Partners = Partners.DRAW, guests: str = ""
    ) -> TableRequest:
        """From the parts of a `custom_id`."""
        try:
            setup, user_ids = read_terms(terms), tuple(each for (each,) in struct.iter_unpack(">Q", b85decode(guests)))
        except (KeyError, ValueError, RulesError, struct.error):
            raise unknown_button() from None
        return cls(replace(setup, clock=clock, partners=partners if setup.has_partners else Partners.DRAW), user_ids)
