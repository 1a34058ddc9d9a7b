"""Every table that the bot has: at most one open in each channel. Stored ones are loaded when first wanted."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.announcer import Announcer
from bot.engine import Game, Shuffle
from bot.table import lobby, refusals, seats
from bot.table.lobby import NewLobby
from bot.table.outcome import Participant
from bot.table.place import Kind, Occasion, Place, Venue
from bot.table.runner import dealt
from bot.table.seats import NOBODY
from bot.table.services import TableServices
from bot.table.session import Person, Player, Session
from bot.table.setup import Clock, Partners, Setup
from bot.table.storage import purpose_of, row_of
from bot.table.table import Table
from bot.table.timing import OWN_TABLE_KEPT
from bot.text.refusal import Refusal
from data.database import StorageError
from data.table import queries
from data.table.queries import Clocks, TableRow

log = logging.getLogger(__name__)

MAX_TABLES_A_PERSON = 5  # not counting their own


class ChannelTaken(Exception):
    """An open table already stands in that place."""

    def __init__(self, table: Table) -> None:
        self.table = table


class Tables(Announcer[[Table]]):
    """Opens tables and finds them, and announces each that opens, is loaded, changes or goes.

    A person's own tables are in memory only while they are being played.
    """

    def __init__(self, services: TableServices) -> None:
        super().__init__()
        self.services = services
        self._read = services.storage.database.read
        self._write = services.storage.database.write
        self._rows: dict[str, TableRow] = {}
        self._open_in: dict[int, str] = {}
        self._loaded: dict[str, Table] = {}
        # Whoever seats people from a stored list reads it and seats them under this, and so nobody just erased.
        self.seating = asyncio.Lock()
        self._opening = asyncio.Lock()
        self._loading = asyncio.Lock()

    async def start(self) -> None:
        for row in await queries.index(self._read):
            self._note(row)

    async def stop(self) -> None:
        await self.services.tasks.stop()
        for table in self._loaded.values():
            table.unwind()

    # Finding

    @property
    def rows(self) -> list[TableRow]:
        """The tables that stand in a channel, loaded or not."""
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

    async def own(self, user_id: int, kind: Kind, key: str = "") -> Table | None:
        """A person's own open table of one kind."""
        table_id = await queries.own(self._read, user_id, purpose_of(kind, key))
        return await self.get(table_id) if table_id else None

    async def latest_own(self, user_id: int) -> Table | None:
        """Whichever of a person's own open tables they last played at."""
        table_id = await queries.latest_own(self._read, user_id)
        return await self.get(table_id) if table_id else None

    async def all_own(self, user_id: int, kind: Kind) -> list[Table]:
        """A person's own open tables of one kind, whatever their keys."""
        ids = [str(own["game_id"]) for own in await queries.describe_own(self._read, user_id) if own["kind"] == kind]
        return [table for table_id in ids if (table := await self.get(table_id))]

    async def get(self, table_id: str) -> Table | None:
        if table_id not in self._loaded:
            async with self._loading:
                if table_id not in self._loaded:
                    await self._restore(table_id)
        return self._loaded.get(table_id)

    # Opening

    async def open(self, new: NewLobby) -> Table:
        """Open a lobby with its opener seated, or raise `ChannelTaken`."""
        session = lobby.join(self._empty(new.place, new.language, new.setup), new.opener)
        return await self._open(lobby.invite(session, new.opener.id, new.guests, self.services.now()), new.opener)

    async def rematch(self, new: NewLobby, game_id: str, played: Sequence[Participant]) -> tuple[Table, bool]:
        """Open a lobby for the players of a closed game, or join the one that another of them has opened.

        Each person's old seat is held, which keeps the partnerships. Also gives whether the lobby is new.
        """
        if all(each.user_id != new.opener.id for each in played):
            raise Refusal(refusals.NOT_YOUR_REMATCH)
        stayed = {each.seat: Player(each.user_id, each.name, each.seat) for each in played if not each.forfeited}
        setup = replace(new.setup, partners=Partners.CHOICE) if new.setup.has_partners else new.setup
        session = lobby.rematch(
            self._empty(new.place, new.language, setup), game_id, stayed.values(), self.services.now()
        )
        try:
            return await self._open(session, new.opener), True
        except ChannelTaken as taken:
            if not (taken.table.session.in_lobby and taken.table.session.rematch_of == game_id):
                raise
            await taken.table.join(new.opener)
            return taken.table, False

    async def open_seated(
        self,
        place: Place,
        language: str,
        setup: Setup,
        seats: Sequence[Person | None],
        *,
        occasion: Occasion,
        shuffle: Shuffle | None = None,
        dealer: int = 0,
        game: Game | None = None,
        table_id: str | None = None,
    ) -> Table:
        """Deal at once, with computers in the empty seats, or carry on from `game`. Raises `ChannelTaken`.

        If a table with `table_id` is still stored, that one is returned.
        """
        session = self._empty(place, language, setup)
        session = replace(session, id=table_id or session.id, shuffle=shuffle or session.shuffle, occasion=occasion)
        session = replace(session, cutters=(NOBODY,) * len(session.shuffle.cuts))  # they cut somewhere else
        session = lobby.seat(session, seats, game or Game.new(setup.game, setup.seats, dealer, setup.rules))
        async with self._opening:
            if table_id and (stored := await self.get(table_id)):
                return stored
            await self._require_free(session)
            return await self._add(session if game and game.deals else dealt(session, self.services))

    def require_room_for(self, user_id: int) -> None:
        if sum(row.is_open and user_id in row.people for row in self._rows.values()) >= MAX_TABLES_A_PERSON:
            raise Refusal(refusals.TOO_MANY_TABLES, limit=MAX_TABLES_A_PERSON)

    # Moving and closing

    async def move(self, table: Table, channel_id: int) -> None:
        """Stand a table in another channel, or raise `ChannelTaken`."""
        async with self._opening:
            await self._require_free(replace(table.session, channel_id=channel_id))
            await table.move_to(channel_id)

    async def close_where(self, is_gone: Callable[[TableRow], bool]) -> None:
        """Tell the tables whose channel or server has gone. They close quietly, unless they must be played out."""
        for row in filter(is_gone, self.rows):
            if table := await self.get(row.id):
                await table.report_place_gone()

    async def delete_forgotten(self) -> None:
        """People's own tables that have been idle for as long as they are kept."""
        await queries.delete_own_tables(self._write, idle_since=self.services.now() - OWN_TABLE_KEPT)

    async def forget(self, user_id: int) -> None:
        """Take a person's id and name off every table, handing their seats to the computer. Their own tables go."""
        for table_id in await queries.mentioning(self._read, user_id):
            table = await self.get(table_id)
            if table is None:
                await queries.delete(self._write, table_id)  # set aside, and so beyond editing
            elif table.place.venue is not Venue.OWN:
                with suppress(Refusal):  # it has just been cleared away
                    await table.act(user_id, seats.forget, user_id)
            elif table.session.player(user_id):
                await table.clear_away()

    def _empty(self, place: Place, language: str, setup: Setup) -> Session:
        """A lobby with nobody in it, and a fresh secret."""
        if place.venue is not Venue.CHANNEL:
            setup = replace(setup, clock=Clock.NONE)  # the bot could not warn anybody there
        game_id, shuffle = self.services.chance.game_id(), Shuffle(self.services.chance.secret())
        return Session(game_id, place.guild_id, place.channel_id, language, setup, shuffle, venue=place.venue)

    async def _open(self, session: Session, opener: Person) -> Table:
        async with self._opening:
            await self._require_free(session)
            self.require_room_for(opener.id)
            return await self._add(lobby.join(session, opener))

    async def _require_free(self, session: Session) -> None:
        if session.venue is Venue.OWN:
            taken = await self.own(session.players[0].id, session.occasion.kind, session.occasion.key)
        else:
            taken = await self.at(session.channel_id)
        if taken:
            raise ChannelTaken(taken)

    async def _add(self, session: Session) -> Table:
        now = self.services.now()
        await self.services.storage.save(None, session, self.services.on_calendar(now), Clocks(now, now))
        table = self._adopt(session, None)
        log.info("Table opened: %s", table)
        table.wind()
        self._changed(table)
        return table

    async def _restore(self, table_id: str) -> None:
        stored = await queries.find(self._read, table_id)
        if stored is None:
            return
        is_own, clocks = stored
        if is_own and clocks and clocks.active_at + OWN_TABLE_KEPT <= self.services.now():
            await queries.delete(self._write, table_id)
            return
        try:
            session = await self.services.storage.load(table_id)
        except StorageError:
            raise
        except Exception as error:  # noqa: BLE001
            # Only the kind of fault is logged, because its text may quote a hand or the secret.
            row = self._rows.get(table_id)
            where = f"server={row.guild_id} channel={row.channel_id} game={table_id}" if row else f"game={table_id}"
            log.error("A stored game cannot be read (%s), and is set aside: %s", type(error).__name__, where)
            await queries.set_aside(self._write, table_id, str(error))
            self._drop(table_id)
            return
        if clocks is None or is_own:
            clocks = Clocks(self.services.now(), self.services.now())
            await queries.save_clocks(self._write, table_id, clocks)
        table = self._adopt(session, clocks)
        self._changed(table)
        table.wind()

    def _adopt(self, session: Session, clocks: Clocks | None) -> Table:
        self._note(row_of(session))
        table = self._loaded[session.id] = Table(session, self.services, self._changed, clocks, self.require_room_for)
        return table

    def _changed(self, table: Table) -> None:
        if self._loaded.get(table.id) is not table:
            return
        if table.is_gone:
            self._drop(table.id)
        else:
            self._note(row_of(table.session))
        self.announce(table)

    def _note(self, row: TableRow) -> None:
        if row.owner is None:
            self._free_channel_of(row.id)
            self._rows[row.id] = row
            if row.is_open:
                self._open_in[row.channel_id] = row.id

    def _drop(self, table_id: str) -> None:
        self._free_channel_of(table_id)
        self._rows.pop(table_id, None)
        self._loaded.pop(table_id, None)

    def _free_channel_of(self, table_id: str) -> None:
        if (row := self._rows.get(table_id)) and self._open_in.get(row.channel_id) == table_id:
            del self._open_in[row.channel_id]
