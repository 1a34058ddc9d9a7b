"""The two ways to write a message: with the bot's token, or with the tokens of recent interactions."""

from __future__ import annotations

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord

from cogs.delivery.faults import NO_FOLLOW_UPS_LEFT, REQUEST_SECONDS, Fault, fault_of
from cogs.delivery.render import Payload

TOKEN_SECONDS = 14.5 * 60  # Discord allows 15 minutes, and counts each later use towards a ban
LAST_SECONDS = 3 * 60  # of a token, in which a public message is posted anew while the old can still be deleted
FOLLOW_UPS = 5  # a token's, where the bot is not a member


class Writer(ABC):
    """Makes the requests for the messages of one place."""

    is_rate_limited: bool
    private = False
    may_attach = True
    refusal: Fault | None = None  # while it is set, nothing is tried
    deletions = 0  # messages in a row that were deleted as they appeared

    def can_post(self) -> bool:
        return True

    def can_edit(self, message_id: int) -> bool:
        return True

    def is_losing(self, message_id: int) -> bool:
        """Whether it will soon be unable to edit a message that it could post anew."""
        return False

    def add(self, token: Token) -> None:  # noqa: B027
        """Take the token of an interaction that has been answered."""

    @abstractmethod
    async def post(self, payload: Payload, nonce: str) -> discord.Message | None:
        """None if Discord has hidden what was meant for all."""

    @abstractmethod
    async def edit(self, message_id: int, payload: Payload) -> discord.Message: ...

    @abstractmethod
    async def delete(self, message_id: int) -> None: ...


class ChannelWriter(Writer):
    """Writes with the bot's token. Its requests are never cancelled (see `Outbox.request`)."""

    is_rate_limited = True

    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._channel = client.get_partial_messageable(channel_id)

    async def post(self, payload: Payload, nonce: str) -> discord.Message:
        return await self._channel.send(**payload.for_send(), nonce=nonce)

    async def edit(self, message_id: int, payload: Payload) -> discord.Message:
        return await self._channel.get_partial_message(message_id).edit(**payload.for_edit())

    async def delete(self, message_id: int) -> None:
        await self._channel.get_partial_message(message_id).delete()


@dataclass(slots=True, eq=False)
class Token:
    """An answered interaction. It can edit the message that it was answered with, and its own follow-ups."""

    interaction: discord.Interaction
    original: int
    is_public: bool  # whether others can see the original
    follow_ups: set[int] = field(default_factory=set)
    follow_ups_left: int = FOLLOW_UPS
    expires_at: float = field(default_factory=lambda: time.monotonic() + TOKEN_SECONDS)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.expires_at - time.monotonic())


class TokenWriter(Writer):
    """Writes with whichever token is still good for the job."""

    is_rate_limited = False

    def __init__(self, *, private: bool) -> None:
        self.private = private
        self._tokens: list[Token] = []  # oldest first

    def add(self, token: Token) -> None:
        useful = (each for each in self._tokens if each.follow_ups or each.original != token.original)
        self._tokens = [*(each for each in useful if each.seconds_left and each is not token), token]
        self.may_attach, self.refusal = may_attach(token.interaction), None

    def can_post(self) -> bool:
        return any(token.seconds_left and token.follow_ups_left for token in self._tokens)

    def can_edit(self, message_id: int) -> bool:
        return any(token.seconds_left for token in self._reaching(message_id))

    def is_losing(self, message_id: int) -> bool:
        if self.private or any(token.seconds_left > LAST_SECONDS for token in self._reaching(message_id)):
            return False
        return any(token.seconds_left > 2 * LAST_SECONDS and token.follow_ups_left for token in self._tokens)

    async def post(self, payload: Payload, nonce: str) -> discord.Message | None:
        def fitness(token: Token) -> tuple[bool, bool, float]:
            # A follow-up is shown as a reply to the original, so a public one should reply to what all can see.
            is_fit = self.private or (token.is_public and token.seconds_left > 2 * LAST_SECONDS)
            return bool(token.follow_ups_left and token.seconds_left), is_fit, token.expires_at

        token = max(reversed(self._tokens), key=fitness)
        token.follow_ups_left = max(0, token.follow_ups_left - 1)
        async with self._using(token):
            message = await token.interaction.followup.send(**payload.for_send(), ephemeral=self.private, wait=True)
        if message.flags.ephemeral and not self.private:
            token.follow_ups_left = 0
            return None
        token.follow_ups.add(message.id)
        if token not in self._tokens:
            self._tokens.insert(0, token)
        return message

    async def edit(self, message_id: int, payload: Payload) -> discord.Message:
        async with self._using(self._best_for(message_id)) as token:
            if message_id == token.original:
                return await token.interaction.edit_original_response(**payload.for_edit())
            return await token.interaction.followup.edit_message(message_id, **payload.for_edit())

    async def delete(self, message_id: int) -> None:
        async with self._using(self._best_for(message_id)) as token:
            if message_id == token.original:
                await token.interaction.delete_original_response()
            else:
                await token.interaction.followup.delete_message(message_id)

    def _reaching(self, message_id: int) -> list[Token]:
        return [token for token in self._tokens if message_id == token.original or message_id in token.follow_ups]

    def _best_for(self, message_id: int) -> Token:
        return max(self._reaching(message_id), key=lambda token: token.expires_at)

    @asynccontextmanager
    async def _using(self, token: Token) -> AsyncIterator[Token]:
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                yield token
        except discord.HTTPException as error:
            if error.code == NO_FOLLOW_UPS_LEFT:  # discord.py's retries spend them unseen; it can still edit
                token.follow_ups_left = 0
            elif fault_of(error) is Fault.TOKEN_DEAD:
                token.expires_at = 0
            raise


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files
