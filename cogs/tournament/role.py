"""The role that a server's latest champions wear."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.client import TressetteBot
from bot.core.retry import retrying
from bot.text.refusal import Refusal
from bot.tournament.standings import champions
from bot.tournament.state import Tournament
from cogs.delivery.faults import NETWORK_ERRORS, Fault, fault_of
from cogs.delivery.outbox import Outbox
from cogs.interactions.roles import require_harmless

log = logging.getLogger(__name__)

ATTEMPTS = 5


async def pass_on_role(bot: TressetteBot, outbox: Outbox, tournament: Tournament) -> None:
    """Give the role to a finished tournament's champions, and take it from those before. It can be repeated."""
    guild, won, tournaments = bot.get_guild(tournament.guild_id), champions(tournament), bot.app.tournaments
    if guild is None or not won:
        return
    role = guild.get_role((await bot.app.servers.of(guild.id)).champion_role or 0)
    try:
        if role:
            require_harmless(role)  # it may have been given powers since a manager named it
    except Refusal as refusal:
        log.warning("The champions' role is not given: server=%s: %s", guild.id, refusal)
        role = None
    wanted = {(person.id, role.id) for person in won} if role else set()
    for user_id, role_id in await tournaments.wearers(guild.id) - wanted:
        if await _request(outbox, partial(bot.http.remove_role, guild.id, user_id, role_id)):
            await tournaments.note_wearer(guild.id, user_id, role_id, wears=False)
    for user_id, role_id in wanted:
        await tournaments.note_wearer(guild.id, user_id, role_id, wears=True)  # first, in case of a kill
        await _request(outbox, partial(bot.http.add_role, guild.id, user_id, role_id))


async def _request(outbox: Outbox, request: Callable[[], Awaitable[None]]) -> bool:
    """Whether it is done, or has no need to be because the member or the role has gone."""
    try:
        await retrying(partial(outbox.request, request), _is_passing, attempts=ATTEMPTS)
    except discord.NotFound:
        return True
    except NETWORK_ERRORS as error:
        log.warning("The champions' role could not be changed: %r", error)
        return False
    return True


def _is_passing(error: BaseException) -> bool:
    return isinstance(error, NETWORK_ERRORS) and fault_of(error) is Fault.PASSING
