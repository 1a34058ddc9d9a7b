"""Every tournament that the bot has. The database is the truth: a change reads and writes it in one transaction."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Concatenate, ParamSpec

from pydantic import TypeAdapter

from bot.cellar import Cellar, honours
from bot.core.personal import PersonalData, Sheets
from bot.table import Outcome, Person, TableServices
from bot.table.place import Place
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import entry, reports, rounds, standings
from bot.tournament.state import Stage, Tournament
from bot.tournament.terms import Terms
from data.database import Database, Run
from data.tournament import queries as store
from data.tournament.queries import TournamentRow

log = logging.getLogger(__name__)

P = ParamSpec("P")
MAX_IN_A_SERVER = 3
BREAK = 20  # times the pace, between rounds and between the games of a match

_STATE = TypeAdapter(Tournament)


class AlreadyOrganising(Refusal):
    """A member organises one tournament at a time in a server. `id` is the one that they have."""

    def __init__(self, tournament_id: str) -> None:
        super().__init__(N_("You are organising a tournament already, so finish or cancel it first."))
        self.id = tournament_id


class Tournaments(PersonalData):
    """Opens tournaments, changes them by their pure rules, and enters the results of their tables."""

    def __init__(self, database: Database, cellar: Cellar, services: TableServices) -> None:
        self.pause = BREAK * services.pace
        self.on_change: Callable[[str], None] = lambda tournament_id: None
        self._database, self._cellar, self._services = database, cellar, services
        self._listeners: list[Callable[[Tournament], None]] = []
        services.storage.subscribe(self._settle)

    def subscribe(self, listener: Callable[[Tournament], None]) -> None:
        """Hear of a tournament whenever it may look different."""
        self._listeners.append(listener)

    def announce(self, tournament: Tournament) -> None:
        for listener in self._listeners:
            listener(tournament)

    async def find(self, tournament_id: str) -> Tournament | None:
        return await _load(self._database.read, tournament_id)

    async def get(self, tournament_id: str) -> Tournament:
        return _required(await self.find(tournament_id))

    async def in_hand(self) -> list[str]:
        """The ids of those that have yet to be put away."""
        return await store.in_hand(self._database.read)

    async def ratings(self, tournament: Tournament) -> dict[int, int]:
        people = [each.person.id for each in tournament.entrants]
        return await self._cellar.ratings(tournament.guild_id, tournament.terms.setup.game, people)

    async def open(
        self, place: Place, language: str, terms: Terms, organiser: Person, starts_at: float | None = None
    ) -> Tournament:
        """Store a sign-up, unless the server or the organiser has reached their limit."""
        chance = self._services.chance
        where = (chance.game_id(), place.guild_id, place.channel_id, language)
        tournament = Tournament(*where, terms, organiser, chance.secret(), self._services.now(), starts_at)
        async with self._database.writing() as run:
            organisers = await store.organisers(run, place.guild_id)
            if own := next((each for each, user_id in organisers.items() if user_id == organiser.id), None):
                raise AlreadyOrganising(own)
            if len(organisers) >= MAX_IN_A_SERVER:
                message = N_("This server has {limit} tournaments on, which is the limit, so wait for one to end.")
                raise Refusal(message, limit=MAX_IN_A_SERVER)
            tournament = replace(tournament, number=await store.next_number(run, place.guild_id))
            await store.save(run, _row(tournament))
        log.info("Tournament opened: server=%s tournament=%s", place.guild_id, tournament.id)
        self.on_change(tournament.id)
        return tournament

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
            self.on_change(tournament_id)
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

    async def _save(self, run: Run, before: Tournament, after: Tournament) -> Tournament:
        """Store a change together with all that it means to the cellar, which therefore happens exactly once."""
        if after == before:
            return before
        cellar, guild_id = self._cellar, after.guild_id
        title = honours.Title(after.terms.format.value, after.number, after.terms.setup.game)
        for ruling in after.rulings[len(before.rulings) :]:
            await cellar.log_ruling(
                run, guild_id, title, honours.Ruling(ruling.deed), by=ruling.by, about=ruling.person
            )
        for was, now in zip(before.rounds, after.rounds, strict=False):
            if now.is_revealed and not was.is_revealed:
                await cellar.unseal(run, after.occasion(now.number).key)
        if before.is_open and not after.is_open:
            after = replace(after, ended_at=self._services.on_calendar(self._services.now()))
            log.info("Tournament closed (%s): server=%s tournament=%s", after.stage, guild_id, after.id)
            if after.stage is Stage.FINISHED:
                won, paid = standings.champions(after), standings.prizes(after)
                await cellar.award(run, guild_id, after.id, title, champions=won, prizes=paid)
        await store.save(run, _row(after))
        return after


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
