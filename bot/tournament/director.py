"""What makes a tournament run by itself: it compares the tables and threads with the stored state, and mends them.

Every step can be repeated, so whatever a kill cuts short is simply done again.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.core.retry import retrying
from bot.core.schedule import Job, NotNow, Schedule
from bot.table import ChannelTaken, Ending, Table, Tables
from bot.table.place import Place
from bot.table.runner import played_by_computers
from bot.table.session import Session
from bot.text.refusal import Refusal
from bot.tournament import appointments, rounds
from bot.tournament.state import Match, Tournament
from bot.tournament.tournaments import APPOINTMENT, STEP, Tournaments

COMPUTERS = "tournament computers"  # the kind of job that plays their table


class NoRoom(NotNow):
    """A thread could not be made or changed just now. `retry_after` is in seconds, if Discord has said."""

    def __init__(self, why: str, retry_after: float | None = None) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class Rooms(Protocol):
    """The threads that tables stand in. Each method may be called again for the same thing, and may raise `NoRoom`."""

    async def open(self, tournament: Tournament, match: Match) -> int:
        """Make a thread that a match's players can see, and return its id."""

    async def admit(self, tournament: Tournament, match: Match, user_id: int) -> None:
        """Let in somebody who has come back."""

    async def archive(self, tournament: Tournament, match: Match) -> bool:
        """False if a message has yet to be written there. Whoever writes it then wakes the director."""


class Director:
    """Takes each tournament a step further whenever it changes, one of its tables closes, or something falls due."""

    def __init__(
        self, tournaments: Tournaments, tables: Tables, schedule: Schedule, calendar: Callable[[], float]
    ) -> None:
        self._tournaments, self._tables, self._schedule, self._calendar = tournaments, tables, schedule, calendar
        self._now = tables.services.now
        tables.subscribe(self._table_changed)

    async def start(self, rooms: Rooms) -> None:
        """Carry on with every stored tournament. Nothing runs until there are rooms to play in."""
        self._schedule.handle(STEP, partial(self._step, rooms), running_time=True)
        self._schedule.handle(APPOINTMENT, self._keep_appointment)
        self._schedule.handle(COMPUTERS, self._play_for_computers)
        for tournament_id in await retrying(self._tournaments.in_hand):
            self.wake(tournament_id, APPOINTMENT)
            self.wake(tournament_id)

    def wake(self, tournament_id: str, kind: str = STEP) -> None:
        self._tables.services.tasks.start(retrying(partial(self._schedule.put_now, kind, tournament_id)))

    def _table_changed(self, table: Table) -> None:
        session = table.session
        if (tournament_id := session.occasion.tournament_id) and (
            session.ending or table.is_homeless or _only_side_that_came(session) is not None
        ):
            self.wake(tournament_id)

    async def _keep_appointment(self, job: Job) -> float | None:
        if (tournament := await self._tournaments.find(job.key)) is None or not appointments.next_due(tournament):
            return None
        field = await self._tournaments.field(tournament)
        kept = await self._tournaments.change(job.key, appointments.keep, field, self._calendar(), self._now())
        return appointments.next_due(kept)

    async def _play_for_computers(self, job: Job) -> None:
        tournament = await self._tournaments.find(job.key)
        if tournament and (match := next((each for each in tournament.current if each.is_for_computers), None)):
            deal = (tournament.shuffle(match.round), tournament.first_dealer(match.round))
            game = await played_by_computers(self._tables.services, tournament.terms.setup, *deal, tournament.guild_id)
            await self._tournaments.change(
                job.key, rounds.enter_computers, match.round, match.number, game, self._now()
            )

    async def _step(self, rooms: Rooms, job: Job) -> float | None:
        """Returns when the next step is due."""
        tournaments, now = self._tournaments, self._now()
        before = await tournaments.find(job.key)
        if before is None or before.is_put_away:
            return None
        after = await asyncio.to_thread(rounds.advance, before, now, tournaments.pause) if before.is_open else before
        if after != before:
            # If anybody has changed it meanwhile, the next step starts from their change.
            await tournaments.change(job.key, lambda stored: after if stored == before else stored)
            return now
        tournaments.announce(after)
        if any(each.is_for_computers for each in after.current):
            self.wake(job.key, COMPUTERS)
        chores = [self._attend_to(after, match, rooms, now) for match in after.matches if not match.is_archived]
        failures = await asyncio.gather(*chores, return_exceptions=True)
        await self._reveal(after)
        due = [rounds.next_due(after, now, tournaments.pause)]
        for failure in filter(None, failures):
            if not (isinstance(failure, NoRoom) and failure.retry_after):
                raise failure
            due.append(self._now() + failure.retry_after)
        return min(filter(None, due), default=None)

    async def _attend_to(self, tournament: Tournament, match: Match, rooms: Rooms, now: float) -> None:
        table = await self._tables.get(tournament.table_id(match))
        if not tournament.is_open or match.is_over:
            await self._clear_up(tournament, match, table, rooms, now)
        elif table and match.teams and (side := _only_side_that_came(table.session)) is not None:
            await self._tournaments.change(tournament.id, rounds.end_early, table.id, side, now)
        else:
            await self._hold(tournament, match, table, rooms, now)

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
                async with self._tables.seating:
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
        """Carry a departure, a return or a ruling over to a game that is being played."""
        for seat, person in enumerate(tournament.seated(match)):
            holder = table.session.holder(seat)
            with suppress(Refusal):  # the game has just ended
                if person is None and holder:
                    await table.leave(holder.id)
                elif person and rooms and (holder is None or holder.id != person.id):
                    await rooms.admit(tournament, match, person.id)
                    async with self._tables.seating:  # read afresh, since they may have just been erased
                        if person.id in (await self._tournaments.get(tournament.id)).people_at(match):
                            await table.give_seat(seat, person)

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
        in_use = [each for table_id in tournament.table_ids(match) if (each := await self._tables.get(table_id))]
        for each in in_use if tournament.rounds[match.round - 1].is_revealed else ():
            await each.unseal()
        if in_use or now < rounds.archive_at(tournament, match, self._tournaments.pause):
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


def _only_side_that_came(session: Session) -> int | None:
    """In a match of two sides, one of which has let a whole deal go by without a card, and is still away."""
    game, setup = session.game, session.setup
    if game is None or session.ending or setup.rules.deals or not (game.needs_deal or len(game.deals) > 1):
        return None
    seats = {player.seat for player in session.players if player.cards_played or player in session.present}
    came = [side for side, own in enumerate(setup.variant.sides(setup.seats)) if seats & set(own)]
    return came[0] if len(came) == 1 and any(player.cards_played for player in session.present) else None
