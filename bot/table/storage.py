"""Sessions to and from the database. A game is stored as its move log."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace

from pydantic import TypeAdapter

from bot.engine import Game, format_cards, parse_cards, parse_move
from bot.notices.service import Notice
from bot.table.calls import calls_between
from bot.table.outcome import Outcome
from bot.table.place import Kind, Venue
from bot.table.session import Session
from data.database import Database, Run
from data.table import queries
from data.table.queries import Clocks, TableRow

Settle = Callable[[Run, Outcome], Awaitable[None]]
Tell = Callable[[Run, Notice], Awaitable[None]]

_SESSION = TypeAdapter(Session)


class Storage:
    """Commits each change of a session. `note_time` adds to every commit."""

    def __init__(
        self, database: Database, settle: Settle, note_time: Callable[[Run], Awaitable[None]], tell: Tell
    ) -> None:
        self.database = database
        self._settlers = [settle]
        self._note_time = note_time
        self._tell = tell

    def subscribe(self, settle: Settle) -> None:
        """Hear of every game that closes, inside the transaction of its last move."""
        self._settlers.append(settle)

    async def save(self, before: Session | None, after: Session, now: float, clocks: Clocks | None) -> None:
        """Commit a change. The last move, the result and the bottles are one transaction. `now` is Unix time."""
        text = _SESSION.dump_json(after, exclude={"game"}).decode()
        log = _log_between(before.game if before else None, after.game)
        closes = before is not None and before.ending is None and after.ending is not None and after.game is not None
        outcome = Outcome.of(after, now) if closes else None
        calls = list(calls_between(before, after)) if before else []
        async with self.database.writing() if outcome or calls else self.database.batch() as run:
            await queries.save(run, row_of(after), text, log, clocks, is_new=before is None)
            await self._note_time(run)
            for call in calls:
                await self._tell(run, call)
            if outcome:
                for settle in self._settlers:
                    await settle(run, outcome)

    async def load(self, table_id: str) -> Session:
        text, log = await queries.load(self.database.read, table_id)
        session = _SESSION.validate_json(text)
        if session.places is None and not log:
            return session
        setup = session.setup
        game = Game.new(setup.game, setup.seats, int(log[0].removeprefix("dealer ")), setup.rules)
        for entry in log[1:]:
            game = _replay(game, entry)
        return replace(session, game=game)


def purpose_of(kind: Kind, key: str) -> str:
    """A person has at most one open table of their own for each purpose."""
    return f"{kind} {key}"


def row_of(session: Session) -> TableRow:
    people = tuple(player.id for player in session.seated)
    row = TableRow(session.id, session.guild_id, session.channel_id, session.ending is None, session.venue, people)
    if session.venue is not Venue.OWN:
        return row
    return row._replace(owner=session.players[0].id, purpose=purpose_of(session.occasion.kind, session.occasion.key))


def _log_between(before: Game | None, after: Game | None) -> Iterator[str]:
    if after is None or after is before:
        return
    if before is None:
        yield f"dealer {after.first_dealer}"
        if after.first_deal != 1:
            yield f"first_deal {after.first_deal}"
    elif (reached := _progress(after)) < _progress(before):
        yield "back {} {}".format(*reached)
        return
    known = before.deals if before else ()
    for number in range(max(len(known) - 1, 0), len(after.deals)):
        deal, was = after.deals[number], known[number] if number < len(known) else None
        if was is None:
            yield f"pack {format_cards(deal.pack)}"
        for seat in sorted(deal.silent ^ (was.silent if was else frozenset())):
            yield f"{'silent' if seat in deal.silent else 'declares'} {seat}"
        yield from map(str, deal.moves[len(was.moves) if was else 0 :])


def _progress(game: Game) -> tuple[int, int]:
    """The deal, and the moves made in it."""
    return len(game.deals), len(game.deals[-1].moves) if game.deals else 0


def _replay(game: Game, entry: str) -> Game:
    match entry.partition(" "):
        case "first_deal", _, number:
            return replace(game, first_deal=int(number))
        case "pack", _, codes:
            return game.deal(parse_cards(codes))
        case ("silent" | "declares") as choice, _, seat:
            return game.keep_silent(int(seat), choice == "silent")
        case "back", _, place:
            deal, moves = map(int, place.split())
            return list(game.history(deal))[moves][0]
    return game.apply(parse_move(entry))
