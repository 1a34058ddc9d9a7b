"""Where a table stands, and what its game is for."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Venue(StrEnum):
    """The kinds of place."""

    CHANNEL = "channel"  # of a server that has the bot
    GUEST = "guest"  # a DM, a group, or a server without the bot, which there can only answer taps
    OWN = "own"  # one person's, with nothing public; it holds no channel


class Place(NamedTuple):
    """Where a table stands. A DM or group has no server, so its channel's id stands for one."""

    guild_id: int
    channel_id: int
    venue: Venue = Venue.CHANNEL

    @property
    def is_a_server(self) -> bool:
        return self.guild_id != self.channel_id


class Kind(StrEnum):
    """The kinds of occasion."""

    FRIENDLY = "friendly"
    SOLO = "solo"
    DAILY = "daily"
    PRACTICE = "practice"  # a position that is tried again
    TOURNAMENT = "tournament"


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a game is for, which decides what its players may do."""

    kind: Kind = Kind.FRIENDLY
    key: str = ""  # a reference of whoever opened the table
    sealed: bool = False  # others have yet to play these cards
    sealed_until: float | None = None  # Unix time; None if the opener lifts the seal

    @property
    def tournament_id(self) -> str | None:
        """A tournament's keys are its id and a round's number."""
        return self.key.partition(" ")[0] if self.kind is Kind.TOURNAMENT else None

    @property
    def must_finish(self) -> bool:
        """Whether the game is played out whatever its people do."""
        return self.kind is Kind.TOURNAMENT

    @property
    def allows_undo(self) -> bool:
        return self.kind in (Kind.SOLO, Kind.PRACTICE)

    @property
    def allows_hints(self) -> bool:
        return self.allows_undo or self.kind is Kind.FRIENDLY
