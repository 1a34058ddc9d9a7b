"""Every tournament that the bot has. The database is the truth: a change reads and writes it in one transaction."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from typing import Concatenate, ParamSpec
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from bot.cellar import Cellar, honours
from bot.core.announcer import Announcer
from bot.core.personal import PersonalData, Sheets
from bot.core.schedule import Schedule
from bot.notices.service import Notice, Notices
from bot.servers.service import settings_of
from bot.table import Outcome, Person, TableServices
from bot.table.place import Place
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import appointments, entry, news, reports, rounds, standings
from bot.tournament.state import Stage, Tournament, Weekly
from bot.tournament.terms import Terms
from data.database import Database, Run
from data.tournament import queries as store
from data.tournament.queries import TournamentRow

log = logging.getLogger(__name__)

P = ParamSpec("P")
MAX_IN_A_SERVER = 3  # and as many series
STEP, APPOINTMENT, SIGN_UP = "tournament step", "tournament appointment", "tournament sign-up"  # kinds of job
BREAK = 20  # times the pace, between rounds and between the games of a match

_STATE = TypeAdapter(Tournament)


class AlreadyOrganising(Refusal):
    """A member organises one tournament at a time in a server, and one series. `id` is the one that they have."""

    def __init__(self, own: Tournament) -> None:
        super().__init__(
            N_("You are organising a weekly evening already, so change or stop that one.")
            if own.weekly
            else N_("You are organising a tournament already, so finish or cancel it first.")
        )
        self.id = own.id


class Clash(Refusal):
    """Somebody would have two hands at once. `other` is the tournament that they are in."""

    def __init__(self, other: Tournament) -> None:
        super().__init__(N_("That would mean playing in two tournaments at once."))
        self.other = other


class Tournaments(PersonalData, Announcer[[Tournament]]):
    """Opens tournaments, changes them by their pure rules, and enters the results of their tables.

    It announces a tournament whenever that may look different. `clock` is Unix time.
    """

    def __init__(
        self,
        database: Database,
        cellar: Cellar,
        services: TableServices,
        schedule: Schedule,
        notices: Notices,
        clock: Callable[[], float],
    ) -> None:
        super().__init__()
        self.pause = BREAK * services.pace
        self._database, self._cellar, self._services = database, cellar, services
        self._schedule, self._notices, self._clock = schedule, notices, clock
        services.storage.subscribe(self._settle)

    async def start(self) -> None:
        """Enter in the season's table any of its evenings that ended before there was one."""

        async def finishers_of(tournament_id: str) -> tuple[honours.Finisher, ...]:
            evening = await self.find(tournament_id)
            return standings.finishers(evening) if evening else ()

        await self._cellar.evenings.count_earlier(finishers_of)

    async def find(self, tournament_id: str) -> Tournament | None:
        return await _load(self._database.read, tournament_id)

    async def get(self, tournament_id: str) -> Tournament:
        return _required(await self.find(tournament_id))

    async def in_hand(self) -> list[str]:
        """The ids of those that have yet to be put away."""
        return await store.in_hand(self._database.read)

    async def open_in(self, guild_id: int) -> list[Tournament]:
        return list(map(_parsed, await store.open_in(self._database.read, guild_id)))

    async def next_evening(self, guild_id: int) -> Tournament | None:
        """The soonest that has a time and has yet to begin."""
        coming = [each for each in await self.open_in(guild_id) if each.terms.is_evening and not each.rounds]
        return min((each for each in coming if each.starts_at), key=lambda each: each.starts_at or 0, default=None)

    async def field(self, tournament: Tournament) -> entry.Field:
        people = [each.person.id for each in tournament.entrants]
        ratings = await self._cellar.ratings(tournament.guild_id, tournament.terms.setup.game, people)
        clashes = await self._clashes(self._database.read, tournament, people, None)
        return entry.Field(ratings, {user_id for user_id, other in clashes if other.stage is Stage.PLAYING})

    async def open(
        self,
        place: Place,
        language: str,
        terms: Terms,
        organiser: Person,
        starts_at: float | None = None,
        *,
        repeat: bool = False,
    ) -> Tournament:
        """Store a sign-up, unless the server or the organiser has reached their limit."""
        if repeat and not (terms.is_evening and starts_at):
            raise Refusal(N_("`repeat` is for an evening with a time, such as `starts_in: Thursday 21:00`."))
        chance = self._services.chance
        where = (chance.game_id(), place.guild_id, place.channel_id, language)
        tournament = Tournament(*where, terms, organiser, chance.secret(), self._services.now(), starts_at)
        async with self._database.writing() as run:
            alike = [
                each for each in map(_parsed, await store.open_in(run, place.guild_id)) if bool(each.weekly) == repeat
            ]
            if own := next((each for each in alike if each.organiser.id == organiser.id), None):
                raise AlreadyOrganising(own)
            if len(alike) >= MAX_IN_A_SERVER:
                raise Refusal(
                    N_("This server has {limit} weekly evenings, which is the limit, so stop one first.")
                    if repeat
                    else N_("This server has {limit} tournaments on, which is the limit, so wait for one to end."),
                    limit=MAX_IN_A_SERVER,
                )
            if repeat and starts_at:
                wall = (await settings_of(run, place.guild_id)).local_time(starts_at).replace(tzinfo=None)
                tournament = replace(tournament, weekly=Weekly(wall))
            return await self._add(run, tournament)

    async def change(
        self,
        tournament_id: str,
        rule: Callable[Concatenate[Tournament, P], Tournament],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Tournament:
        """Apply a rule. If it raises, nothing has changed."""
        async with self._database.writing() as run:
            before = _required(await _load(run, tournament_id))
            after = await self._save(run, before, rule(before, *args, **kwargs))
        if after != before:
            self.announce(after)
        return after

    async def put_away(self, tournament_id: str) -> None:
        await self.change(tournament_id, lambda tournament: replace(tournament, is_put_away=True))

    async def wearers(self, guild_id: int) -> set[tuple[int, int]]:
        """Who has been given a champions' role: each user's id, with the role's."""
        return await store.wearers(self._database.read, guild_id)

    async def note_wearer(self, guild_id: int, user_id: int, role_id: int, *, wears: bool) -> None:
        await (store.add_wearer if wears else store.remove_wearer)(self._database.write, guild_id, user_id, role_id)

    async def about_person(self, user_id: int) -> Sheets:
        found = [await self.find(each) for each in await store.mentioning(self._database.read, user_id)]
        roles = await store.roles_of(self._database.read, user_id)
        sheets: Sheets = {
            "your-tournaments": [reports.of_person(each, user_id) for each in found if each],
            "your-roles": [{"server_id": str(guild_id), "role_id": str(role_id)} for guild_id, role_id in roles],
        }
        return {name: rows for name, rows in sheets.items() if rows}

    async def about_server(self, guild_id: int) -> Sheets:
        sheets: dict[str, list[dict[str, object]]] = {}
        for tournament_id in await store.of_server(self._database.read, guild_id):
            for name, found in reports.of_server(await self.get(tournament_id)).items():
                sheets.setdefault(name, []).extend(found)
        return sheets

    async def erase(self, user_id: int) -> None:
        for tournament_id in await store.mentioning(self._database.read, user_id):
            await self.change(tournament_id, entry.forget, user_id)
        await store.forget_wearer(self._database.write, user_id)
        _parsed.cache_clear()

    async def delete_server(self, guild_id: int) -> None:
        await store.delete_server(self._database.write, guild_id)

    async def _settle(self, run: Run, outcome: Outcome) -> None:
        """Enter a game's result, in the transaction of its last move."""
        tournament_id = outcome.occasion.tournament_id
        if tournament_id and (before := await _load(run, tournament_id)):
            await self._save(run, before, rounds.record(before, outcome, self._services.now(), self.pause))

    async def _add(self, run: Run, tournament: Tournament) -> Tournament:
        tournament = replace(tournament, number=await store.next_number(run, tournament.guild_id))
        await self._store(run, None, tournament)
        log.info("Tournament opened: server=%s tournament=%s", tournament.guild_id, tournament.id)
        return tournament

    async def _save(self, run: Run, before: Tournament, after: Tournament) -> Tournament:
        """Store a change together with all that follows from it, which therefore happens exactly once."""
        if after == before:
            return before
        await self._refuse_clashes(run, before, after)
        cellar, guild_id = self._cellar, after.guild_id
        title = honours.Title(after.terms.format.value, after.number, after.terms.setup.game)
        for ruling in after.rulings[len(before.rulings) :]:
            deed = honours.Ruling(ruling.deed)
            await cellar.log_ruling(run, guild_id, title, deed, None if ruling.by_vote else ruling.by, ruling.person)
        for was, now in zip(before.rounds, after.rounds, strict=False):
            if now.is_revealed and not was.is_revealed:
                await cellar.unseal(run, after.occasion(now.number).key)
        if before.is_open and not after.is_open:
            after = replace(after, ended_at=self._clock(), next_start=await self._plan_next(run, after))
            log.info("Tournament closed (%s): server=%s tournament=%s", after.stage, guild_id, after.id)
            if after.stage is Stage.FINISHED:
                await cellar.award(
                    run, guild_id, after.id, title, standings.champions(after), standings.finishers(after)
                )
        for each in news.between(before, after):
            key, details = f"{each.topic.kind} {after.id} {each.details}", {"id": after.id, **each.details}
            where = (guild_id, each.thread_id or after.channel_id, after.language)
            notice = Notice(key, *where, each.topic.kind, details, tuple(each.people))
            await self._notices.tell(run, notice, good_for=each.topic.good_for)
        await self._store(run, before, after)
        return after

    async def _store(self, run: Run, before: Tournament | None, after: Tournament) -> None:
        await store.save(run, _row(after))
        put, which = self._schedule.put, after.id
        await put(run, STEP, which, self._services.now(), after.guild_id)
        if (due := appointments.next_due(after)) != (before and appointments.next_due(before)):
            await (
                put(run, APPOINTMENT, which, due, after.guild_id)
                if due
                else self._schedule.cancel(run, APPOINTMENT, which)
            )
        if after.stage is Stage.SIGN_UP and not (before and before.stage is Stage.SIGN_UP):
            await put(run, SIGN_UP, which, self._clock(), after.guild_id)

    async def _plan_next(self, run: Run, closed: Tournament) -> float | None:
        """Store the next evening of a series, and return its start."""
        zone = ZoneInfo((await settings_of(run, closed.guild_id)).time_zone)
        if (following := appointments.next_week(closed, zone, self._clock())) is None:
            return None
        (weekly, starts_at), chance = following, self._services.chance
        same = (closed.guild_id, closed.channel_id, closed.language, closed.terms, closed.organiser)
        planned = Tournament(chance.game_id(), *same, chance.secret(), self._services.now(), starts_at, weekly=weekly)
        await self._add(run, replace(planned, stage=Stage.PLANNED))
        return starts_at

    async def _refuse_clashes(self, run: Run, before: Tournament, after: Tournament) -> None:
        """Whoever comes in, by joining or as a substitute, must be free."""
        were_in = {before.entrants[each].person.id for each in before.active}
        newcomers = {after.entrants[each].person.id for each in after.active} - were_in
        moment = after.starts_at if after.stage is Stage.SIGN_UP else None
        for _, other in await self._clashes(run, after, newcomers, moment) if newcomers else ():
            raise Clash(other)

    async def _clashes(
        self, run: Run, tournament: Tournament, user_ids: Collection[int], moment: float | None
    ) -> list[tuple[int, Tournament]]:
        """Those of these people who are due at another tournament at a Unix time, or just now, and at which."""
        if not entry.keeps_people_at_the_table(tournament):
            return []
        others = [each for each in map(_parsed, await store.open_with(run, user_ids)) if each.id != tournament.id]
        clock = self._clock()
        return [(each, other) for each in user_ids for other in others if entry.is_due_at(other, each, moment, clock)]


def _row(tournament: Tournament) -> TournamentRow:
    heading = (tournament.id, tournament.guild_id, tournament.number, tournament.organiser.id)
    return TournamentRow(*heading, tournament.is_open, tournament.is_put_away, _STATE.dump_json(tournament).decode())


async def _load(run: Run, tournament_id: str) -> Tournament | None:
    state = await store.state_of(run, tournament_id)
    return None if state is None else _parsed(state)


@lru_cache(maxsize=16)
def _parsed(state: str) -> Tournament:
    return _STATE.validate_json(state)


def _required(tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise Refusal(N_("That tournament is over, so start another with `/tressette tournament`."))
    return tournament
