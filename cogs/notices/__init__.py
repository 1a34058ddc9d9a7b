"""Posts the notices that features have stored. It lies below them: each says with `word` how its own kinds read."""

from bot.client import TressetteBot
from cogs.notices.sender import NoticeSender


async def setup(bot: TressetteBot) -> None:
    await NoticeSender.install(bot)
