"""A small, strict Discord on 127.0.0.1, for an unmodified discord.py in another process."""

from tests.harness.loopback.faults import Failure, Faults
from tests.harness.loopback.interactions import Interaction
from tests.harness.loopback.messages import Message
from tests.harness.loopback.server import Loopback
from tests.harness.loopback.shapes import Channel, User

__all__ = ["Channel", "Failure", "Faults", "Interaction", "Loopback", "Message", "User"]
