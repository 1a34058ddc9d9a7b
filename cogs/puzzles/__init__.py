"""Puzzles."""

from bot.client import TressetteBot
from cogs.puzzles.puzzles import Puzzling


async def setup(bot: TressetteBot) -> None:
    await Puzzling.install(bot)
