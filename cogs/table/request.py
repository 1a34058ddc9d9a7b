"""The table that somebody asked for, in a form that a button can carry."""

from __future__ import annotations

import struct
from base64 import b85decode, b85encode
from dataclasses import dataclass, replace

from bot.engine import RulesError
from bot.table import Clock, Partners, Setup
from cogs.interactions.router import unknown_button
from cogs.table.screens.alone import read_terms, terms_of
from cogs.ui.blocks import custom_id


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
