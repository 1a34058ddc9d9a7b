"""The one message with which the bot arrives in a server."""

from __future__ import annotations

import discord
from discord.ext import commands

from bot.client import TressetteBot
from bot.core.retry import retrying
from bot.notices.service import Notice
from bot.text.translations import Language
from cogs.interactions.feature import Feature
from cogs.interactions.permissions import may_post
from cogs.menu.screens import greeting_screen
from cogs.notices.sender import word
from cogs.ui.blocks import Screen

GREETING = "greeting"
GOOD_FOR = 5 * 60  # seconds, so that none comes after an outage


class Greeting(Feature):
    """Greets a server as it adds the bot."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._known: set[int] = set()  # Discord can announce a server twice, or as new when it is back from an outage
        word(bot, GREETING, self._word)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._known |= {guild.id for guild in self.bot.guilds if guild.unavailable}

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._known.add(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._known.discard(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id in self._known:
            return
        self._known.add(guild.id)
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        if channel := next((each for each in channels if may_post(each, guild.me)), None):
            t, key = await self.server_language(guild), f"{GREETING} {guild.id} {guild.me.joined_at}"
            notice = Notice(key, guild.id, channel.id, t.code, GREETING, {}, ())
            await retrying(lambda: self.app.notices.tell_now(notice, good_for=GOOD_FOR), attempts=3)

    async def _word(self, t: Language, notice: Notice) -> Screen:
        return greeting_screen(t)
