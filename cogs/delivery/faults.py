"""What a failed request to Discord means."""

from enum import Enum, auto

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
REQUEST_SECONDS = 15  # discord.py would wait five minutes for a request that hangs
HELD_UP_SECONDS = 5  # in flight, after which the link counts as cut


class Fault(Enum):
    """Why a message is not as it should be."""

    PASSING = auto()  # try again later
    MESSAGE_GONE = auto()
    CANNOT_EDIT = auto()  # post a new message
    CHANNEL_GONE = auto()
    TOKEN_DEAD = auto()
    FORBIDDEN = auto()
    FILTERED = auto()  # by the server's AutoMod, or by Discord's own filter
    KEEPS_BEING_DELETED = auto()
    REJECTED = auto()  # the request itself is wrong, and would be again


ALREADY_ANSWERED, NO_FOLLOW_UPS_LEFT = 40060, 40094
_BY_CODE = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,  # unknown server
    10008: Fault.MESSAGE_GONE,
    10015: Fault.TOKEN_DEAD,
    10062: Fault.TOKEN_DEAD,
    30046: Fault.CANNOT_EDIT,  # too many edits to an old message
    ALREADY_ANSWERED: Fault.TOKEN_DEAD,
    NO_FOLLOW_UPS_LEFT: Fault.TOKEN_DEAD,
    50027: Fault.TOKEN_DEAD,
    50083: Fault.CANNOT_EDIT,  # archived thread, which a new message reopens
    160005: Fault.CHANNEL_GONE,  # locked thread
    200000: Fault.FILTERED,
    240000: Fault.FILTERED,
}


def fault_of(error: Exception) -> Fault:
    if not isinstance(error, discord.HTTPException):
        return Fault.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status == 429 or error.status >= 500:
        return Fault.PASSING
    return Fault.FORBIDDEN if error.status in (401, 403) else Fault.REJECTED


def is_passing(error: BaseException) -> bool:
    return isinstance(error, NETWORK_ERRORS) and fault_of(error) is Fault.PASSING


def is_unanswered(error: Exception) -> bool:
    """Whether a request may still be on its way."""
    return isinstance(error, aiohttp.ClientError | OSError)


def backoff(failures: int) -> float:
    """Seconds to wait after this many failures in a row."""
    return (1, 10, 20, 30)[min(failures, 4) - 1]
