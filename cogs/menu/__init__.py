"""The front door: one menu, and the messages that carry it. It leads to the other features by their `custom_id`s."""

from bot.client import TressetteBot
from cogs.menu.greeting import Greeting
from cogs.menu.menu import Menu
from cogs.menu.noticeboard import Noticeboards


async def setup(bot: TressetteBot) -> None:
    for feature in (Menu, Greeting, Noticeboards):
        await feature.install(bot)
