"""The cog that holds the outbox, the registry of stored messages and the cards' emoji."""

from __future__ import annotations

from discord.ext import commands

from bot.client import TressetteBot
from cogs.delivery.emoji import CardEmoji
from cogs.delivery.kept import Registry
from cogs.delivery.outbox import Outbox
from cogs.delivery.watcher import GatewayWatcher


class Delivery(commands.Cog):
    """What every feature needs in order to show a screen."""

    def __init__(self, bot: TressetteBot) -> None:
        self.bot = bot
        self.outbox = Outbox(bot.app.settings.rate_limit)
        self.registry = Registry(bot, self.outbox)
        self.emoji = CardEmoji(bot, self.outbox)
        self._wants_faces = bot.app.settings.card_emoji

    async def cog_load(self) -> None:
        await self.registry.load()
        await self.bot.add_cog(GatewayWatcher(self.registry))

    async def cog_unload(self) -> None:
        await self.outbox.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._wants_faces:
            self._wants_faces = False
            self.outbox.tasks.start(self.emoji.upload())
