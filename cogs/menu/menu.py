"""`/tressette help`, and the answer to a mention or a direct message."""

from __future__ import annotations

from contextlib import suppress

import discord
from discord import Interaction
from discord.ext import commands

from bot.client import TressetteBot
from bot.table.place import Venue
from bot.text.translations import N_, language
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.delivery.render import Payload
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.permissions import may_post, missing_permission
from cogs.interactions.throttle import Throttle
from cogs.menu.screens import Offer, menu_screen, more_screen

MINUTE, HOUR = 60, 60 * 60
ANSWERS_AN_HOUR = 5  # to one person's messages; a channel gets one a minute


class Menu(Feature):
    """Shows the menu to whoever asks."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        now = bot.app.timekeeper.now
        self._channels, self._people = Throttle(1, MINUTE, now), Throttle(ANSWERS_AN_HOUR, HOUR, now)

    @command(N_("Open the menu: play, learn and everything else"))
    async def help(self, interaction: Interaction) -> None:
        offer = await self._offer(interaction)
        await replies.send(interaction, menu_screen(replies.language_of(interaction), table=offer.table))

    @click("menumore")
    async def more(self, interaction: Interaction) -> None:
        await replies.send(interaction, more_screen(replies.language_of(interaction), await self._offer(interaction)))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Only an interaction can be answered in private, so everybody in the channel sees this."""
        # The person first, so that somebody who is past their limit does not use up the channel's.
        if _is_a_call(message) and self._people.allows(message.author.id) and self._channels.allows(message.channel.id):
            t = await self.server_language(message.guild) if message.guild else language()
            answer = Payload(menu_screen(t, table=message.guild is not None))
            with suppress(*NETWORK_ERRORS):  # they can ask again
                await self.outbox.request(lambda: message.channel.send(**answer.for_send()))

    async def _offer(self, interaction: Interaction) -> Offer:
        in_server = replies.place_of(interaction).venue is Venue.CHANNEL
        settings = await self.app.servers.of(replies.place_of(interaction).guild_id)
        is_mute = in_server and missing_permission(interaction) is not None
        return Offer(
            table=not (is_mute or interaction.context.dm_channel or replies.is_forced_private(interaction)),
            server=in_server,
            mentions=in_server and not is_mute,
            reports=in_server and not is_mute and settings.reports,
            setup=in_server and interaction.permissions.manage_guild,
        )


def _is_a_call(message: discord.Message) -> bool:
    """By who wrote it and whom it mentions, never by its text. A reply mentions the bot without meaning to."""
    guild, channel = message.guild, message.channel
    if message.author.bot or message.is_system():
        return False
    if guild is None:
        return True
    is_named = guild.me in message.mentions and message.type is not discord.MessageType.reply
    if not (is_named or guild.self_role in message.role_mentions):
        return False
    return isinstance(channel, discord.abc.GuildChannel | discord.Thread) and may_post(channel, guild.me)
