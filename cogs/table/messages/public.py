"""A table's public messages: its lobby, one for each deal, its questions, its mentions, and the closing message."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.table import Ending, Table
from bot.table.place import Venue
from cogs.delivery.answers import answer
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import Fault, backoff
from cogs.delivery.message import NOTHING, LiveMessage, Priority
from cogs.delivery.writers import ChannelWriter, Token, TokenWriter, Writer
from cogs.interactions.replies import is_forced_private
from cogs.table.messages import slots
from cogs.table.messages.slots import Slot
from cogs.ui.blocks import Screen
from data.database import StorageError
from data.table import queries
from data.table.queries import MessageRow

BURIED_UNDER = 5  # messages from others
NOT_REDRAWN, FAILING = "not yet redrawn", "requests are failing"  # outages


class PublicMessages:
    """Tells the outbox what they should show, and stores their ids so that a restart finds them."""

    def __init__(self, delivery: Delivery, table: Table, on_posted: Callable[[], None], on_trouble: Callable[[], None]):
        self.place = table.place
        is_guest = self.place.venue is Venue.GUEST
        self.writer: Writer = (
            TokenWriter(private=False) if is_guest else ChannelWriter(delivery.bot, self.place.channel_id)
        )
        self.trouble: Fault | None = None  # why the channel cannot see the table, if that will not pass by itself
        self._delivery, self._outbox, self._table = delivery, delivery.outbox, table
        self._database = delivery.bot.app.database
        self._on_posted, self._on_trouble = on_posted, on_trouble
        self._messages: dict[Slot, LiveMessage] = {}
        self._stored: dict[Slot, MessageRow] = {}
        self._composed_final: set[Slot] = set()
        self._final: set[Slot] = set()
        self._deleted: deque[int] = deque(maxlen=20)  # the news can come before the answer to the post
        self._loading: asyncio.Task[None] | None = None
        self._is_restored = False
        self._talk = self._tricks_seen = 0

    @property
    def messages(self) -> Collection[LiveMessage]:
        return self._messages.values()

    def restore(self) -> None:
        """Pick up after a restart. The clock waits until the table has been redrawn."""
        self._table.report_outage(NOT_REDRAWN, is_on=True)
        self._loading = self._outbox.tasks.start(self._load())

    def refresh(self) -> None:
        progress = self._table.progress
        if self._loading or progress.ending is Ending.LOST_CHANNEL:
            return
        if progress.tricks != self._tricks_seen and self._talk >= BURIED_UNDER:
            self._message(slots.live(progress)).must_post = True
        self._tricks_seen = progress.tricks
        wanted = list(slots.wanted(self._table, progress))
        for slot in self._messages.keys() - wanted:
            if not (slot in self._final and slot.kind in slots.LEFT_STANDING):
                self._outbox.show(self._messages[slot], NOTHING, Priority.TABLE)
        for slot in (slot for slot in wanted if slot not in self._final):
            message = self._message(slot)
            is_new = message.message_id is None
            priority = Priority.NOTICE if is_new or self._is_restored else Priority.TABLE
            self._outbox.show(message, partial(self._compose, slot), priority)
            if is_new and message.fault is not Fault.REJECTED:
                break  # the rest follow it, so that they stand in order
        self._report_if_done()

    def permit(self, *, post: bool, files: bool) -> None:
        """Take note of what the bot may do in the channel now."""
        self.writer.may_attach = files
        if post and self.writer.refusal:
            self.writer.refusal = None
            self.refresh()

    def lend(self, token: Token) -> None:
        """Where the bot is a guest, each tap is its only means to write."""
        if isinstance(self.writer, TokenWriter):
            # A follow-up that Discord would hide is no use for a public message.
            self.writer.add(replace(token, follow_ups_left=0) if is_forced_private(token.interaction) else token)
            self.refresh()

    def abandon(self) -> None:
        """The table has moved to another channel, so take its messages out of this one."""
        for slot, message in self._messages.items():
            self._outbox.show(message, NOTHING, Priority.TABLE)
            self._outbox.tasks.start(self._store_row(slot, None))
        self._table.report_outage(FAILING, is_on=False)
        self._table.report_outage(NOT_REDRAWN, is_on=False)

    def heard_talk(self) -> None:
        self._talk += 1

    def move_down(self) -> None:
        self._message(slots.live(self._table.progress)).must_post = True
        self.refresh()

    def doubt(self) -> None:
        """Write each message again, since it may have been deleted while nobody was listening."""
        for message in self._messages.values():
            message.shown = None
        self.writer.refusal = None
        self.refresh()

    def deleted(self, message_ids: Collection[int]) -> None:
        self._deleted.extend(message_ids)
        for slot, message in list(self._messages.items()):
            if message.message_id in message_ids and slot not in self._final:
                self._outbox.deleted(message)

    async def answer(self, interaction: discord.Interaction, *, as_new: bool = False) -> Token | None:
        """Answer with the public message that was clicked, or `as_new` with the live one. None if that cannot be."""
        if self._loading:
            await asyncio.shield(self._loading)
        clicked = interaction.message
        slot = slots.live(self._table.progress) if as_new else self._slot_of(clicked.id) if clicked else None
        if slot and slot.kind in (slots.REMINDER, slots.QUESTION):
            return None  # it will soon be deleted, and the token's follow-ups would be shown as replies to nothing
        screen = slot and await self._compose(slot)
        if slot is None or screen is None or (as_new and is_forced_private(interaction)):
            return None
        message = self._message(slot)
        old = LiveMessage(self.writer, message_id=message.message_id, may_post=False)
        try:
            token = await answer(self._outbox, message, interaction, screen, in_place=not as_new, private=False)
        finally:
            self._outbox.show(message, partial(self._compose, slot), Priority.TABLE)
        if as_new:
            self._outbox.show(old, NOTHING, Priority.TABLE)
        return token

    def _slot_of(self, message_id: int) -> Slot | None:
        current = (
            (slot, message) for slot, message in self._messages.items() if not (message.is_once or message.is_deleted)
        )
        return next((slot for slot, message in current if message.message_id == message_id), None)

    def _message(self, slot: Slot) -> LiveMessage:
        if slot not in self._messages:
            key, news = f"{self._table.id} {slot}", partial(self._heard, slot)
            message = self._messages[slot] = LiveMessage(self.writer, key, on_news=news, in_doubt=self._is_restored)
            message.compose, message.is_once = partial(self._compose, slot), slots.is_said_once(self._table, slot)
        return self._messages[slot]

    async def _compose(self, slot: Slot) -> Screen | None:
        if slots.is_final(self._table.progress, slot):
            self._composed_final.add(slot)
        return await slots.screen_for(self._delivery, self._table, slot)

    async def _load(self) -> None:
        rows = None
        while rows is None:
            try:
                rows = await queries.messages(self._database.read, self._table.id)
            except StorageError:
                await asyncio.sleep(backoff(2))
        for row in rows:
            slot = Slot.parse(row.slot)
            self._message(slot).message_id, self._stored[slot] = row.message_id, row
            if row.is_final:
                self._final.add(slot)
        # What is wanted now and was not stored may have been posted just before the bot stopped.
        self._loading, self._is_restored = None, self.writer.is_rate_limited
        self.refresh()
        self._is_restored = False
        if slots.live(self._table.progress) in self._final:
            self._table.report_outage(NOT_REDRAWN, is_on=False)

    def _heard(self, slot: Slot, message: LiveMessage) -> None:
        """The outbox has written a message, or has failed to."""
        table, progress, stored = self._table, self._table.progress, self._stored.get(slot)
        if table.is_gone or self.place != table.place:
            return
        is_new = message.message_id not in (None, stored and stored.message_id)
        if is_new and message.is_once:
            self._final.add(slot)
        elif message.message_id in self._deleted:
            self._outbox.deleted(message)
        is_shown = message.fault is Fault.REJECTED or not (message.fault or message.is_deleted)
        if slot in self._composed_final and is_shown and message.is_settled:
            self._final.add(slot)
        if message.is_settled and is_shown and slot not in slots.wanted(table, progress):
            self._messages.pop(slot, None)
            self._final.discard(slot)
        self._remember(slot, message)
        self._report(message)
        if is_new and slot == slots.live(progress):
            self._talk = 0
            if slot.kind == slots.DEAL and not progress.ending:
                self._on_posted()
        if (is_new and not stored) or (message.fault is Fault.REJECTED and slot in self._final):
            self.refresh()
        self._report_if_done()

    def _report(self, message: LiveMessage) -> None:
        faults = {each.fault for each in self._messages.values()}
        self._table.report_outage(FAILING, is_on=Fault.PASSING in faults)
        self._table.report_outage(NOT_REDRAWN, is_on=False)
        if message.fault is Fault.CHANNEL_GONE and self.writer.is_rate_limited:
            self._outbox.tasks.start(self._report_place_gone())
        trouble = next(iter(faults & {Fault.FORBIDDEN, Fault.FILTERED, Fault.KEEPS_BEING_DELETED}), None)
        if trouble != self.trouble:
            self.trouble = trouble
            self._on_trouble()

    def _report_if_done(self) -> None:
        progress = self._table.progress
        if progress.ending and self._messages.keys() == self._final >= set(slots.wanted(self._table, progress)):
            self._table.report_result_shown()

    async def _report_place_gone(self) -> None:
        with suppress(StorageError):  # the next change reports it again
            await self._table.report_place_gone()

    def _remember(self, slot: Slot, message: LiveMessage) -> None:
        is_there = message.message_id is not None and slot in self._messages
        row = MessageRow(str(slot), message.message_id or 0, slot in self._final) if is_there else None
        if row == self._stored.get(slot):
            return
        if row:
            self._stored[slot] = row
        else:
            del self._stored[slot]
        self._outbox.tasks.start(self._store_row(slot, row))

    async def _store_row(self, slot: Slot, row: MessageRow | None) -> None:
        # If this is lost, a restart posts the message again, or finds that it has been deleted.
        with suppress(StorageError):
            if row:
                await queries.save_message(self._database.write, self._table.id, row)
            else:
                await queries.delete_message(self._database.write, self._table.id, str(slot))
