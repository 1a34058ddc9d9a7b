"""The services, built without Discord. The client, the demo and the tests all start from here."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection

from bot.cellar import Cellar
from bot.computer import Computer
from bot.daily.service import Daily
from bot.notify import NotifyRequests
from bot.personal import Keeper, PausedGames
from bot.preferences import PreferenceStore
from bot.servers import Servers
from bot.settings import Settings
from bot.table import Chance, House, Storage, Table, Tables
from bot.timekeeper import Timekeeper
from bot.tournament.director import Director
from bot.tournament.tournaments import Tournaments
from data.database import Database
from data.tables import TableStore


class App:
    """Every service. It borrows the database and the computer, which whoever made them must close.

    `now` is the calendar, in Unix time. A simulated Discord passes its own clocks, which it can wind on.
    """

    def __init__(
        self,
        settings: Settings,
        database: Database,
        computer: Computer,
        *,
        chance: Chance | None = None,
        now: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self.settings = settings
        self.database = database
        self.computer = computer
        self.chance = chance or Chance()
        self.now = now
        self.timekeeper = Timekeeper(database, now, monotonic)
        self.preferences = PreferenceStore(database)
        self.servers = Servers(database)
        self.keepers: list[Keeper] = [self.preferences]  # whatever stores data beside the cellar and the tables
        self.cellar = Cellar(database, now, self.keepers)
        storage = Storage(TableStore(database), self.cellar.settle, self.timekeeper.noting)
        house = House(
            storage,
            computer,
            self.timekeeper.now,
            settings.pace,
            self.chance,
            on_calendar=self.timekeeper.on_calendar,
            preferences=self.preferences.of,
        )
        self.tables = Tables(house)
        self.tables.subscribe(self._keep_time_for, on_restore=self._keep_time_for)
        self.daily = Daily(database, self.tables, now)
        self.keepers += [PausedGames(storage.store), self.daily]
        self.notify = NotifyRequests(database, now)
        self.keepers.append(self.notify)
        self.tournaments = Tournaments(database, self.cellar, house)
        self.director = Director(self.tournaments, self.tables, self.timekeeper, now)
        self.keepers.append(self.tournaments)

    async def start(self) -> None:
        await self.timekeeper.start()
        await self.preferences.start()
        await self.tables.start()
        self.daily.start()
        self.tables.house.tasks.start(self.notify.keep_tidy())

    async def stop(self) -> None:
        await self.director.stop()
        await self.tables.stop()
        await self.timekeeper.stop()

    async def erase(self, user_id: int, names: Collection[str] = ()) -> None:
        """Erase a person everywhere. `names` are any others by which a manager's reason may speak of them."""
        await self.tables.forget(user_id)
        for keeper in self.keepers:
            await keeper.erase(user_id)
        await self.tables.forget(user_id)  # a keeper may have seated them meanwhile
        await self.cellar.erase(user_id, names)

    def _keep_time_for(self, table: Table) -> None:
        self.timekeeper.keep_until(table.next_due)
