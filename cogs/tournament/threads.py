"""The threads that a tournament's tables stand in."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import discord

from bot.text.refusal import Refusal
from bot.text.translations import N_, language
from bot.tournament.director import NoRoom
from bot.tournament.state import Match, Stage, Tournament
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import NETWORK_ERRORS, Fault, fault_of
from cogs.delivery.message import Priority
from cogs.interactions.threads import THREAD_MUST_WAIT, create_thread, require_threads
from cogs.tournament.messages import TournamentMessages
from cogs.tournament.screens.parts import thread_name
from cogs.ui.text import timestamp

log = logging.getLogger(__name__)


class Threads:
    """The director's `Rooms`. A duplicate evening's threads are private."""

    def __init__(self, delivery: Delivery, messages_of: Callable[[Tournament], TournamentMessages]) -> None:
        self._bot, self._outbox, self._messages_of = delivery.bot, delivery.outbox, messages_of

    async def open(self, tournament: Tournament, match: Match) -> int:
        messages = self._messages_of(tournament)
        try:
            thread = await self._thread_for(tournament, match)
            if tournament.terms.duplicate:
                await self._let_in(thread, (person.id for person in tournament.seated(match) if person))
        except (Refusal, *NETWORK_ERRORS) as error:
            if await self._has_lost_its_place(tournament, fault_of(error)):
                await self._bot.app.tournaments.change(tournament.id, Tournament.closed, Stage.LOST_CHANNEL)
            messages.thread_trouble = self._in_words(error)
            messages.refresh()
            raise NoRoom(repr(error), getattr(error, "retry_after", None)) from error
        messages.thread_trouble = None
        return thread.id

    async def admit(self, tournament: Tournament, match: Match, user_id: int) -> None:
        if tournament.terms.duplicate and match.thread_id:
            try:
                await self._let_in(await self._fetch(match.thread_id), [user_id])
            except NETWORK_ERRORS as error:
                raise NoRoom(repr(error)) from error

    async def archive(self, tournament: Tournament, match: Match) -> bool:
        if not match.thread_id or not self._messages_of(tournament).is_quiet(match.thread_id):
            return False
        try:
            thread = await self._fetch(match.thread_id)
            if not thread.archived:
                await self._outbox.request(partial(thread.edit, archived=True), Priority.WAITING)
        except NETWORK_ERRORS as error:
            if fault_of(error) is Fault.PASSING:
                raise NoRoom(repr(error)) from error
            log.info("A thread is left for Discord to archive: channel=%s: %s", match.thread_id, error)
        return True

    async def _has_lost_its_place(self, tournament: Tournament, fault: Fault) -> bool:
        """A bot that was removed while it was offline is only told that it has no access."""
        try:
            if fault is Fault.FORBIDDEN:
                await self._outbox.request(partial(self._bot.fetch_guild, tournament.guild_id))
        except NETWORK_ERRORS as error:
            return fault_of(error) is not Fault.PASSING
        return fault is Fault.CHANNEL_GONE

    async def _thread_for(self, tournament: Tournament, match: Match) -> discord.Thread:
        bot, private = self._bot, tournament.terms.duplicate
        channel = bot.get_channel(tournament.channel_id)
        if not isinstance(channel, discord.TextChannel):
            # This raises if the channel has gone for good.
            await self._outbox.request(partial(bot.fetch_channel, tournament.channel_id))
            raise NoRoom("its server is unavailable")
        require_threads(channel.permissions_for(channel.guild.me), private=private)
        name = thread_name(language(tournament.language), tournament, match)
        for thread in channel.threads:
            is_free = not (thread.locked or thread.archived or bot.app.tables.open_id(thread.id))
            if is_free and (thread.name, thread.owner_id) == (name, channel.guild.me.id):
                return thread  # made just before a kill, or by a request whose answer was lost
        return await create_thread(self._outbox, channel, name, private=private)

    async def _let_in(self, thread: discord.Thread, user_ids: Iterable[int]) -> None:
        """Add people, and then stop them from bringing in anybody else, as a stray mention would."""
        if not thread.invitable:
            await self._allow_invitations(thread, allowed=True)
        for user_id in user_ids:
            # Somebody who has left the server, or cannot see the channel, must not hold up their table.
            with suppress(discord.NotFound, discord.Forbidden):
                await self._outbox.request(partial(thread.add_user, discord.Object(user_id)))
        await self._allow_invitations(thread, allowed=False)

    async def _allow_invitations(self, thread: discord.Thread, *, allowed: bool) -> None:
        with suppress(discord.Forbidden):  # Discord's docs keep this for those with Manage Threads
            await self._outbox.request(partial(thread.edit, invitable=allowed))

    async def _fetch(self, thread_id: int) -> discord.Thread:
        thread = self._bot.get_channel(thread_id) or await self._outbox.request(
            partial(self._bot.fetch_channel, thread_id)
        )
        assert isinstance(thread, discord.Thread)
        return thread

    def _in_words(self, error: Exception) -> Refusal:
        if isinstance(error, discord.RateLimited):
            return Refusal(THREAD_MUST_WAIT, time=timestamp(self._bot.app.now() + error.retry_after))
        if isinstance(error, Refusal):
            return error
        return Refusal(N_("Discord has not let me open a thread, and I will keep trying."))
