"""What the settings' command and the setup form share."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

import discord

from bot.servers.service import ServerSettings
from bot.servers.zones import find_zone
from bot.text.refusal import Refusal
from bot.text.translations import LANGUAGES, N_
from cogs.interactions import replies
from cogs.interactions.feature import Feature
from cogs.interactions.permissions import may_post
from cogs.ui.settings import AUTOMATIC

NO_LANGUAGE = "auto"
LANGUAGE_CHOICES = {NO_LANGUAGE: AUTOMATIC, **LANGUAGES}
HOURS = range(24)


class ChangesSettings(Feature):
    """A cog with which a manager changes a server's settings."""

    async def change(
        self, interaction: discord.Interaction, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        def checked(old: ServerSettings) -> ServerSettings:
            new = change(old)
            if new.daily_post is not None and new.home_channel is None:
                raise Refusal(N_("The daily post goes to the home channel, so name one, or turn the post off."))
            return new

        guild_id, manager = replies.place_of(interaction).guild_id, replies.person_of(interaction)
        settings = await self.app.cellar.moderation.change_settings(guild_id, manager, checked)
        await self.app.daily.follow_time_zone(guild_id)
        await self.app.noticeboards.follow_settings(guild_id)
        self.bot.dispatch("settings_changed", guild_id)
        return settings

    async def zone(self, typed: str) -> str:
        return await asyncio.to_thread(find_zone, typed, self.app.now())  # the first use reads the list of names


def home(channel: discord.abc.GuildChannel | None) -> int:
    if channel is None or not may_post(channel, channel.guild.me):
        raise Refusal(N_("The bot needs View Channel and Send Messages in its home channel, so give it those first."))
    return channel.id
