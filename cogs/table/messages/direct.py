"""The DM that tells a player of their turn in a slow game."""

from __future__ import annotations

import asyncio
import logging
from functools import partial

import discord

from bot.table import Table
from bot.text.translations import language
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import NETWORK_ERRORS, Fault, backoff
from cogs.delivery.message import LiveMessage, Priority
from cogs.delivery.writers import ChannelWriter
from cogs.table.screens.notices import turn_message_screen
from cogs.ui.blocks import Screen
from data.database import StorageError

log = logging.getLogger(__name__)


class TurnMessages:
    """Sends one a turn. The table stores what became of it, and has the player mentioned if it did not arrive."""

    def __init__(self, delivery: Delivery, table: Table) -> None:
        self._bot, self._outbox, self._table = delivery.bot, delivery.outbox, table
        self._tried_at: int | None = None  # the move

    def refresh(self) -> None:
        if self._table.turn_message_is_due:
            progress = self._table.progress
            if progress.on_turn and progress.moves != self._tried_at:
                self._tried_at = progress.moves
                self._outbox.tasks.start(self._send(progress.on_turn, progress.moves))

    async def _send(self, user_id: int, move: int) -> None:
        try:
            channel = await self._outbox.request(partial(self._bot.create_dm, discord.Object(user_id)))
        except NETWORK_ERRORS as error:
            log.warning("A DM could not be opened: %s: %r", self._table, error)
            await self._report(move, has_arrived=False)
            return
        writer, key = ChannelWriter(self._bot, channel.id), f"{self._table.id} turn {move}"
        message = LiveMessage(writer, key, on_news=partial(self._heard, move), is_once=True)
        self._outbox.show(message, partial(self._compose, move), Priority.NOTICE)

    async def _compose(self, move: int) -> Screen | None:
        table, progress = self._table, self._table.progress
        is_still_on = progress.on_turn and progress.moves == move
        return turn_message_screen(language(table.language), table.scene()) if is_still_on else None

    def _heard(self, move: int, message: LiveMessage) -> None:
        if message.message_id or message.fault not in (None, Fault.PASSING):
            self._outbox.tasks.start(self._report(move, has_arrived=message.message_id is not None))

    async def _report(self, move: int, *, has_arrived: bool) -> None:
        while True:
            try:
                return await self._table.report_turn_message(move, has_arrived=has_arrived)
            except StorageError:
                await asyncio.sleep(backoff(2))
