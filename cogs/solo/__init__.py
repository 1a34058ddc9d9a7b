"""Playing alone against computers."""

from bot.client import TressetteBot
from cogs.solo.solo import Solo


async def setup(bot: TressetteBot) -> None:
    await Solo.install(bot)
