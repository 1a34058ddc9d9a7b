"""Trying a position of a finished game again."""

from bot.client import TressetteBot
from cogs.practice.practice import Practice


async def setup(bot: TressetteBot) -> None:
    await Practice.install(bot)
