"""A command or a click, and the token that comes with it."""

import asyncio
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field

from tests.harness.loopback import shapes
from tests.harness.loopback.messages import Message
from tests.harness.loopback.places import Channel
from tests.harness.loopback.shapes import User

COMMAND, CLICK = 2, 3
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9
ANSWER_SECONDS, TOKEN_SECONDS = 3, 15 * 60
TOKEN_PREFIX = "aW50ZXJhY3Rpb246"  # as on Discord: "interaction:" in base 64


@dataclass(eq=False)
class Interaction:
    """One use of a command or a control, and how the bot answered it."""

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
    installs: dict = field(default_factory=dict)  # the owners of those that allow it, by type
    followups: list = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def age(self):
        return time.monotonic() - self.made_at

    @property
    def type(self):
        return CLICK if self.clicked else COMMAND

    @property
    def must_be_private(self):
        """In a server without the bot, only those who may talk are heard, and a user's install needs external apps."""
        if self.channel.guild is None or self.channel.has_bot:
            return False
        needed = shapes.bits(self.channel.talking, *(() if 0 in self.installs else ("use_external_apps",)))
        return self.channel.permissions_of(self.user) & needed != needed

    async def answered(self, seconds=ANSWER_SECONDS):
        """Wait as a Discord client does. False is "This interaction failed"."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds - self.age):
                await self.done.wait()
        return self.answer is not None

    def json(self):
        channel, guild = self.channel, self.channel.guild
        if guild:
            who = {
                "guild_id": str(guild.id),
                "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
                "guild_locale": "en-US",
                "member": guild.member(self.user) | {"permissions": str(channel.permissions_of(self.user))},
            }
        else:
            who = {"user": self.user.json()}
        return {
            "id": str(self.id),
            "application_id": str(shapes.APPLICATION_ID),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "locale": self.user.locale,
            "app_permissions": str(channel.bot_permissions),
            "attachment_size_limit": channel.max_file_bytes,
            "authorizing_integration_owners": {str(kind): str(owner) for kind, owner in self.installs.items()},
            "context": channel.context,
            "entitlements": [],
            **who,
            **({"message": self.clicked.json()} if self.clicked else {}),
        }
