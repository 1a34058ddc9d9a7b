"""The extension that the others rely on, and so the first to be loaded."""

from bot.client import TressetteBot
from cogs.delivery.delivery import Delivery
from cogs.interactions.router import Router


async def setup(bot: TressetteBot) -> None:
    await bot.add_cog(Router(bot))
    await bot.add_cog(Delivery(bot))
