"""What a table refuses, by kind. The cogs put each into words."""

from __future__ import annotations

from enum import Enum, auto

from bot.refusal import Refusal
from bot.translations import N_


class Reason(Enum):
    """Why a table refused. The comments name the values that come with it."""

    CLOSED = auto()
    NOT_SEATED = auto()
    NOT_STARTED = auto()
    STARTED = auto()
    NOT_YOUR_TURN = auto()
    STALE = auto()
    TOO_MANY_TABLES = auto()  # limit
    NOT_YOUR_REMATCH = auto()

    FULL = auto()
    NO_SEAT_FOR_COMPUTER = auto()
    CANNOT_SWITCH = auto()
    ALREADY_CUT = auto()
    CUT_ENOUGH = auto()
    BAD_CUT = auto()  # limit
    SEATS_HELD = auto()  # time
    INVITED_SELF = auto()
    TOO_MANY_INVITED = auto()  # game, limit
    NOT_INVITED = auto()

    SEAT_NOT_OPEN = auto()
    SEAT_ASKED_FOR = auto()
    CANNOT_HAND_OVER = auto()
    NOT_IDLE_YET = auto()  # time
    QUESTION_SETTLED = auto()
    CANNOT_END = auto()
    MUST_FINISH = auto()
    NO_HINTS = auto()
    NO_UNDO = auto()

    WRONG_PLAYER_COUNT = auto()  # game, counts
    USELESS_OPTION = auto()  # option, game
    USELESS_WITH_DEALS = auto()  # option
    PRESET_CLASH = auto()  # option


class Refused(Refusal):
    """A table's refusal. A value named `time` is in running time."""

    def __init__(self, reason: Reason, /, **values: object) -> None:
        super().__init__(reason.name.lower().replace("_", " "), **values)
        self.reason = reason


class NotSeated(Refused):
    """The person has no seat at this table."""

    def __init__(self) -> None:
        Refusal.__init__(self, N_("You are not seated at this table, but you can join when a seat is free."))
        self.reason = Reason.NOT_SEATED
