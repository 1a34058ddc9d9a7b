"""The services, built without Discord. The client, the demo and the tests all start from here."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection

from bot.cellar import Cellar
from bot.computer import Computer
from bot.core.personal import PausedGames, PersonalData
from bot.core.schedule import Schedule
from bot.core.settings import Settings
from bot.core.timekeeper import Timekeeper
from bot.daily.service import Daily
from bot.delivery.service import MessageIds
from bot.explanations.service import ExplanationsMet
from bot.learn.coach import Coach
from bot.learn.progress import Progress
from bot.menu.noticeboards import Noticeboards
from bot.notices.service import Notices
from bot.notify.service import NotifyRequests
from bot.preferences.service import PreferenceStore
from bot.puzzles.service import Puzzles
from bot.report.service import Reports
from bot.servers.service import Servers
from bot.table import Chance, Storage, Table, Tables, TableServices
from bot.tournament.director import Director
from bot.tournament.tournaments import Tournaments
from data.database import Database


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
        self.schedule = Schedule(database, now, self.timekeeper)
        self.notices = Notices(database, self.schedule, now)
        self.preferences = PreferenceStore(database)
        self.servers = Servers(database)
        self.message_ids = MessageIds(database)
        self.data_stores: list[PersonalData] = [self.preferences, self.notices, self.schedule, self.message_ids]
        self.cellar = Cellar(database, now, self.data_stores)
        storage = Storage(database, self.cellar.settle, self.timekeeper.note, self.notices.tell)
        services = TableServices(
            storage,
            computer,
            self.timekeeper.now,
            settings.pace,
            self.chance,
            on_calendar=self.timekeeper.on_calendar,
            preferences=self.preferences.of,
        )
        self.tables = Tables(services)
        self.tables.subscribe(self._keep_time_for)
        self.daily = Daily(database, self.tables, now)
        self.data_stores += [PausedGames(database.read), self.daily]
        self.notify = NotifyRequests(database, self.notices, now)
        self.data_stores.append(self.notify)
        self.explanations = ExplanationsMet(database, now)
        self.data_stores.append(self.explanations)
        self.schedule.daily(self.explanations.tidy)
        self.tournaments = Tournaments(database, self.cellar, services, self.schedule, self.notices, now)
        self.director = Director(self.tournaments, self.tables, self.schedule, now)
        self.data_stores += [self.tournaments, self.cellar.evenings]
        self.coach = Coach(database, computer, services.tasks)
        self.progress = Progress(database, now)
        self.puzzles = Puzzles(database, now)
        self.data_stores.append(self.puzzles)
        self.noticeboards = Noticeboards(database, self.schedule, now)
        self.data_stores.append(self.noticeboards)
        self.reports = Reports(database, self.schedule, self.chance, now)
        self.data_stores.append(self.reports)
        for work in (self.tables.delete_forgotten, self.daily.forget_marks, self.notify.delete_lapsed):
            self.schedule.daily(work)

    async def start(self) -> None:
        await self.timekeeper.start()
        await self.preferences.start()
        await self.explanations.start()
        await self.tables.start()
        await self.tournaments.start()

    async def stop(self) -> None:
        await self.schedule.stop()
        await self.tables.stop()
        await self.explanations.stop()
        await self.timekeeper.stop()

    async def erase(self, user_id: int, names: Collection[str] = ()) -> None:
        """Erase a person everywhere. `names` are any others by which a manager's reason may speak of them."""
        async with self.tables.seating:
            await self.tables.forget(user_id)
            for store in self.data_stores:
                await store.erase(user_id)
        await self.tables.forget(user_id)  # a rematch may have held them a seat meanwhile
        await self.cellar.erase(user_id, names)

    def _keep_time_for(self, table: Table) -> None:
        self.timekeeper.keep_until(table.next_due)
