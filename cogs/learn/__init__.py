"""Learning: the rules, the lesson and the coach."""

from bot.client import TressetteBot
from cogs.learn.lesson import Learn
from cogs.learn.review import Review
from cogs.learn.rules import Rulebook


async def setup(bot: TressetteBot) -> None:
    for feature in (Rulebook, Learn, Review):
        await feature.install(bot)
