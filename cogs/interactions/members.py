"""Asking Discord about a server's members. The bot has no list of them, and is not told who leaves."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import discord

from cogs.delivery.faults import NETWORK_ERRORS
from cogs.delivery.message import Priority
from cogs.delivery.outbox import Outbox
from cogs.interactions.permissions import may_post

UNKNOWN_MEMBER = 10007


async def look_up(
    outbox: Outbox, guild: discord.Guild, user_ids: Iterable[int], seconds: float, priority: Priority = Priority.NOTICE
) -> dict[int, discord.Member | None]:
    """Each member, or None for one who has left. Whoever Discord does not answer for in time is left out."""
    found: dict[int, discord.Member | None] = {}

    async def ask(user_id: int) -> None:
        try:
            found[user_id] = await outbox.request(partial(guild.fetch_member, user_id), priority)
        except NETWORK_ERRORS as error:
            if isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER:
                found[user_id] = None

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*map(ask, user_ids))
    return found


async def can_use(
    outbox: Outbox, channel: discord.abc.GuildChannel | discord.Thread, member: discord.Member, seconds: float
) -> bool:
    """Whether a member can read and write in a channel. A mention would bring an outsider into a private thread."""
    if not may_post(channel, member):
        return False
    if isinstance(channel, discord.Thread) and channel.is_private():
        try:
            async with asyncio.timeout(seconds):
                await outbox.request(partial(channel.fetch_member, member.id))
        except NETWORK_ERRORS:
            return False
    return True
