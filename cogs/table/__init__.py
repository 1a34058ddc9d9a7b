"""Playing: lobbies, hands, seats, and the messages of every table."""

from bot.client import TressetteBot
from cogs.table.calls import Calls
from cogs.table.challenge import Challenge
from cogs.table.deals import EarlierDeals
from cogs.table.listing import TableList
from cogs.table.lobby import Lobby
from cogs.table.messages.watcher import Watcher
from cogs.table.opening import Opening
from cogs.table.play import Playing
from cogs.table.seats import Seats


async def setup(bot: TressetteBot) -> None:
    for feature in (Watcher, Opening, Lobby, Calls, Challenge, TableList, Playing, EarlierDeals, Seats):
        await feature.install(bot)
