"""Every table that the bot has: at most one open in each channel. Stored ones are loaded when first wanted."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.engine import Shuffle
from bot.refusal import Refusal
from bot.table import lobby, seats
from bot.table.house import House
from bot.table.session import Ending, Person, Player, Session
from bot.table.setup import Partners, Setup
from bot.table.storage import row_of
from bot.table.table import Table
from bot.translations import N_
from data.database import StorageError
from data.tables import TableRow

log = logging.getLogger(__name__)

MAX_TABLES_A_PERSON = 5


class ChannelTaken(Exception):
    def __init__(self, table: Table) -> None:
        self.table = table


class Tables:
    def __init__(self, house: House) -> None:
        self.house = house
        self.on_change: Callable[[Table], None] = lambda table: None
        self.on_restore: Callable[[Table], None] = lambda table: None
        self._rows: dict[str, TableRow] = {}
        self._open_in: dict[int, str] = {}
        self._loaded: dict[str, Table] = {}
        self._opening = asyncio.Lock()
        self._loading = asyncio.Lock()

    async def start(self) -> None:
        for row in await self.house.storage.store.index():
            self._note(row)

    async def stop(self) -> None:
        await self.house.tasks.stop()
        for table in self._loaded.values():
            table.unwind()

    @property
    def rows(self) -> list[TableRow]:
        return list(self._rows.values())

    @property
    def loaded(self) -> list[Table]:
        return list(self._loaded.values())

    def open_id(self, channel_id: int) -> str | None:
        return self._open_in.get(channel_id)

    async def at(self, channel_id: int) -> Table | None:
        """The open table in a channel."""
        table_id = self._open_in.get(channel_id)
        return await self.get(table_id) if table_id else None

    async def get(self, table_id: str) -> Table | None:
        if table_id not in self._loaded and table_id in self._rows:
            async with self._loading:
                if table_id not in self._loaded and table_id in self._rows:
                    await self._restore(self._rows[table_id])
        return self._loaded.get(table_id)

    def lobby(self, guild_id: int, channel_id: int, language: str, setup: Setup) -> Session:
        """An empty lobby with a fresh secret, ready for `open`."""
        chance = self.house.chance
        return Session(chance.game_id(), guild_id, channel_id, language, setup, Shuffle(chance.secret()))

    def as_rematch(self, session: Session, game_id: str, players: Iterable[Player]) -> Session:
        """Hold each person's old seat for a minute, which keeps the partnerships."""
        setup = replace(session.setup, partners=Partners.CHOICE) if session.setup.has_partners else session.setup
        until = self.house.now() + lobby.HOLD_SECONDS
        return replace(session, setup=setup, rematch_of=game_id, held=tuple(players), held_until=until)

    async def open(self, session: Session, opener: Person) -> Table:
        """Seat the opener in a new lobby and store it, or raise `ChannelTaken`."""
        async with self._opening:
            if taken := await self.at(session.channel_id):
                raise ChannelTaken(taken)
            self.require_room_for(opener.id)
            session = lobby.join(session, opener)
            await self.house.storage.save(None, session, self.house.now())
            table = self._adopt(session)
        log.info("Table opened: %s", table)
        table.wind()
        self.on_change(table)
        return table

    def require_room_for(self, user_id: int) -> None:
        open_tables = (table for table in self._loaded.values() if table.session.ending is None)
        seated = Counter(player.id for table in open_tables for player in table.session.seated)
        if seated[user_id] >= MAX_TABLES_A_PERSON:
            message = N_("You are seated at {limit} tables, which is the limit, so finish or leave one first.")
            raise Refusal(message, limit=MAX_TABLES_A_PERSON)

    async def close_where(self, is_gone: Callable[[TableRow], bool]) -> None:
        """Quietly close the tables whose channel or server has gone."""
        for row in filter(is_gone, self.rows):
            if table := await self.get(row.id):
                await table.close(Ending.LOST_CHANNEL)

    async def forget(self, user_id: int) -> None:
        """Take a person's id and name off every table, handing their seats to the computer."""
        for table_id in await self.house.storage.store.mentioning(user_id):
            if table := await self.get(table_id):
                await table.act(user_id, seats.forget, user_id)
            else:
                await self.house.storage.store.delete(table_id)  # set aside, and so beyond editing

    async def clear_away(self, table: Table) -> None:
        """Drop a closed table whose last message is out. Its game lives on in the cellar."""
        await self.house.storage.store.delete(table.session.id)
        self._rows.pop(table.session.id, None)
        self._loaded.pop(table.session.id, None)

    async def _restore(self, row: TableRow) -> None:
        try:
            session = await self.house.storage.load(row.id)
        except StorageError:
            raise
        except Exception as error:  # noqa: BLE001
            # Only the kind of fault is logged, because its text may quote a hand or the secret.
            where = f"server={row.guild_id} channel={row.channel_id} game={row.id}"
            log.error("A stored game cannot be read (%s), and is set aside: %s", type(error).__name__, where)
            await self.house.storage.store.set_aside(row.id, str(error))
            self._note(row._replace(is_open=False))
            del self._rows[row.id]
            return
        table = self._adopt(session)
        self.on_restore(table)
        table.wind()

    def _adopt(self, session: Session) -> Table:
        self._note(row_of(session))
        table = self._loaded[session.id] = Table(session, self.house, self._changed)
        return table

    def _changed(self, table: Table) -> None:
        if table.session.id in self._rows:
            self._note(row_of(table.session))
            self.on_change(table)

    def _note(self, row: TableRow) -> None:
        self._rows[row.id] = row
        if row.is_open:
            self._open_in[row.channel_id] = row.id
        elif self._open_in.get(row.channel_id) == row.id:
            del self._open_in[row.channel_id]
