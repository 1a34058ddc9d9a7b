"""`/tressette tables`."""

from __future__ import annotations

from functools import partial

import discord
from discord import Interaction

from bot.table.listing import list_tables
from bot.table.place import Place
from bot.text.translations import N_
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.table.screens.finding import tables_screen


class TableList(Feature):
    """A person's games wherever they are, and the free seats in this server."""

    @command(N_("List your games, and the tables with a free seat"))
    @click("tables")
    async def tables(self, interaction: Interaction) -> None:
        place = replies.place_of(interaction)
        listing = await list_tables(self.app.tables, interaction.user.id, place.guild_id, partial(_sees, interaction))
        t, has_company = replies.language_of(interaction), not interaction.context.dm_channel
        await replies.send(interaction, tables_screen(t, listing, place, has_company=has_company))


def _sees(interaction: Interaction, place: Place) -> bool:
    """The bot does not know who is in a private thread, nor any channel of a server that has not added it."""
    member = interaction.user
    if place.channel_id == interaction.channel_id:
        return True
    if not isinstance(member, discord.Member):
        return False
    channel = member.guild.get_channel_or_thread(place.channel_id)
    if channel is None or (isinstance(channel, discord.Thread) and (channel.is_private() or not channel.parent)):
        return False
    return channel.permissions_for(member).view_channel
