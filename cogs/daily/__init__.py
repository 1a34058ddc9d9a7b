"""The daily deal."""

from bot.client import TressetteBot
from cogs.daily.daily import DailyDeal


async def setup(bot: TressetteBot) -> None:
    await DailyDeal.install(bot)
