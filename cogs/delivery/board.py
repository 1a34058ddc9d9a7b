"""One table's public messages. It sends each one's newest form, and may skip, retry or post again."""

from __future__ import annotations

import asyncio
import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.table import Ending, Table
from cogs.delivery import slots
from cogs.delivery.drawing import FOR_TABLES
from cogs.delivery.faults import NETWORK_ERRORS, Fault, backoff, fault_of
from cogs.delivery.post import Post
from cogs.delivery.render import Upload, render
from cogs.delivery.slots import Slot
from cogs.interactions import replies
from cogs.ui.blocks import Screen
from data.database import StorageError
from data.tables import MessageRow

log = logging.getLogger(__name__)

BURIED_UNDER = 5  # messages from others
UNDRAWN, UNREACHABLE = "not yet redrawn", "requests are failing"  # why a clock is held
CLOSING_PATIENCE = 24 * 60 * 60  # seconds for which a result waits for the right to be posted

Listener = Callable[[], None]


@dataclass(slots=True)
class _Posted:
    id: int
    shown: Screen | None = None
    upload: Upload | None = None
    is_final: bool = False
    must_move: bool = False
    stored: MessageRow | None = None


class Board:
    def __init__(
        self, post: Post, table: Table, *, on_posted: Listener, on_access: Listener, on_done: Listener
    ) -> None:
        self.is_shut_out = False  # from a refusal until the next success
        self._on_access = on_access
        self._post = post
        self._table = table
        self._on_posted = on_posted
        self._on_done = on_done
        self._store = post.bot.app.tables.house.storage.store
        self._channel = post.bot.get_partial_messageable(table.session.channel_id, guild_id=table.session.guild_id)
        self._posted: dict[Slot, _Posted] = {}
        self._litter: list[int] = []
        self._is_loaded = self._running = self._dirty = self._blocked = False
        self._in_doubt = False  # a send may have arrived unbeknown to us
        self._talk = self._tricks_seen = 0
        self._files = True
        self._giving_up: asyncio.Task[None] | None = None

    def restore(self) -> None:
        """Pick up after a restart. The clock waits until the table has been redrawn."""
        self._in_doubt = True
        self._table.hold_clock(UNDRAWN)

    def wake(self) -> None:
        self._dirty = True
        if not self._running and (not self._blocked or self._table.session.ending):
            self._running = True
            self._post.tasks.start(self._run())

    def permit(self, *, post: bool, files: bool) -> None:
        """Take note of what the bot may do in the channel now."""
        self._files = files
        if post and self._blocked:
            self._blocked = False
            self.wake()

    def heard_talk(self) -> None:
        self._talk += 1

    def move_down(self) -> None:
        self.lost({posted.id for slot, posted in self._posted.items() if slot == slots.live(self._table)})

    def lost(self, message_ids: set[int]) -> None:
        """Post these messages again, if they are still in use."""
        for posted in self._posted.values():
            if posted.id in message_ids and not posted.is_final:
                posted.must_move = True
                self.wake()

    async def answer_in_lobby(self, interaction: discord.Interaction) -> None:
        """Answer a click on the lobby by redrawing it."""
        slot = Slot(slots.LOBBY)
        screen = await slots.screen_for(self._post, self._table, slot)
        assert screen is not None
        await replies.update(interaction, screen)
        posted = self._posted.get(slot)
        if posted and screen != await slots.screen_for(self._post, self._table, slot):
            posted.shown, posted.is_final = None, False  # this answer may have landed on top of a newer edit
            self.wake()

    async def _run(self) -> None:
        failures = 0
        try:
            while self._dirty:
                self._dirty = False
                try:
                    await self._catch_up()
                    failures = 0
                    self._table.release_clock(UNREACHABLE)
                except (*NETWORK_ERRORS, StorageError) as error:
                    failures += 1
                    self._dirty = self._in_doubt = True
                    log.warning("A table's messages are behind: %s: %r", self._table, error)
                    self._table.hold_clock(UNREACHABLE)
                    await asyncio.sleep(backoff(failures))
        finally:
            self._running = False
            self._table.release_clock(UNDRAWN)

    async def _catch_up(self) -> None:
        ending, is_shut_out = self._table.session.ending, False
        try:
            if ending is not Ending.LOST_CHANNEL:
                await self._draw_all()
        except discord.HTTPException as error:
            if fault_of(error) is Fault.PASSING:
                raise
            log.warning("A table cannot post: %s: %s", self._table, error)
            if fault_of(error) is Fault.CHANNEL_GONE:
                await self._table.close(Ending.LOST_CHANNEL)
            self._blocked, self._dirty = True, False
            ending, is_shut_out = self._table.session.ending, fault_of(error) is Fault.FORBIDDEN
        if is_shut_out != self.is_shut_out:
            self.is_shut_out = is_shut_out
            self._on_access()
        if is_shut_out and ending is Ending.PLAYED:
            self._giving_up = self._giving_up or self._post.tasks.start(self._give_up())
        elif ending and not self._dirty:
            if self._giving_up:
                self._giving_up.cancel()
            await self._finish()

    async def _give_up(self) -> None:
        await asyncio.sleep(CLOSING_PATIENCE)
        await self._finish()

    async def _finish(self) -> None:
        await self._post.bot.app.tables.clear_away(self._table)
        self._on_done()
        self._dirty = False

    async def _draw_all(self) -> None:
        if not self._is_loaded:
            for row in await self._store.messages(self._table.session.id):
                self._posted[Slot.parse(row.slot)] = _Posted(row.message_id, is_final=row.is_final, stored=row)
            self._is_loaded = True
        self._rise_above_talk()
        for slot in list(slots.wanted(self._table)):
            await self._draw(slot)
            await self._remember(slot)
        for slot in self._posted.keys() - slots.wanted(self._table):
            await self._delete(self._posted[slot].id)
            await self._store.delete_message(self._table.session.id, str(slot))
            del self._posted[slot]
        while self._litter:
            await self._delete(self._litter[-1])
            self._litter.pop()
        self._in_doubt = False

    def _rise_above_talk(self) -> None:
        game = self._table.session.game
        tricks = sum(len(deal.tricks) for deal in game.deals) if game else 0
        if tricks != self._tricks_seen and self._talk >= BURIED_UNDER:
            self.move_down()
        self._tricks_seen = tricks

    async def _draw(self, slot: Slot) -> None:
        posted = self._posted.get(slot)
        if posted and (posted.is_final or await self._is_current(slot, posted)):
            return
        if posted:
            await self._post.slack.ticket().wait()
        await self._post.pacer.turn()
        self._table.release_clock(UNDRAWN)
        is_final = slots.is_final(self._table, slot)
        screen = await slots.screen_for(self._post, self._table, slot)
        if screen is None:
            return
        try:
            if posted and not posted.must_move:
                await self._edit(posted, screen)
            else:
                posted = await self._send(slot, screen)
            posted.is_final = is_final and posted.shown is not None
        except discord.HTTPException as error:
            self._adapt(error, posted)
            await self._draw(slot)

    async def _is_current(self, slot: Slot, posted: _Posted) -> bool:
        is_final = slots.is_final(self._table, slot)
        if posted.must_move or posted.shown != await slots.screen_for(self._post, self._table, slot):
            return False
        posted.is_final = is_final
        return True

    def _adapt(self, error: discord.HTTPException, posted: _Posted | None) -> None:
        """Choose another way to deliver the message, or raise the error if there is none left."""
        fault = fault_of(error)
        was_edit = posted is not None and not posted.must_move
        if posted and was_edit and fault in (Fault.MESSAGE_GONE, Fault.CANNOT_EDIT):
            posted.must_move = True
        elif posted and posted.upload and fault is Fault.REJECTED:
            posted.upload = None
        elif self._files and fault in (Fault.FORBIDDEN, Fault.REJECTED):
            self._files = False
        else:
            raise error

    async def _edit(self, posted: _Posted, screen: Screen) -> None:
        payload = await render(screen, files=self._files, kept=posted.upload, easel=FOR_TABLES)
        posted.shown = None
        message = await self._channel.get_partial_message(posted.id).edit(**payload.for_edit())
        posted.shown, posted.upload = screen, payload.uploaded_to(message)

    async def _send(self, slot: Slot, screen: Screen) -> _Posted:
        old = self._posted.get(slot)
        payload = await render(screen, files=self._files, easel=FOR_TABLES)
        # Discord answers a repeated nonce with the first message, so a retry or a restart cannot post it twice.
        nonce = hashlib.sha256(f"{self._table.session.id} {slot} {old and old.id}".encode()).hexdigest()[:25]
        message = await self._channel.send(**payload.for_send(), nonce=nonce)
        posted = self._posted[slot] = _Posted(message.id, screen, payload.uploaded_to(message))
        if self._in_doubt and slot.kind in (slots.LOBBY, slots.DEAL):
            posted.shown, posted.upload, self._dirty = None, None, True
        if old:
            self._litter.append(old.id)
        if slot == slots.live(self._table):
            self._talk = 0
            if slot.kind == slots.DEAL and not self._table.session.ending:
                self._on_posted()
        return posted

    async def _remember(self, slot: Slot) -> None:
        posted = self._posted.get(slot)
        if posted and posted.stored != (row := MessageRow(str(slot), posted.id, posted.is_final)):
            await self._store.save_message(self._table.session.id, row)
            posted.stored = row

    async def _delete(self, message_id: int) -> None:
        await self._post.pacer.turn()
        try:
            await self._channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if fault_of(error) is Fault.PASSING:
                raise
