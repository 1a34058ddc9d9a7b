"""The DM that tells a player of their turn in a slow game."""

from __future__ import annotations

import logging
from functools import partial

import discord

from bot.core.retry import retrying
from bot.table import Table
from bot.text.translations import language
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import NETWORK_ERRORS, is_passing
from cogs.delivery.render import Payload
from cogs.table.screens.notices import turn_message_screen

log = logging.getLogger(__name__)

ATTEMPTS = 3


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
            await retrying(partial(self._post, user_id, move), is_passing, attempts=ATTEMPTS)
            has_arrived = True
        except NETWORK_ERRORS as error:
            log.warning("A DM could not be sent: %s: %r", self._table, error)
            has_arrived = False
        await retrying(partial(self._table.report_turn_message, move, has_arrived=has_arrived))

    async def _post(self, user_id: int, move: int) -> None:
        table = self._table
        channel = await self._outbox.request(partial(self._bot.create_dm, discord.Object(user_id)))
        if table.progress.on_turn and table.progress.moves == move:
            payload = Payload(turn_message_screen(language(table.language), table.scene()))
            # Discord answers a repeated nonce with the first message.
            await self._outbox.request(partial(channel.send, **payload.for_send(), nonce=f"{table.id} {move}"[-25:]))
