"""Sessions to and from the database. A game is stored as its move log."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace

import aiosqlite
from pydantic import TypeAdapter

from bot.engine import Game, format_cards, parse_cards, parse_move
from bot.table.outcome import Outcome
from bot.table.session import Session
from data.tables import TableRow, TableStore

Settle = Callable[[aiosqlite.Connection, Outcome], Awaitable[None]]

_SESSION = TypeAdapter(Session)


class Storage:
    def __init__(self, store: TableStore, settle: Settle) -> None:
        self.store = store
        self._settle = settle

    async def save(self, before: Session | None, after: Session, now: float) -> None:
        """Commit a change. The last move, the result and the bottles are one transaction."""
        log = list(_log_between(before.game if before else None, after.game))
        just_closed = after.ending is not None and before is not None and before.ending is None
        text = _SESSION.dump_json(after, exclude={"game"}).decode()
        if just_closed and after.game is not None:
            async with self.store.database.transaction() as connection:
                for statement in self.store.saving(row_of(after), text, log):
                    await connection.execute_fetchall(*statement)
                await self._settle(connection, Outcome.of(after, now))
        else:
            await self.store.database.commit(self.store.saving(row_of(after), text, log))

    async def load(self, table_id: str) -> Session:
        text, log = await self.store.load(table_id)
        session = _SESSION.validate_json(text)
        if session.places is None:
            return session
        setup = session.setup
        game = Game.new(setup.game, setup.seats, int(log[0].removeprefix("dealer ")), setup.rules)
        for entry in log[1:]:
            game = _replay(game, entry)
        return replace(session, game=game)


def row_of(session: Session) -> TableRow:
    return TableRow(session.id, session.guild_id, session.channel_id, session.ending is None)


def _log_between(before: Game | None, after: Game | None) -> Iterator[str]:
    if after is None or after is before:
        return
    if before is None:
        yield f"dealer {after.first_dealer}"
    known = before.deals if before else ()
    for number in range(max(len(known) - 1, 0), len(after.deals)):
        deal, was = after.deals[number], known[number] if number < len(known) else None
        if was is None:
            yield f"pack {format_cards(deal.pack)}"
        for seat in sorted(deal.silent ^ (was.silent if was else frozenset())):
            yield f"{'silent' if seat in deal.silent else 'declares'} {seat}"
        yield from map(str, deal.moves[len(was.moves) if was else 0 :])


def _replay(game: Game, entry: str) -> Game:
    match entry.partition(" "):
        case "pack", _, codes:
            return game.deal(parse_cards(codes))
        case ("silent" | "declares") as choice, _, seat:
            return game.keep_silent(int(seat), choice == "silent")
    return game.apply(parse_move(entry))
