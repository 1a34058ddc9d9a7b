"""A server's settings."""

from bot.client import TressetteBot
from cogs.servers.first_steps import FirstSteps
from cogs.servers.role import ChampionsRole
from cogs.servers.self_test import SelfTest
from cogs.servers.settings import Settings


async def setup(bot: TressetteBot) -> None:
    for feature in (Settings, ChampionsRole, FirstSteps, SelfTest):
        await feature.install(bot)
