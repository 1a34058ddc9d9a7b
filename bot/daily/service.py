"""Opens each person's try, keeps its result, and has the expert play the same seat."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from bot.core.personal import PersonalData, Sheets
from bot.daily import days
from bot.engine import Game, Shuffle
from bot.table import Outcome, Person, Setup, Table, Tables
from bot.table.place import Kind, Occasion, Place, Venue
from bot.table.runner import played_by_computers
from bot.text.refusal import Refusal
from bot.text.translations import N_
from data.cellar import games, places
from data.daily import queries
from data.daily.queries import DealRow, TryRow
from data.database import Database, Run, StorageError

SETUP = Setup.choose({"game": "tressette", "level": "expert", "deals": 1})
SEAT, DEALER = 0, 3  # so the player leads
_ERASED = N_("You had your try at today's deal before you were erased, so come back tomorrow.")
ON_THE_BOARD, ON_THE_PODIUM = 10, 3
EXPERT_WAIT = 1  # seconds, so that a tap is answered in time


@dataclass(frozen=True, slots=True)
class Standing:
    """A line of a day's board. Those level on points share a place."""

    place: int
    person: Person
    points: int


@dataclass(frozen=True, slots=True)
class DailyResult:
    """What a person is shown of a try that is over. It holds nothing of the cards."""

    game_id: str
    day: date
    ends_at: float
    is_over: bool  # the day
    points: int | None  # None: it was not played out
    expert_points: int | None  # None: the expert has not finished yet
    streak: int
    own: Standing | None  # None: it was not finished in time
    best: tuple[Standing, ...]
    players: int
    is_shared: bool


