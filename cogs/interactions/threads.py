"""Making a thread for a table to stand in."""

from __future__ import annotations

from functools import partial

import discord

from bot.table.place import Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.delivery.outbox import Outbox
from cogs.interactions.permissions import MissingPermission
from cogs.interactions.replies import place_of

TOO_MANY_THREADS = 160006
THREAD_MUST_WAIT = N_("Discord is making me wait for a new thread, so I will try again {time}.")


def parent_for_threads(interaction: discord.Interaction) -> discord.TextChannel | None:
    """The text channel in which a thread could be made for this place: itself, or a public thread's parent."""
    channel: object = interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        channel = channel.parent
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        return None
    return channel if place_of(interaction).venue is Venue.CHANNEL else None


def require_threads(granted: discord.Permissions, *, private: bool) -> None:
    needed = {
        N_("View Channel"): granted.view_channel,
        N_("Send Messages"): granted.send_messages,
        N_("Create Public Threads"): private or granted.create_public_threads,
        N_("Create Private Threads"): not private or granted.create_private_threads,
        N_("Send Messages in Threads"): granted.send_messages_in_threads,
    }
    for name, is_granted in needed.items():
        if not is_granted:
            raise MissingPermission(name)


async def create_thread(
    outbox: Outbox, channel: discord.TextChannel, name: str, *, private: bool = False, is_brief: bool = False
) -> discord.Thread:
    """Discord archives it after a week of silence, or an hour if it `is_brief`. A new message reopens it."""
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    create = partial(channel.create_thread, name=name, type=kind, auto_archive_duration=60 if is_brief else 10080)
    try:
        return await outbox.request(create)
    except discord.HTTPException as error:
        if error.code == TOO_MANY_THREADS:
            raise Refusal(N_("This server has too many open threads, so ask a manager to archive some.")) from error
        raise
