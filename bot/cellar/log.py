"""The log of what was done to a server's cellar, by its managers and by the bot."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bot.servers.service import settings_of
from bot.table import Person
from data.cellar import actions, members
from data.cellar.actions import Action, Request
from data.database import Run


class Deed(StrEnum):
    """The kinds of line in the log."""

    VOID = "void"
    VOID_EVENING = "void_evening"
    ADJUST = "adjust"
    SEASON = "season"
    SEASON_END = "season_end"  # its date is set or cleared
    SETTINGS = "settings"
    PRIZE = "prize"
    RULING = "ruling"  # by a tournament's organiser


@dataclass(frozen=True, slots=True)
class Log:
    """One page of the log."""

    actions: tuple[Action, ...]  # newest first
    page: int
    pages: int


def can_undo(action: Action) -> bool:
    is_standing = action.done_at is not None and action.undone_at is None
    return is_standing and action.request.deed in (Deed.VOID, Deed.VOID_EVENING, Deed.ADJUST, Deed.PRIZE)


async def ask(run: Run, guild_id: int, by: Person | None, request: Request, now: float) -> int:
    """Store a request, which is not in the log until it is done, and return its number."""
    cellar = await members.open_cellar(run, guild_id)
    actor = await member_of(run, cellar.id, by) if by else None
    month = (await settings_of(run, guild_id)).month_of(now)
    return await actions.add(run, cellar.id, cellar.season, month, actor, now, request)


async def mark_done(run: Run, guild_id: int, action_id: int, now: float) -> None:
    await actions.mark_done(run, action_id, now, (await settings_of(run, guild_id)).month_of(now))


async def write(run: Run, guild_id: int, by: Person | None, request: Request, now: float) -> int:
    """Log what needs no confirmation."""
    action_id = await ask(run, guild_id, by, request, now)
    await mark_done(run, guild_id, action_id, now)
    return action_id


async def member_of(run: Run, cellar: int, person: Person) -> int:
    return (await members.enrol(run, cellar, {person.id: person.name}))[person.id]
