"""A small, strict Discord on 127.0.0.1, for an unmodified discord.py in another process."""

from tests.wire.loopback.faults import Failure, Faults
from tests.wire.loopback.interactions import Interaction
from tests.wire.loopback.messages import Message
from tests.wire.loopback.server import Loopback
from tests.wire.loopback.shapes import Channel, User

__all__ = ["Channel", "Failure", "Faults", "Interaction", "Loopback", "Message", "User"]