class Daily(PersonalData):
    """Every place's daily deals. `now` is Unix time."""

    def __init__(self, database: Database, tables: Tables, now: Callable[[], float]) -> None:
        self._database, self._tables, self._services, self._now = database, tables, tables.services, now
        self._experts: dict[int, asyncio.Task[None]] = {}  # at work, by deal
        self._services.storage.subscribe(self._settle)

    async def forget_marks(self) -> None:
        """Of the people who were erased after their try, once that day is over."""
        await queries.delete_old_marks(self._database.write, self._now())

    async def play(self, place: Place, language: str, person: Person) -> Table | DailyResult:
        """A person's table at today's deal, or their result if they have had their try."""
        async with self._database.writing() as run:
            now, chance = self._now(), self._services.chance
            deal = await days.open_deal(run, place.guild_id, now)
            deal = deal or await days.draw_deal(run, place.guild_id, now, chance.secret)
            tried = await queries.try_at(run, deal.id, person.id)
            if tried is None:
                if await queries.has_mark(run, deal.id, _mark(deal, person.id)):
                    raise Refusal(_ERASED)
                tried = await queries.add_try(run, deal.id, person.id, person.name, chance.game_id())
                await places.note_game(run, place.guild_id, place.venue, now)
        self._have_expert_play(deal)
        async with self._tables.seating:
            # In this order: a try that is unfinished after its table was found missing has never had one.
            table = await self._tables.get(tried.game_id)
            tried = await queries.try_of_game(self._database.read, tried.game_id)
            if tried is None:
                raise Refusal(_ERASED)
            if tried.ended_at is None:
                return table or await self._deal(place, language, person, deal, tried.game_id)
        return await self._result(tried)

    async def _deal(self, place: Place, language: str, person: Person, deal: DealRow, game_id: str) -> Table:
        return await self._tables.open_seated(
            place._replace(venue=Venue.OWN),
            language,
            SETUP,
            [person if seat == SEAT else None for seat in range(SETUP.seats)],
            occasion=Occasion(Kind.DAILY, days.key_of(deal.id), sealed=True, sealed_until=deal.ends_at),
            shuffle=Shuffle(deal.secret),
            dealer=DEALER,
            table_id=game_id,
        )

    async def result(self, game_id: str, user_id: int) -> DailyResult | None:
        """None unless it is this person's try, and over."""
        tried = await queries.try_of_game(self._database.read, game_id)
        return await self._result(tried) if tried and tried.user_id == user_id and tried.ended_at else None

    async def podium(self, guild_id: int, day: date) -> tuple[Standing, ...]:
        """The best of one day's board. Of those level for the last step, the first to finish are on it."""
        deal = await queries.deal_of_day(self._database.read, guild_id, day.isoformat())
        return await self._best(deal, ON_THE_PODIUM) if deal else ()

    async def set_shared(self, game_id: str, *, is_shared: bool) -> bool:
        """False if that is how it was already."""
        async with self._database.writing() as run:
            return await queries.set_shared(run, game_id, is_shared)

    async def follow_time_zone(self, guild_id: int) -> None:
        """Move the end of today's deal, and so the opening of its records, to the place's midnight."""
        async with self._database.writing() as run:
            await days.open_deal(run, guild_id, self._now())

    async def about_person(self, user_id: int) -> Sheets:
        return {"your-dailies": await queries.results(self._database.read, "user_id", user_id)}

    async def about_server(self, guild_id: int) -> Sheets:
        return {"dailies": await queries.results(self._database.read, "guild_id", guild_id)}

    async def erase(self, user_id: int) -> None:
        async with self._database.writing() as run:
            for deal in await queries.open_deals_tried_by(run, user_id, self._now()):
                await queries.add_mark(run, deal.id, _mark(deal, user_id))
            await queries.delete_tries_of(run, user_id)

    async def delete_server(self, guild_id: int) -> None:
        is_left = True
        while is_left:
            async with self._database.writing() as run:
                is_left = await queries.delete_some_of_place(run, guild_id)

    async def _settle(self, run: Run, outcome: Outcome) -> None:
        game = outcome.record.game
        tried = await queries.try_of_game(run, outcome.game_id) if outcome.occasion.kind is Kind.DAILY else None
        if tried is None or (deal := await queries.deal(run, tried.deal)) is None:
            return
        await games.seal_until(run, outcome.occasion.key, deal.ends_at)  # which may have moved since the table opened
        downtime = self._services.on_calendar(0)
        # Once the day is over its records are open, so a later finish proves nothing.
        is_in_time = game.result is not None and self._now() < deal.ends_at
        streak = 1 + await days.streak_before(run, deal, tried.user_id, downtime) if is_in_time else 0
        points = _points(game) if game.result else None
        await queries.finish_try(run, tried.game_id, self._now(), points, streak, downtime)

    async def _result(self, tried: TryRow) -> DailyResult:
        read = self._database.read
        deal = await queries.deal(read, tried.deal)
        if deal and (expert := self._have_expert_play(deal)):
            await asyncio.wait([expert], timeout=EXPERT_WAIT)
            deal = await queries.deal(read, tried.deal)
        if deal is None:
            raise Refusal(N_("That daily deal is no longer stored, so play today's with `/tressette daily`."))
        own = tried.streak and _standing(await queries.count_above(read, deal.id, tried.points or 0), tried)
        return DailyResult(
            game_id=tried.game_id,
            day=date.fromisoformat(deal.day),
            ends_at=deal.ends_at,
            is_over=deal.ends_at <= self._now(),
            points=tried.points,
            expert_points=deal.expert_points,
            streak=tried.streak,
            own=own or None,
            best=await self._best(deal, ON_THE_BOARD),
            players=await queries.count_above(read, deal.id, -1),
            is_shared=bool(tried.is_shared),
        )

    async def _best(self, deal: DealRow, limit: int) -> tuple[Standing, ...]:
        rows = await queries.best(self._database.read, deal.id, limit)
        scores = [row.points for row in rows]
        return tuple(_standing(scores.index(row.points), row) for row in rows)

    def _have_expert_play(self, deal: DealRow) -> asyncio.Task[None] | None:
        if deal.expert_points is None and deal.id not in self._experts:
            self._experts[deal.id] = self._services.tasks.start(self._play_as_expert(deal))
            self._experts[deal.id].add_done_callback(lambda _: self._experts.pop(deal.id))
        return self._experts.get(deal.id)

    async def _play_as_expert(self, deal: DealRow) -> None:
        game = await played_by_computers(self._services, SETUP, Shuffle(deal.secret), DEALER, deal.guild_id)
        with suppress(StorageError):  # it plays again for the next person who asks
            async with self._database.writing() as run:
                await queries.set_expert_points(run, deal.id, _points(game))


def _mark(deal: DealRow, user_id: int) -> bytes:
    return Shuffle(deal.secret).digest("tried", str(user_id))


def _points(game: Game) -> int:
    return game.score[game.view(SEAT).side_of(SEAT)]


def _standing(above: int, tried: TryRow) -> Standing:
    return Standing(above + 1, Person(tried.user_id, tried.name), tried.points or 0)
