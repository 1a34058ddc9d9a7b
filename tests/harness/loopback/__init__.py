"""A small, strict Discord on this machine, for an unmodified discord.py in another process."""

from tests.harness.loopback.faults import Failure, Faults, Wait
from tests.harness.loopback.interactions import Interaction
from tests.harness.loopback.messages import Message
from tests.harness.loopback.places import Channel, Guild, Role, Thread
from tests.harness.loopback.server import Loopback
from tests.harness.loopback.shapes import User

__all__ = [
    "Channel",
    "Failure",
    "Faults",
    "Guild",
    "Interaction",
    "Loopback",
    "Message",
    "Role",
    "Thread",
    "User",
    "Wait",
]
