"""A command or a click, and the token that comes with it."""

import asyncio
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field

from tests.harness.loopback import shapes
from tests.harness.loopback.errors import require
from tests.harness.loopback.messages import MAX_FILE_BYTES, Message
from tests.harness.loopback.shapes import Channel, User

COMMAND, CLICK = 2, 3
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9
ANSWER_SECONDS, TOKEN_SECONDS = 3, 15 * 60
TOKEN_PREFIX = "aW50ZXJhY3Rpb246"  # as on Discord: "interaction:" in base 64


@dataclass(eq=False)
class Interaction:
    user: User
    channel: Channel
    data: dict
    clicked: Message | None = None
    id: int = field(default_factory=shapes.snowflake)
    token: str = field(default_factory=lambda: TOKEN_PREFIX + secrets.token_urlsafe(120))
    made_at: float = field(default_factory=time.monotonic)
    answer: int | None = None  # the type of the first answer
    answered_at: float | None = None
    attempts: int = 0  # at a first answer
    original: Message | None = None
    shown: Message | None = None  # the original, as the first answer left it
    followups: list = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def age(self):
        return time.monotonic() - self.made_at

    @property
    def type(self):
        return CLICK if self.clicked else COMMAND

    async def answered(self, seconds=ANSWER_SECONDS):
        """Wait as a Discord client does. False is "This interaction failed"."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds - self.age):
                await self.done.wait()
        return self.answer is not None

    def json(self):
        guild_id = str(self.channel.guild_id)
        return {
            "id": str(self.id),
            "application_id": str(shapes.APPLICATION_ID),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": "en-US", "features": []},
            "channel_id": str(self.channel.id),
            "channel": self.channel.json(),
            "member": self.user.member(),
            "locale": self.user.locale,
            "guild_locale": "en-US",
            "app_permissions": shapes.MEMBER_PERMISSIONS,
            "attachment_size_limit": MAX_FILE_BYTES,
            "authorizing_integration_owners": {"0": guild_id},
            "context": 0,
            "entitlements": [],
            **({"message": self.clicked.json()} if self.clicked else {}),
        }


def command_data(commands, words, options):
    """What a client sends for `/words options`, which must be a command that the bot has synced."""
    name, *subcommands = words.split()
    top = declared = _named(commands, name)
    for subcommand in subcommands:
        declared = _named(declared["options"], subcommand)
    given = []
    for key, value in options.items():
        option = _named(declared.get("options", ()), key)
        choices = [choice["value"] for choice in option.get("choices", ())]
        require(not choices or value in choices, f"{key} is one of {choices}")
        given.append({"name": key, "type": option["type"], "value": value})
    for subcommand in reversed(subcommands):
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"id": top["id"], "name": name, "type": 1, "options": given}


def _named(declared, name):
    found = [each for each in declared if each["name"] == name]
    require(found, f"no command or option is called {name}")
    return found[0]
