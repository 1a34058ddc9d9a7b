"""Entering games that were played with real cards."""

from bot.client import TressetteBot
from cogs.report.report import Reporting


async def setup(bot: TressetteBot) -> None:
    await Reporting.install(bot)
