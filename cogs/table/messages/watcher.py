"""Gives each table its messages."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.client import TressetteBot
from bot.core.retry import retrying
from bot.table import Table
from bot.table.place import Venue
from cogs.delivery.message import Priority
from cogs.interactions.feature import Feature
from cogs.table.messages.table import TableMessages
from data.database import StorageError

RESTORED_AT_ONCE = 16  # tables, for each turn that they get among the live ones
LONGEST_TURN = 1  # seconds; busy tables could otherwise keep the stored ones asleep for ever


class Watcher(Feature):
    """Listens to the tables, and wakes the stored ones."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._messages: dict[str, TableMessages] = {}
        self._has_started = False
        self.app.tables.subscribe(self._changed)

    def messages_of(self, table: Table) -> TableMessages:
        messages = self._messages.get(table.id) or TableMessages(self.delivery, table)
        if table.is_gone:
            self._messages.pop(table.id, None)
            if messages.public:
                messages.public.release()
        elif table.id not in self._messages:
            self._messages[table.id] = messages
            if table.is_restored and messages.public:
                messages.public.restore()
        return messages

    def _changed(self, table: Table) -> None:
        messages = self.messages_of(table)
        if not table.is_gone:
            messages.refresh()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_started:
            self._has_started = True
            self.outbox.tasks.start(self._restore_all())

    @commands.Cog.listener()
    async def on_preferences_changed(self, user_id: int) -> None:
        for messages in list(self._messages.values()):
            if messages.table.is_seated(user_id):
                messages.refresh()

    async def _restore_all(self) -> None:
        """Wake the stored tables a few at a time, among the live ones. A click wakes its own table at once."""
        tables = self.app.tables
        with suppress(StorageError):  # then each finds out by its next request
            await tables.close_where(lambda row: row.venue == Venue.CHANNEL and not self.bot.get_guild(row.guild_id))
        for count, row in enumerate(reversed(tables.rows), 1):
            await retrying(partial(tables.get, row.id))
            if count % RESTORED_AT_ONCE == 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(LONGEST_TURN):
                        await self.outbox.limited.turn(Priority.TABLE)
