"""What keeps a table running: a lock, a session that changes only once it is committed, and one timer."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from bot.computer import Level
from bot.engine import Game, Move, Shuffle
from bot.table import lobby, refusals, seats, turns
from bot.table.services import TableServices
from bot.table.session import Ending, Session
from bot.table.setup import Setup
from bot.table.timing import Chore, Pace, Timing, turn_key
from bot.text.refusal import Refusal
from data.database import StorageError
from data.table import queries
from data.table.queries import Clocks

log = logging.getLogger(__name__)

P = ParamSpec("P")
Change = Callable[Concatenate[Session, P], Session]
RETRY_SECONDS = 10
STALE_CLOCKS = 60 * 60  # seconds, after which a tap that changes nothing else is stored as a sign of life


async def _always() -> bool:
    return True


class Runner:
    """Applies changes to a session, and does its chores when they fall due. `Table` adds the commands."""

    def __init__(
        self, session: Session, services: TableServices, on_change: Callable[[], None], clocks: Clocks | None
    ) -> None:
        self.session = session
        self.check_link: Callable[[], Awaitable[bool]] = _always  # whether a tap made now would get through
        self.is_restored = clocks is not None  # from the database, rather than just opened
        self.is_gone = False  # cleared away, or put away until its owner is back
        self._services = services
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._stored_clocks = clocks or Clocks(services.now(), services.now())
        self._timing = Timing(*self._stored_clocks)
        self._timing.seen = dict.fromkeys((player.id for player in session.players), self._timing.active_at)
        if session.setup.clock.is_short and not (session.is_paused or session.ending):
            self._timing.turn_began = services.now()
        self._timer: asyncio.TimerHandle | None = None
        self._busy = False
        self._retry_at = 0.0

    def __str__(self) -> str:
        return f"server={self.session.guild_id} channel={self.session.channel_id} game={self.session.id}"

    @property
    def next_due(self) -> float:
        """When the table next does something by itself, in running time."""
        return (self._next_chore() or (0,))[0]

    async def act(self, user_id: int, change: Change[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make a change for a person. If it raises, nothing has changed."""
        async with self._lock:
            session = change(self.session, *args, **kwargs)
            if any(player.id == user_id for player in session.seated):
                self._timing.see(user_id, self._services.now())
            await self._commit(session)

    async def close(self, ending: Ending) -> None:
        async with self._lock:
            await self._commit(self.session.closed(ending))

    async def clear_away(self) -> None:
        """Delete the table. A game that has closed lives on in the cellar."""
        async with self._lock:
            await self._finish(0, Chore.CLEAR_AWAY, None)

    async def suggestion(self, seat: int, level: Level) -> Move:
        """The move that a computer would make for the seat on turn."""
        session, game = self.session, self.session.require_game()
        seed = seed_of(session.shuffle, game)
        computer, steady = self._services.computer, session.occasion.sealed
        return await computer.move(game.view(seat), level, seed, steady=steady, place=session.guild_id)

    def hold_clock(self, reason: str) -> None:
        """Charge nobody for the time from now until the same reason is released."""
        if reason not in self._timing.holds:
            self._timing.hold(reason, self._services.now())
            self.wind()

    def release_clock(self, reason: str) -> None:
        if reason in self._timing.holds:
            self._timing.release(reason, self._services.now(), self.session)
            self._changed()

    def wind(self) -> None:
        """Set the timer for the next chore."""
        self.unwind()
        due = self._next_chore()
        if due is None or self._busy or self.is_gone or self._services.tasks.stopped:
            return
        delay = max(due[0], self._retry_at) - self._services.now()
        if delay > 0:
            self._timer = asyncio.get_running_loop().call_later(delay, self._begin, *due)
        else:
            self._begin(*due)

    def unwind(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    @property
    def _pace(self) -> Pace:
        session, services = self.session, self._services
        return Pace.of(services.pace, services.preferences(session.players[0].id).pace if session.is_alone else 1)

    def _next_chore(self) -> tuple[float, Chore] | None:
        player = self.session.on_turn
        is_forced = player and self._services.preferences(player.id).forced_cards and turns.forced_card(self.session)
        return self._timing.next_chore(self.session, self._pace, is_forced=bool(is_forced))

    def _changed(self) -> None:
        self.wind()
        self._on_change()

    async def _commit(self, session: Session) -> None:
        before, timing, now = self.session, self._timing, self._services.now()
        if session.game and not session.game.deals:
            session = dealt(session, self._services)
        if session.proposals:
            session = seats.carry_out(session)
        if session == before and timing.active_at - self._stored_clocks.active_at < STALE_CLOCKS:
            return self.wind()
        if self.is_gone:
            raise Refusal(refusals.CLOSED)
        is_new_turn = turn_key(session) != turn_key(before)
        clocks = Clocks(now if is_new_turn else timing.turn_began, timing.active_at)
        try:
            await self._services.storage.save(before, session, self._services.on_calendar(now), clocks)
        except StorageError:
            timing.turn_began = self._services.now()  # not the player's fault
            self.wind()
            raise
        self.session, self._stored_clocks = session, clocks
        if is_new_turn:
            timing.turn_began, timing.reminded = self._services.now(), False
        if session.ending and not before.ending:
            log.info("Table closed (%s): %s", session.ending, self)
        return self._changed()

    def _begin(self, due_at: float, chore: Chore) -> None:
        self._busy = True
        self._services.tasks.start(self._do(due_at, chore, self.session))

    async def _do(self, due_at: float, chore: Chore, began_with: Session) -> None:
        def is_still_due() -> bool:
            """A person may act, or even take a move back, while the timer fires or the computer thinks."""
            is_same = turn_key(began_with) == turn_key(self.session) and _moves(began_with) == _moves(self.session)
            return is_same and self._next_chore() == (due_at, chore) and not self.is_gone

        try:
            move = await self._think() if chore is Chore.MOVE and is_still_due() else None
            async with self._lock:
                if is_still_due():
                    await self._finish(due_at, chore, move)
        except Exception as error:
            is_bug = not isinstance(error, StorageError)
            log.error("Could not go on, and will try again: %s: %s", self, error, exc_info=is_bug)
            self._retry_at = self._services.now() + RETRY_SECONDS
        self._busy = False
        self.wind()

    async def _think(self) -> Move | None:
        """None if a person's time has run out, but their tap could not have reached us."""
        turn = self.session.require_game().turn
        assert turn is not None
        shown_at, is_for_a_person = self._timing.turn_began + self._pace.card, self.session.on_turn is not None
        move = await self.suggestion(turn, self.session.setup.level)
        if is_for_a_person and not await self.check_link():
            return None
        # The same wait for every card, so that a quick one does not tell the table that it was forced.
        await asyncio.sleep(max(0.0, shown_at - self._services.now()) if self._pace.card else 0)
        return move

    async def _finish(self, due_at: float, chore: Chore, move: Move | None) -> None:
        session, timing = self.session, self._timing
        match chore:
            case Chore.MOVE if move is not None:
                await self._commit(turns.play_for_seat(session, move))
            case Chore.MOVE:
                timing.turn_began = self._services.now() if session.setup.clock.is_short else timing.turn_began + 60
                self._on_change()
            case Chore.FORCED_CARD if session.on_turn and (card := turns.forced_card(session)):
                await self._commit(turns.play(session, session.on_turn.id, card, None))
            case Chore.DEAL:
                await self._commit(dealt(session, self._services))
            case Chore.EXPIRE:
                await self._commit(seats.expire(session, due_at))
            case Chore.UNSEAT:
                quiet = [each.id for each in session.players if timing.seat_kept_until(session, each.id) <= due_at]
                await self._commit(lobby.unseat(session, quiet))
            case Chore.ABANDON:
                await self._commit(session.closed(Ending.ABANDONED))
            case Chore.REMIND:
                timing.reminded = True
                self._on_change()
            case Chore.PUT_AWAY | Chore.CLEAR_AWAY:
                if chore is Chore.CLEAR_AWAY:
                    await queries.delete(self._services.storage.database.write, session.id)
                self.is_gone = True
                self._changed()


def seed_of(shuffle: Shuffle, game: Game) -> int:
    """The same for the same moment of the same shuffle, so that the computers answer the same play alike."""
    return int.from_bytes(shuffle.digest("think", f"{len(game.deals)} {len(game.deals[-1].moves)}")[:4])


async def played_by_computers(services: TableServices, setup: Setup, shuffle: Shuffle, dealer: int, place: int) -> Game:
    """With a table's own seeds, so that people who play as the computers did get their points. `place` is a server."""
    game = Game.new(setup.game, setup.seats, dealer, setup.rules)
    while game.result is None:
        if game.turn is None:
            game = game.deal(services.chance.pack(shuffle, len(game.deals) + 1))
        else:
            view, seed = game.view(game.turn), seed_of(shuffle, game)
            game = game.apply(await services.computer.move(view, setup.level, seed, steady=True, place=place))
    return game


def dealt(session: Session, services: TableServices) -> Session:
    game = session.require_game()
    return replace(session, game=game.deal(services.chance.pack(session.shuffle, len(game.deals) + 1)))


def _moves(session: Session) -> tuple[Move, ...]:
    return session.game.deals[-1].moves if session.game else ()
