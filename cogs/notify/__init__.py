"""Being mentioned when a lobby opens."""

from bot.client import TressetteBot
from cogs.notify.notify import Notify


async def setup(bot: TressetteBot) -> None:
    await Notify.install(bot)
