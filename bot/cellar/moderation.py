"""What a manager can do. Each deed is asked for, then confirmed, and stays in the log."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict

from bot.cellar import archive, log, recount, seasons
from bot.cellar.log import Deed, Log, can_undo
from bot.cellar.seasons import Audience
from bot.servers.service import ServerSettings, settings_of, store_settings
from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from data.cellar import actions, careers, evenings, form, games, members, totals
from data.cellar.actions import Action, Request
from data.cellar.evenings import Evening
from data.cellar.games import Played
from data.cellar.members import CellarRow
from data.database import Database, Run

MAX_BOTTLES = 1000
MAX_REASON_LENGTH = 200
CONFIRM_SECONDS = 15 * 60
ACTIONS_A_PAGE = 5


class Moderation:
    """The managers' side of the cellar."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._recounting = asyncio.Lock()  # keeps a void out of the middle of a recount's step

    async def ask_to_void(self, guild_id: int, manager: Person, game_id: str, reason: str) -> tuple[Action, Played]:
        async with self._writing(guild_id) as (run, _):
            played = await _voidable(run, guild_id, game_id, self._now())
            return await self._ask(run, guild_id, manager, Request(Deed.VOID, _tidy(reason), played.number)), played

    async def ask_to_void_evening(self, guild_id: int, manager: Person, number: int, reason: str) -> Action:
        async with self._writing(guild_id) as (run, cellar):
            details = (await _voidable_evening(run, cellar, number)).title._asdict()
            return await self._ask(run, guild_id, manager, Request(Deed.VOID_EVENING, _tidy(reason), details=details))

    async def ask_to_adjust(
        self, guild_id: int, manager: Person, person: Person, bottles: int, kind: str, reason: str
    ) -> Action:
        """Add ranked bottles to this season, or remove them."""
        if not 0 < abs(bottles) <= MAX_BOTTLES:
            message = N_("Give from 1 to {limit} bottles to add, or from -1 to -{limit} to remove.")
            raise Refusal(message, limit=MAX_BOTTLES)
        if not (reason := _tidy(reason)):
            raise Refusal(N_("Give a reason, so that the log says why."))
        async with self._writing(guild_id) as (run, cellar):
            member = await log.member_of(run, cellar.id, person)
            request = Request(Deed.ADJUST, reason, member=member, kind=kind, bottles=bottles)
            await _require_enough(run, cellar, request)
            return await self._ask(run, guild_id, manager, request)

    async def ask_to_close_season(self, guild_id: int, manager: Person) -> Action:
        async with self._writing(guild_id) as (run, _):
            return await self._ask(run, guild_id, manager, Request(Deed.SEASON))

    async def change_settings(
        self, guild_id: int, manager: Person, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        """Store the changed settings, and log those that differ."""
        async with self._database.writing() as run:
            old = await settings_of(run, guild_id)
            new = change(old)
            differing = {key: value for key, value in asdict(new).items() if value != getattr(old, key)}
            if differing:
                details = {key: str(value) if type(value) is int else value for key, value in differing.items()}
                await store_settings(run, guild_id, new)
                await log.write(run, guild_id, manager, Request(Deed.SETTINGS, details=details), self._now())
            return new

    async def confirm(self, guild_id: int, manager_id: int, action_id: int, audience: Audience | None = None) -> Action:
        """Do what was asked for, once. After a void, call `recount`. A season's end is kept for its `audience`."""
        async with self._recounting, self._writing(guild_id) as (run, cellar):
            action = await _waiting(run, cellar, manager_id, action_id)
            if action.season != cellar.season or self._now() > action.asked_at + CONFIRM_SECONDS:
                raise _lapsed()
            if action.game_id:
                await _voidable(run, guild_id, action.game_id, self._now())
            await _require_enough(run, cellar, action.request)
            await log.mark_done(run, guild_id, action.id, self._now())
            if action.request.deed == Deed.SEASON:
                await seasons.close(run, cellar, self._now(), audience)
            elif action.request.deed == Deed.VOID_EVENING:
                await _void_evening(run, cellar, action, self._now())
            else:
                await _apply(run, cellar, action, +1)
            return await _find(run, cellar, action.id)

    async def cancel(self, guild_id: int, manager_id: int, action_id: int) -> None:
        async with self._writing(guild_id) as (run, cellar):
            await actions.drop(run, (await _waiting(run, cellar, manager_id, action_id)).id)

    async def logged(self, guild_id: int, action_id: int) -> Action:
        read = self._database.read
        return await _find(read, await members.find_cellar(read, guild_id), action_id)

    async def undoable(self, guild_id: int, action_id: int) -> Action:
        read = self._database.read
        return await _undoable(read, await members.find_cellar(read, guild_id), action_id)

    async def undo(self, guild_id: int, manager: Person, action_id: int) -> Action:
        """Reverse a void, an adjustment or a prize, in the season and month that it counted for. Then `recount`."""
        async with self._recounting, self._writing(guild_id) as (run, cellar):
            action = await _undoable(run, cellar, action_id)
            member = await log.member_of(run, cellar.id, manager)
            await actions.mark_undone(run, action.id, self._now(), member)
            if action.request.deed == Deed.VOID_EVENING:
                await _restore_evening(run, action)
            else:
                await _apply(run, cellar, action, -1)
            return await _find(run, cellar, action.id)

    async def log(self, guild_id: int, page: int = 0) -> Log:
        read = self._database.read
        cellar = await members.find_cellar(read, guild_id)
        page, pages = archive.page_within(page, await actions.count(read, cellar.id), ACTIONS_A_PAGE)
        return Log(tuple(await actions.newest(read, cellar.id, page * ACTIONS_A_PAGE, ACTIONS_A_PAGE)), page, pages)

    async def recount(self) -> None:
        """Bring ratings and streaks up to date, taking the servers in turn. It is safe to stop at any point."""
        while waiting := await form.stale(self._database.read):
            for guild_id in waiting:
                async with self._recounting:
                    await recount.step(self._database, guild_id)

    @asynccontextmanager
    async def _writing(self, guild_id: int) -> AsyncIterator[tuple[Run, CellarRow]]:
        async with self._database.writing() as run:
            yield run, await seasons.open_at(run, guild_id, self._now())

    async def _ask(self, run: Run, guild_id: int, manager: Person, request: Request) -> Action:
        await actions.drop_unconfirmed(run, self._now() - CONFIRM_SECONDS)
        action_id = await log.ask(run, guild_id, manager, request, self._now())
        return await _find(run, await members.find_cellar(run, guild_id), action_id)


async def _apply(run: Run, cellar: CellarRow, action: Action, sign: int) -> None:
    number = action.request.game
    if number is None:
        await totals.count_adjustment(run, action.id, sign)
        return
    await games.set_voided(run, number, sign > 0)
    await totals.count_game(run, number, -sign)
    await form.mark_stale(run, cellar.id, number)


async def _void_evening(run: Run, cellar: CellarRow, action: Action, now: float) -> None:
    """Its prizes are undone with it, and noted, so that restoring it brings back those and no others."""
    assert action.request.details is not None
    assert action.actor is not None
    evening = await _voidable_evening(run, cellar, action.request.details["number"])
    prizes = await actions.standing_prizes(run, cellar.id, evening.title.number)
    await actions.set_details(run, action.id, {**action.request.details, "title": evening.id, "prizes": prizes})
    await evenings.set_voided(run, evening.id, True)
    for prize in prizes:
        await actions.mark_undone(run, prize, now, action.actor.id)
        await totals.count_adjustment(run, prize, -1)


async def _restore_evening(run: Run, action: Action) -> None:
    assert action.request.details is not None
    await evenings.set_voided(run, action.request.details["title"], False)
    for prize in action.request.details["prizes"]:
        await actions.mark_redone(run, prize)
        await totals.count_adjustment(run, prize, +1)


async def _voidable_evening(run: Run, cellar: CellarRow, number: int) -> Evening:
    evening = await evenings.numbered(run, cellar.id, number)
    if evening is None:
        raise Refusal(N_("No finished evening here has that number, so choose one from the list."))
    if evening.is_void:
        raise Refusal(N_("That evening is void already, and `/tressette-admin log` can restore it."))
    return evening


async def _find(run: Run, cellar: CellarRow, action_id: int) -> Action:
    action = await actions.with_id(run, cellar.id, action_id)
    if action is None:
        raise _lapsed()
    return action


async def _waiting(run: Run, cellar: CellarRow, manager_id: int, action_id: int) -> Action:
    action = await _find(run, cellar, action_id)
    if action.done_at is not None:
        raise Refusal(N_("That has been done already, as `/tressette-admin log` shows."))
    if action.actor is None or action.actor.user_id != manager_id:
        raise _lapsed()
    return action


async def _undoable(run: Run, cellar: CellarRow, action_id: int) -> Action:
    action = await _find(run, cellar, action_id)
    if not can_undo(action):
        raise Refusal(N_("That cannot be undone now, so look at `/tressette-admin log` again."))
    return action


async def _voidable(run: Run, guild_id: int, game_id: str, now: float) -> Played:
    played = await archive.find(run, guild_id, game_id, now)
    if played is None:
        raise Refusal(N_("No finished game here has that id, so copy one from `/tressette history`."))
    if played.game.voided:
        raise Refusal(N_("That game is void already, and `/tressette-admin log` can restore it."))
    return played


async def _require_enough(run: Run, cellar: CellarRow, request: Request) -> None:
    if request.member and request.kind and request.bottles and request.bottles < 0:
        held, _ = await careers.bottles(run, cellar.id, request.member, str(cellar.season), request.kind)
        if held + request.bottles < 0:
            message = N_("Their ranked bottles at that game this season come to {held}, so remove no more than that.")
            raise Refusal(message, held=max(held, 0))


def _tidy(reason: str) -> str:
    if len(reason) > MAX_REASON_LENGTH:
        raise Refusal(N_("A reason has at most {limit} characters, so shorten it."), limit=MAX_REASON_LENGTH)
    return " ".join(reason.split())


def _lapsed() -> Refusal:
    return Refusal(N_("That request has lapsed, so use the command again."))
