"""Ids, people and places, and the JSON that Discord writes for them."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

EPOCH_MS = 1_420_070_400_000
APPLICATION_ID = 900_000_000_000_000_001
TOKEN = "loopback.bot-token.worth-nothing"
MEMBER_PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 15 | 1 << 38)  # view, send, attach, send in threads
JOINED = "2024-01-01T00:00:00+00:00"

_serial = count()


def snowflake():
    """A unique id that holds the time, which is how discord.py tells an interaction's age."""
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def timestamp():
    return datetime.now(UTC).isoformat()


@dataclass(frozen=True)
class User:
    name: str
    locale: str = "en-US"
    id: int = field(default_factory=snowflake)

    def json(self):
        names = {"username": f"user{self.id}", "global_name": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.id == APPLICATION_ID, **names}

    def member(self):
        return {"user": self.json(), "roles": [], "joined_at": JOINED, "flags": 0, "permissions": MEMBER_PERMISSIONS}


BOT = User("Tressette", id=APPLICATION_ID)


@dataclass(frozen=True)
class Channel:
    guild_id: int
    id: int = field(default_factory=snowflake)

    def json(self):
        place = {"id": str(self.id), "guild_id": str(self.guild_id), "parent_id": None, "position": 0}
        return {"type": 0, "name": "osteria", "permission_overwrites": [], "nsfw": False, **place}


def guild(guild_id, channels):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": MEMBER_PERMISSIONS, "position": 0}
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "unavailable": False,
        "owner_id": "1",
        "preferred_locale": "en-US",
        "features": [],
        "member_count": 5,
        "roles": [everyone | {"colors": {"primary_color": 0}}],
        "members": [BOT.member()],
        "channels": [channel.json() for channel in channels],
        "threads": [],
    }


def application():
    return {
        "id": str(APPLICATION_ID),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": User("Host", id=1).json(),
        "verify_key": "",
        "flags": 0,
    }
