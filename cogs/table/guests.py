"""Whether the people whom somebody invites could come."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

import discord

from bot.table.place import Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.delivery.outbox import Outbox
from cogs.interactions import replies
from cogs.interactions.members import can_use, look_up
from cogs.interactions.permissions import missing_from
from cogs.ui.text import escaped

LOOK_UP_SECONDS = 1  # twice over, and the tap is still answered in time

Guest = discord.User | discord.Member


async def find_guests(outbox: Outbox, guild: discord.Guild, user_ids: Sequence[int]) -> list[discord.Member]:
    found = await look_up(outbox, guild, user_ids, LOOK_UP_SECONDS)
    members = [member for user_id in user_ids if (member := found.get(user_id))]
    if len(members) < len(user_ids):
        raise Refusal(N_("I could not find everybody whom you invited, so use `/tressette new` again."))
    return members


async def require_able_to_come(outbox: Outbox, interaction: discord.Interaction, guests: Sequence[Guest]) -> None:
    are_able = await asyncio.gather(*(_can_come(outbox, interaction, guest) for guest in guests))
    for guest, is_able in zip(guests, are_able, strict=True):
        name = escaped(guest.display_name)
        if guest.bot:
            raise Refusal(N_("{name} is a bot, so invite a person, or play with computers."), name=name)
        if not is_able:
            raise Refusal(N_("{name} cannot use this channel, so open the table in one that you share."), name=name)


async def _can_come(outbox: Outbox, interaction: discord.Interaction, guest: Guest) -> bool:
    channel = interaction.channel
    if not isinstance(guest, discord.Member):
        return interaction.guild_id is None  # Discord does not say who is in a DM or a group
    if replies.place_of(interaction).venue is Venue.CHANNEL:
        assert isinstance(channel, discord.abc.GuildChannel | discord.Thread)
        return await can_use(outbox, channel, guest, LOOK_UP_SECONDS)
    granted = guest.resolved_permissions  # the bot knows no roles there, but the interaction brings this
    return granted is None or not missing_from(granted, in_thread=isinstance(channel, discord.Thread))
