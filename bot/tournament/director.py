"""What makes a tournament run by itself: it compares the tables and threads with the stored state, and mends them.

Every step can be repeated, so whatever a kill cuts short is simply done again.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.core.tasks import Tasks
from bot.core.timekeeper import Timekeeper
from bot.table import ChannelTaken, Ending, Table, Tables
from bot.table.place import Place
from bot.text.refusal import Refusal
from bot.tournament import entry, rounds, rulings
from bot.tournament.state import Match, Stage, Tournament
from bot.tournament.tournaments import Tournaments
from data.database import StorageError

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 10, 600  # seconds


class NoRoom(Exception):
    """A thread could not be made or changed just now."""


class Rooms(Protocol):
    """The threads that tables stand in. Each method may be called again for the same thing, and may raise `NoRoom`."""

    async def open(self, tournament: Tournament, match: Match) -> int:
        """Make a thread that a match's players can see, and return its id."""

    async def admit(self, tournament: Tournament, match: Match, user_id: int) -> None:
        """Let a substitute in."""

    async def archive(self, tournament: Tournament, match: Match) -> bool:
        """False if a message has yet to be written there. Whoever writes it then wakes the director."""


class Director:
    """Takes each tournament a step further whenever it changes, one of its tables closes, or something falls due."""

    def __init__(
        self, tournaments: Tournaments, tables: Tables, timekeeper: Timekeeper, calendar: Callable[[], float]
    ) -> None:
        self._tournaments, self._tables, self._timekeeper, self._calendar = tournaments, tables, timekeeper, calendar
        self._rooms: Rooms | None = None
        self._tasks = Tasks()
        self._is_wanted_again: dict[str, bool] = {}  # has each tournament that is taking a step
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._failures: dict[str, int] = {}
        tournaments.on_change = self.wake
        tables.subscribe(self._table_changed)

    async def start(self, rooms: Rooms) -> None:
        """Carry on with every stored tournament. Nothing runs until there are rooms to play in."""
        self._rooms = rooms
        for tournament_id in await self._tournaments.in_hand():
            self.wake(tournament_id)

    async def stop(self) -> None:
        await self._tasks.stop()
        for timer in self._timers.values():
            timer.cancel()

    def wake(self, tournament_id: str) -> None:
        if self._rooms is None or self._tasks.stopped:
            return
        is_running = tournament_id in self._is_wanted_again
        self._is_wanted_again[tournament_id] = True
        if not is_running:
            self._tasks.start(self._run(tournament_id, self._rooms))

    def _table_changed(self, table: Table) -> None:
        tournament_id = table.session.occasion.tournament_id
        if tournament_id and (table.session.ending or table.is_homeless):
            self.wake(tournament_id)

    async def _run(self, tournament_id: str, rooms: Rooms) -> None:
        due = None
        while self._is_wanted_again[tournament_id]:
            self._is_wanted_again[tournament_id] = False
            try:
                due = await self._step(tournament_id, rooms)
                self._failures.pop(tournament_id, None)
            except Exception as error:
                is_bug = not isinstance(error, NoRoom | StorageError)
                level = logging.WARNING if isinstance(error, NoRoom) else logging.ERROR
                log.log(level, "Will try again: tournament=%s: %s", tournament_id, error, exc_info=is_bug)
                failures = self._failures[tournament_id] = self._failures.get(tournament_id, 0) + 1
                due = self._timekeeper.now() + min(FIRST_RETRY * failures, LAST_RETRY)
        del self._is_wanted_again[tournament_id]
        if timer := self._timers.pop(tournament_id, None):
            timer.cancel()
        if due is not None:
            self._timekeeper.keep_until(due)
            delay = due - self._timekeeper.now()
            self._timers[tournament_id] = asyncio.get_running_loop().call_later(delay, self.wake, tournament_id)

    async def _step(self, tournament_id: str, rooms: Rooms) -> float | None:
        """Returns when the next step is due."""
        tournaments, now = self._tournaments, self._timekeeper.now()
        before = await tournaments.find(tournament_id)
        if before is None or before.is_put_away:
            return None
        after = before
        if before.stage is Stage.SIGN_UP and before.starts_at:
            if (wait := before.starts_at - self._calendar()) > 0:
                tournaments.announce(before)
                return now + wait
            after = entry.start(before, await tournaments.ratings(before))
        if after.is_open:
            after = await asyncio.to_thread(rounds.advance, after, now, tournaments.pause)
        if after != before:
            # If anybody has changed it meanwhile, the next step starts from their change.
            await tournaments.change(tournament_id, lambda stored: after if stored == before else stored)
            return now
        tournaments.announce(after)
        chores = [self._attend_to(after, match, rooms, now) for match in after.matches if not match.is_archived]
        failures = await asyncio.gather(*chores, return_exceptions=True)
        await self._reveal(after)
        for failure in filter(None, failures):
            raise failure
        return rounds.next_due(after, now, tournaments.pause)

    async def _attend_to(self, tournament: Tournament, match: Match, rooms: Rooms, now: float) -> None:
        table = await self._tables.get(tournament.table_id(match))
        plays_on = table and not table.session.ending and rulings.plays_on(tournament, match)
        if plays_on or (tournament.is_open and not match.is_over):
            await self._hold(tournament, match, table, rooms, now)
        else:
            await self._clear_up(tournament, match, table, rooms, now)

    async def _hold(self, tournament: Tournament, match: Match, table: Table | None, rooms: Rooms, now: float) -> None:
        """See that a match has its thread and its table, with the right people at it."""
        thread_id = match.thread_id
        if thread_id is None or (table and table.is_homeless and table.place.channel_id == thread_id):
            thread_id = await rooms.open(tournament, match)
            await self._note(tournament, match, thread_id=thread_id)
        try:
            if table and not table.session.ending:
                if table.place.channel_id != thread_id:
                    await self._tables.move(table, thread_id)
                await self._seat(tournament, match, table, rooms)
            elif table is None and match.deal_at is not None and match.deal_at <= now:
                await self._deal(tournament.id, match, thread_id)
        except ChannelTaken:  # somebody has opened a table of their own there
            await self._note(tournament, match, thread_id=None)

    async def _deal(self, tournament_id: str, match: Match, thread_id: int) -> None:
        # Read afresh: a table that has closed and been cleared away since the step began must not be opened again.
        tournament = await self._tournaments.get(tournament_id)
        fresh = tournament.match(match.round, match.number)
        if fresh not in tournament.current or fresh.games != match.games:
            return
        terms = tournament.terms
        await self._tables.open_seated(
            Place(tournament.guild_id, thread_id),
            tournament.language,
            terms.setup,
            tournament.seated(match),
            occasion=tournament.occasion(match.round),
            shuffle=tournament.shuffle(match.round) if terms.duplicate else None,
            dealer=(tournament.first_dealer(match.round) + len(match.games)) % terms.setup.seats,
            table_id=tournament.table_id(match),
        )

    async def _seat(self, tournament: Tournament, match: Match, table: Table, rooms: Rooms | None) -> None:
        """Carry a departure or a ruling over to a game that is being played."""
        for seat, person in enumerate(tournament.seated(match)):
            sitters = [player for player in table.session.players if player.seat == seat]
            with suppress(Refusal):  # the game has just ended
                if person is None and (holder := table.session.holder(seat)):
                    await table.leave(holder.id)
                elif person and rooms and sitters and all(player.id != person.id for player in sitters):
                    await rooms.admit(tournament, match, person.id)
                    await table.replace(sitters[-1].id, person)

    async def _clear_up(
        self, tournament: Tournament, match: Match, table: Table | None, rooms: Rooms, now: float
    ) -> None:
        """Stop a game that no longer counts, and archive the thread once the players have had time to read it."""
        if table and not table.session.ending:
            await self._seat(tournament, match, table, None)  # so that whoever walked out has their loss
            await table.close(Ending.ENDED)
        if table and table.is_homeless:
            await table.report_place_gone()
        # A closed table stays until its last message is out, and that message would reopen the thread.
        is_in_use = any([await self._tables.get(table_id) for table_id in tournament.table_ids(match)])
        if is_in_use or now < rounds.archive_at(tournament, match, self._tournaments.pause):
            return
        if match.thread_id is None or await rooms.archive(tournament, match):
            await self._note(tournament, match, is_archived=True)

    async def _reveal(self, tournament: Tournament) -> None:
        """Lift the seal from each duplicate round that is over. By now none of its tables is open."""
        for each in tournament.rounds if tournament.terms.duplicate else ():
            if not each.is_revealed and (each.ended_at is not None or not tournament.is_open):
                ids = {table_id for match in each.matches for table_id in tournament.table_ids(match)}
                if not any(row.is_open and row.id in ids for row in self._tables.rows):
                    await self._tournaments.change(tournament.id, rounds.reveal, each.number)

    async def _note(self, tournament: Tournament, match: Match, **changes: object) -> None:
        def noted(stored: Tournament) -> Tournament:
            return stored.with_match(replace(stored.match(match.round, match.number), **changes))  # type: ignore[arg-type]

        await self._tournaments.change(tournament.id, noted)
