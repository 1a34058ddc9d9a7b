"""Each person's own choices."""

from bot.client import TressetteBot
from cogs.preferences.preferences import OwnPreferences


async def setup(bot: TressetteBot) -> None:
    await OwnPreferences.install(bot)
