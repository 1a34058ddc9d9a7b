"""A server's settings."""

from bot.client import TressetteBot
from cogs.servers.settings import Settings


async def setup(bot: TressetteBot) -> None:
    await Settings.install(bot)
