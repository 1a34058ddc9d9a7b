"""The cellar's totals, worked out again from the games while the bot is stopped."""

from bot.app import App
from bot.computer import Computer
from bot.core.settings import Settings
from bot.hosting.backup import open_with_copy, require_database


async def recount(settings: Settings) -> int:
    """Return the number of games. The database's lock refuses this beside a running bot."""
    require_database(settings.database)
    database = await open_with_copy(settings.database)
    try:
        return await App(settings, database, Computer(search=False)).cellar.rebuild()
    finally:
        await database.close()
