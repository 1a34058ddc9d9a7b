"""One table, as the cogs know it: they give it commands, read its scenes, and report on its messages."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.computer import Level
from bot.computer.findings import Comparison
from bot.engine import IllegalMove, Move, Record, View
from bot.table import lobby, refusals, seats, timing, turns
from bot.table.place import Place, Venue
from bot.table.runner import Runner, dealt
from bot.table.scene import Scene
from bot.table.services import TableServices
from bot.table.session import Ending, Person, Session
from bot.table.setup import Setup
from bot.text.refusal import Refusal
from data.table.queries import Clocks

HINT_SECONDS = 1.5  # so that the tap is answered in time
_HOMELESS = "its channel is gone"


@dataclass(frozen=True, slots=True)
class WayIn:
    """What a person can do about a table that they find in a channel."""

    is_seated: bool
    may_join: bool
    may_close: bool
    seats: tuple[int, ...]  # that they may ask for


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a table has got, which is much quicker to read than a scene."""

    deals: int  # dealt so far
    tricks: int  # finished, in all the deals
    moves: int
    on_turn: int | None  # the person whom the game is waiting for
    questions: tuple[int, ...]
    had_lobby: bool
    ending: Ending | None
    awaits_unsealing: bool
    invitations: int  # how many times people have been invited
    has_invitations: bool  # that are still unanswered
    waited: tuple[int, ...]  # in the lobby, until the game started


