"""Ids, permissions, people and the application, and the JSON that Discord writes for them."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

EPOCH_MS = 1_420_070_400_000
APPLICATION_ID = 900_000_000_000_000_001
TOKEN = "loopback.bot-token.worth-nothing"
JOINED = "2024-01-01T00:00:00+00:00"
_PERMISSIONS = {
    "manage_guild": 5,
    "view_channel": 10,
    "send_messages": 11,
    "manage_messages": 13,
    "embed_links": 14,
    "attach_files": 15,
    "read_message_history": 16,
    "mention_everyone": 17,
    "manage_roles": 28,
    "use_application_commands": 31,
    "manage_threads": 34,
    "create_public_threads": 35,
    "create_private_threads": 36,
    "send_messages_in_threads": 38,
    "use_external_apps": 50,
    "pin_messages": 51,
}

_serial = count()


def snowflake():
    """A unique id that holds the time, which is how discord.py tells an interaction's age."""
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def timestamp():
    return datetime.now(UTC).isoformat()


def bits(*permissions):
    """Permissions, by discord.py's names, as a number."""
    return sum(1 << _PERMISSIONS[name] for name in permissions)


@dataclass(frozen=True)
class User:
    """A person, who if a manager has Manage Server and Manage Roles everywhere."""

    name: str
    locale: str = "en-US"
    id: int = field(default_factory=snowflake)
    is_manager: bool = False

    def json(self):
        names = {"username": f"user{self.id}", "global_name": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.id == APPLICATION_ID, **names}


BOT = User("Tressette", id=APPLICATION_ID)


@dataclass
class Application:
    """What the host has set in the developer portal."""

    user_installs: bool = False
    default_scopes: tuple = ("applications.commands",)  # of the install link: by default, without the bot
    default_permissions: int = 0

    @property
    def integration_types(self):
        return [0, 1] if self.user_installs else [0]

    def json(self):
        links = {
            0: {"scopes": list(self.default_scopes), "permissions": str(self.default_permissions)},
            1: {"scopes": ["applications.commands"], "permissions": "0"},
        }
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
            "integration_types_config": {
                str(kind): {"oauth2_install_params": links[kind]} for kind in self.integration_types
            },
        }
