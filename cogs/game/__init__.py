"""Playing: lobbies, hands, seats, and the messages of every table."""

from bot.client import TressetteBot
from cogs.game.challenge import Challenge
from cogs.game.daily import DailyDeal
from cogs.game.listing import TableList
from cogs.game.lobby import Lobby
from cogs.game.messages.watcher import Watcher
from cogs.game.notify import Notify
from cogs.game.opening import Opening
from cogs.game.play import Playing
from cogs.game.practice import Practice
from cogs.game.preferences import OwnPreferences
from cogs.game.seats import Seats
from cogs.game.settings import Settings
from cogs.game.solo import Solo


async def setup(bot: TressetteBot) -> None:
    together = (Opening, Lobby, Challenge, Notify, TableList, Playing, Seats)
    for feature in (Watcher, *together, Solo, DailyDeal, Practice, Settings, OwnPreferences):
        await feature.install(bot)