class Table(Runner):
    """Each command is committed before it returns, or raises a refusal and changes nothing."""

    def __init__(
        self,
        session: Session,
        services: TableServices,
        on_change: Callable[[Table], None],
        clocks: Clocks | None,
        require_room_for: Callable[[int], None],
    ) -> None:
        super().__init__(session, services, lambda: on_change(self), clocks)
        self._require_room_for = require_room_for
        self._is_hinting = False

    # What can be seen

    @property
    def id(self) -> str:
        return self.session.id

    @property
    def place(self) -> Place:
        return self.session.place

    @property
    def setup(self) -> Setup:
        return self.session.setup

    @property
    def language(self) -> str:
        return self.session.language

    @property
    def progress(self) -> Progress:
        session = self.session
        game, on_turn = session.game, session.on_turn
        deals = game.deals if game else ()
        return Progress(
            deals=len(deals),
            tricks=sum(len(deal.tricks) for deal in deals),
            moves=session.moves_made,
            on_turn=on_turn.id if on_turn else None,
            questions=tuple(proposal.number for proposal in session.proposals),
            had_lobby=game is None or session.places is not None,
            ending=session.ending,
            awaits_unsealing=session.awaits_unsealing,
            invitations=session.invitations,
            has_invitations=bool(session.invited),
            waited=session.waited,
        )

    def scene(self, user_id: int | None = None, deal: int | None = None) -> Scene:
        session, deadline = self.session, self._timing.deadline(self.session)
        if user_id and session.in_lobby and session.player(user_id):
            deadline = self._timing.seat_kept_until(session, user_id)
        return Scene.of(session, user_id, deal, deadline, self._services.on_calendar)

    def view(self, user_id: int) -> View:
        """A seated person's view of the deal, as in their scene."""
        self.session.require_seated(user_id)
        if (view := self.scene(user_id).view) is None:
            raise Refusal(refusals.NOT_STARTED)
        return view

    def record(self) -> Record | None:
        """The whole game with its secret, once it is over and nobody has yet to play its cards."""
        session = self.session
        return session.record() if session.ending and session.game and not session.occasion.sealed else None

    def is_seated(self, user_id: int) -> bool:
        return any(player.id == user_id for player in self.session.seated)

    def way_in(self, user_id: int) -> WayIn:
        session = self.session
        has_seat = lobby.open_seats(session) or any(hold.id == user_id for hold in session.held)
        may_close = self.is_idle_solo_game and not session.player(user_id)
        return WayIn(
            self.is_seated(user_id),
            session.in_lobby and bool(has_seat),
            may_close,
            tuple(seats.open_to(session, user_id)),
        )

    @property
    def deadline(self) -> float | None:
        deadline = self._timing.deadline(self.session)
        return deadline and self._services.on_calendar(deadline)

    @property
    def turn_began(self) -> float:
        return self._timing.turn_began

    @property
    def reminder_is_due(self) -> bool:
        """Whether the person on turn is to be mentioned in the channel. A DM that arrives takes the place of that."""
        session = self.session
        is_told = session.turn_message == (session.moves_made, True) if session.turn_message else False
        return self._timing.reminded and session.on_turn is not None and not (is_told or self.turn_message_is_due)

    @property
    def turn_message_is_due(self) -> bool:
        """Whether the person on turn has asked for a DM in slow games, and none has been tried for this turn."""
        session, player = self.session, self.session.on_turn
        if not (player and self._timing.reminded and session.setup.clock.is_slow):
            return False
        is_tried = session.turn_message is not None and session.turn_message[0] == session.moves_made
        return self._services.preferences(player.id).turn_messages and not is_tried

    @property
    def is_idle_solo_game(self) -> bool:
        """Whether anyone who has not played in it may close it."""
        session = self.session
        is_anybodys = not (session.setup.clock.is_slow or session.occasion.must_finish or session.venue is Venue.OWN)
        idle = self._services.now() - self._timing.active_at >= timing.IDLE_SOLO_GAME
        return is_anybodys and idle and len(session.seated) == 1 and not self._timing.holds

    @property
    def is_homeless(self) -> bool:
        """Whether it must be played out and its channel is gone, so that it waits for `Tables.move`."""
        return _HOMELESS in self._timing.holds

    @property
    def question_expiry(self) -> float:
        """When a question asked now would lapse."""
        return self._services.now() + (
            timing.QUESTION if self.session.setup.clock.is_short else timing.UNHURRIED_QUESTION
        )

    # In the lobby

    async def join(self, person: Person) -> None:
        self._require_room_here(person.id)
        await self.act(person.id, lobby.join, person)

    async def add_computer(self, user_id: int) -> None:
        await self.act(user_id, lobby.add_computer, user_id)

    def require_in_lobby(self, user_id: int) -> None:
        lobby.require_lobby(self.session, user_id)

    async def invite(self, user_id: int, guests: Sequence[Person]) -> None:
        await self.act(user_id, lobby.invite, user_id, guests, self._services.now())

    async def change_setup(self, user_id: int, setup: Setup) -> None:
        await self.act(user_id, lobby.change_setup, user_id, setup, self._services.now())

    async def give_up_for_another(self, user_id: int) -> None:
        await self.act(user_id, lobby.give_up_for_another, user_id)

    async def switch_sides(self, user_id: int) -> None:
        await self.act(user_id, lobby.switch_sides, user_id)

    def require_may_cut(self, user_id: int) -> None:
        lobby.require_may_cut(self.session, user_id)

    async def cut(self, user_id: int, word: str) -> None:
        await self.act(user_id, lobby.cut, user_id, word)

    async def start(self, user_id: int, absent: Collection[int] = ()) -> None:
        """Deal, to all but the `absent`, who have left the server."""
        lobby.require_time_to_leave(self.session, user_id, self._services.now())
        waited = [each for each, seen in self._timing.seen.items() if seen + timing.LOBBY_WAIT <= self._services.now()]
        await self.act(user_id, lobby.start, user_id, absent, waited)

    async def decline(self, user_id: int) -> None:
        await self.act(user_id, lobby.decline, user_id)

    async def leave_lobby(self, user_id: int) -> None:
        await self.act(user_id, lobby.leave, user_id)

    # In play

    async def play(self, user_id: int, move: Move, moment: tuple[int, int] | None = None) -> None:
        """Make a move, or raise the engine's `IllegalMove`. `moment` is the deal and trick that a button was for."""
        try:
            await self.act(user_id, turns.play, user_id, move, moment)
        except (Refusal, IllegalMove):
            # The clock may have beaten this tap, and somebody who taps is not away.
            await self.come_back(user_id)
            raise

    async def come_back(self, user_id: int) -> None:
        await self.act(user_id, turns.come_back, user_id)

    async def refresh(self, user_id: int) -> None:
        """A sign of life that changes nothing else."""
        await self.act(user_id, lambda session: session)

    async def keep_silent(self, user_id: int, deal: int, *, silent: bool) -> None:
        await self.act(user_id, turns.keep_silent, user_id, deal, silent)

    async def deal_on(self, user_id: int, deal: int) -> None:
        """Cut this deal's count short, if nobody else is looking at it."""

        def change(session: Session) -> Session:
            session = turns.come_back(session, user_id)
            is_counted = turns.may_deal_on(session) and deal == len(session.require_game().deals)
            return dealt(session, self._services) if is_counted else session

        await self.act(user_id, change)

    async def undo(self, user_id: int) -> None:
        await self.act(user_id, turns.undo, user_id)

    async def hint(self, user_id: int) -> tuple[Move, Comparison | None]:
        """The expert's move and the coach's reason, as far as they come in time, and otherwise medium's move.

        A table has one search at a time.
        """
        await self.act(user_id, turns.take_hint, user_id)
        seat, asked_at = self.session.require_seated(user_id).seat, timing.turn_key(self.session)
        view, move, why = self.session.require_game().view(seat), None, None
        if not self._is_hinting:
            self._is_hinting = True
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HINT_SECONDS):
                        move = await self.suggestion(seat, Level.EXPERT)
                        why = await self._services.computer.justify(view, move)
            finally:
                self._is_hinting = False
        if timing.turn_key(self.session) != asked_at:
            raise Refusal(refusals.STALE)
        return (await self.suggestion(seat, Level.MEDIUM) if move is None else move), why

    # Seats and consent

    async def leave(self, user_id: int) -> None:
        await self.act(user_id, seats.leave, user_id)

    async def end(self, user_id: int, *, is_moderator: bool = False) -> None:
        """Close the table if this person may, and otherwise ask the players."""
        may_close = self.is_idle_solo_game or (is_moderator and self.session.venue is not Venue.OWN)
        await self.act(user_id, seats.end, user_id, self.question_expiry, may_close=may_close)

    async def ask_for_seat(self, person: Person, seat: int) -> None:
        self._require_room_here(person.id)
        await self.act(person.id, seats.ask_for_seat, person, seat, self.question_expiry)

    async def ask_to_hand_over(self, user_id: int, seat: int) -> None:
        await self.act(user_id, seats.ask_to_hand_over, user_id, seat, self.turn_began, self._services.now())

    async def vote(self, user_id: int, number: int, *, agree: bool) -> None:
        await self.act(user_id, seats.vote, user_id, number, agree)

    async def give_seat(self, seat: int, person: Person) -> None:
        """Seat a tournament's substitute, or an entrant who has come back."""
        await self.act(person.id, seats.substitute, seat, person)

    async def unseal(self) -> None:
        """Nobody has yet to play a closed game's cards, so its last message may now say everything."""
        async with self._lock:
            if self.session.awaits_unsealing:
                self._timing.turn_began, self._timing.result_is_shown = self._services.now(), False
                await self._commit(replace(self.session, occasion=replace(self.session.occasion, sealed=False)))

    # Reports from whoever shows the table

    def report_outage(self, cause: str, *, is_on: bool) -> None:
        """The players cannot see the table, or now can again. They are not charged for that time."""
        if is_on:
            self.hold_clock(cause)
        else:
            self.release_clock(cause)

    def report_unreachable(self, user_id: int) -> None:
        """This person's hand cannot be redrawn, so they would not see their turn come."""
        if (player := self.session.on_turn) and player.id == user_id and self.session.venue is not Venue.OWN:
            self.remind_now()

    async def report_turn_message(self, move: int, *, has_arrived: bool) -> None:
        """What became of the DM about the turn that began after this many moves."""
        async with self._lock:
            if move == self.session.moves_made and not self.is_gone:
                await self._commit(replace(self.session, turn_message=(move, has_arrived)))

    def report_result_shown(self) -> None:
        """Every message of a closed table is out."""
        self._timing.result_is_shown = self.session.ending is not None
        self.wind()

    async def report_place_gone(self) -> None:
        if self.session.ending:
            self.report_result_shown()
        elif not self.session.occasion.must_finish:
            await self.close(Ending.LOST_CHANNEL)
        elif not self.is_homeless:
            self.hold_clock(_HOMELESS)
            self._changed()

    async def move_to(self, channel_id: int) -> None:
        async with self._lock:
            await self._commit(replace(self.session, channel_id=channel_id))
        self.release_clock(_HOMELESS)

    def remind_now(self) -> None:
        """Bring the reminder forward."""
        if not self._timing.reminded:
            self._timing.reminded = True
            self.wind()
            self._on_change()

    def _require_room_here(self, user_id: int) -> None:
        if not self.is_seated(user_id):
            self._require_room_for(user_id)
