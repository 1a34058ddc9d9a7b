"""Public messages whose ids are stored, so that they are kept up to date across restarts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from bot.client import TressetteBot
from bot.core.retry import retrying
from bot.delivery.service import KeptRow
from cogs.delivery.faults import Fault
from cogs.delivery.live import LiveMessage
from cogs.delivery.message import NOTHING, Compose, Priority
from cogs.delivery.outbox import Outbox
from cogs.delivery.writers import ChannelWriter, Writer
from data.database import StorageError

LASTING_FAULTS = (Fault.FORBIDDEN, Fault.FILTERED, Fault.KEEPS_BEING_DELETED)

Key = tuple[str, int]  # a slot, and its channel


class Wanted(NamedTuple):
    """A public message that should be there now. Its `slot` names the part that it plays."""

    slot: str
    channel_id: int
    screen: Compose
    is_final: bool = False  # once this screen is shown, the message is left alone, even if it is deleted
    is_once: bool = False  # it is edited, but never posted a second time: it mentions people, or is pinned


class Registry:
    """Knows every set of kept messages, and what was stored of those that are not yet in use."""

    def __init__(self, bot: TressetteBot, outbox: Outbox) -> None:
        self.bot, self.outbox = bot, outbox
        self.stored: defaultdict[str, dict[Key, KeptRow]] = defaultdict(dict)  # by name
        self.in_server: dict[int, dict[str, KeptMessages]] = {}
        self.offline_shards: set[int] = set()

    async def load(self) -> None:
        for row in await self.bot.app.message_ids.every():
            self.stored[row.name][row.slot, row.channel_id] = row

    def of_server(self, guild_id: int | None) -> list[KeptMessages]:
        return list(self.in_server.get(guild_id or 0, {}).values())


class _Delivery(Protocol):
    registry: Registry


class KeptMessages:
    """The public messages of one thing. A subclass says which are `wanted`, and calls `refresh` when that changes."""

    def __init__(self, delivery: _Delivery, name: str, guild_id: int) -> None:
        self.name, self.guild_id = name, guild_id
        self._registry = delivery.registry
        self._rows = self._registry.stored.pop(name, {})
        self._wanted: dict[str, Wanted] = {}
        self._live: dict[Key, _Slot] = {}
        self._writers: dict[int, Writer] = {}  # by channel
        self._is_released = False
        self._registry.in_server.setdefault(guild_id, {})[name] = self

    # For a subclass to override

    def wanted(self) -> Iterable[Wanted]:
        """In the order in which they should stand."""
        raise NotImplementedError

    def stays(self, slot: str) -> bool:
        """Whether a message that is no longer wanted is left standing, and not deleted."""
        return False

    def on_news(self) -> None:
        """A message has been written or could not be, or the gateway has gone down or come back."""

    async def on_channel_gone(self, channel_id: int) -> None:
        """A channel with one of the messages has been deleted or locked, or the bot has left its server."""

    def new_writer(self, channel_id: int) -> Writer:
        return ChannelWriter(self._registry.bot, channel_id)

    # For its feature

    def refresh(self) -> None:
        if self._is_released:
            return
        self._wanted = {each.slot: each for each in self.wanted()}
        for key in [key for key in self._rows | self._live if not self._is_wanted(key)]:
            if self.stays(key[0]):
                self._forget(key)
            else:
                self._slot(key).show(NOTHING, Priority.TABLE)
        waiting = set()  # channels in which a message has yet to be posted, so that those after it wait
        for each in self._wanted.values():
            key = each.slot, each.channel_id
            is_known = key in self._live or key in self._rows
            if not self._is_final(key) and (is_known or each.channel_id not in waiting):
                slot = self._slot(key)
                slot.is_once = each.is_once
                slot.show(each.screen, Priority.TABLE if slot.messages else Priority.NOTICE)
                if slot.holds_up_the_next:
                    waiting.add(each.channel_id)
        self.on_news()

    def move_down(self, slot: str) -> None:
        if live := self.live(slot):
            live.move_down()

    def release(self) -> None:
        """Leave every message as it stands, and keep nothing."""
        self._is_released = True
        for key in list(self._rows | self._live):
            self._forget(key)
        others = self._registry.in_server.get(self.guild_id, {})
        if others.get(self.name) is self:
            del others[self.name]
        if not others:
            self._registry.in_server.pop(self.guild_id, None)

    def live(self, slot: str) -> _Slot | None:
        """None unless it is wanted, and can still change."""
        wanted = self._wanted.get(slot)
        return self._live.get((slot, wanted.channel_id)) if wanted else None

    def message_id(self, slot: str) -> int | None:
        return max(
            (each for key, row in self._rows.items() if key[0] == slot for each in row.message_ids), default=None
        )

    def was_deleted(self, slot: str) -> bool:
        live = self.live(slot)
        return bool(live and live.newest and live.newest.is_gone)

    def talk_below(self, slot: str) -> int:
        """How many messages others have posted below it, since the bot started."""
        live = self.live(slot)
        return live.talk if live else 0

    def is_settled(self, slot: str | None = None) -> bool:
        """Whether nothing more is about to be written."""
        return all(live.is_settled for key, live in self._live.items() if slot in (None, key[0]))

    @property
    def is_final(self) -> bool:
        """Whether every message shows its last screen."""
        return not self._live and all(self._is_final((each.slot, each.channel_id)) for each in self._wanted.values())

    @property
    def lives(self) -> Iterator[LiveMessage]:
        return iter(self._live.values())

    @property
    def trouble(self) -> Fault | None:
        """Why a message cannot be seen, if that will not pass by itself."""
        return next((live.fault for live in self.lives if live.fault in LASTING_FAULTS), None)

    @property
    def is_offline(self) -> bool:
        return self._registry.bot.shard_of(self.guild_id) in self._registry.offline_shards

    # For the gateway's watcher

    @property
    def channel_ids(self) -> list[int]:
        return list(dict.fromkeys(each.channel_id for each in self._wanted.values()))

    def writer(self, channel_id: int) -> Writer:
        if channel_id not in self._writers:
            self._writers[channel_id] = self.new_writer(channel_id)
        return self._writers[channel_id]

    def permit(self, channel_id: int, *, post: bool, files: bool) -> None:
        """Take note of what the bot may do in a channel now."""
        writer = self.writer(channel_id)
        before = writer.refusal, writer.may_attach
        writer.refusal, writer.may_attach = None if post else writer.refusal, files
        if (writer.refusal, writer.may_attach) != before:
            self.refresh()

    def heard_talk(self, channel_id: int) -> None:
        for key, live in self._live.items():
            live.talk += key[1] == channel_id

    def heard_post(self, nonce: str, message_id: int) -> None:
        for live in list(self.lives):
            live.heard_post(nonce, message_id)

    def rewrite(self) -> None:
        """Write each message again, since it may have been deleted while nobody was listening."""
        for live in self.lives:
            live.writer.refusal = None
            live.rewrite()

    async def lose_channel(self, channel_id: int) -> None:
        with suppress(StorageError):  # then the next change finds out the same
            await self.on_channel_gone(channel_id)

    # Keeping

    def _is_wanted(self, key: Key) -> bool:
        return key[0] in self._wanted and self._wanted[key[0]].channel_id == key[1]

    def _is_final(self, key: Key) -> bool:
        return key in self._rows and self._rows[key].is_final

    def _slot(self, key: Key) -> _Slot:
        if key not in self._live:
            live = self._live[key] = _Slot(self, key)
            if row := self._rows.get(key):
                self._rows[key], live.nonce = row._replace(is_final=False), row.nonce
                for message_id in row.message_ids:
                    live.adopt(message_id)
        return self._live[key]

    def _heard(self, key: Key, live: _Slot) -> None:
        if self._live.get(key) is not live:
            return
        was_posted = key in self._rows and bool(self._rows[key].message_ids)
        is_done = live.is_settled and live.fault in (None, Fault.REJECTED)
        if not self._is_wanted(key) and (is_done or live.fault is Fault.CHANNEL_GONE):
            self._forget(key)
        elif self._note(key, is_final=is_done and self._wanted[key[0]].is_final):
            self._registry.outbox.tasks.start(retrying(partial(self._store, key)))
        if live.fault is Fault.CHANNEL_GONE and self._is_wanted(key) and live.writer.is_rate_limited:
            self._registry.outbox.tasks.start(self.lose_channel(key[1]))
        if self._is_final(key):
            self._live.pop(key).let_go()
        is_any_waiting = any(
            (slot, each.channel_id) not in self._rows | self._live for slot, each in self._wanted.items()
        )
        if is_any_waiting and not was_posted and not live.holds_up_the_next:
            self.refresh()
        else:
            self.on_news()

    def _note(self, key: Key, *, is_final: bool = False) -> bool:
        """Say whether a slot's row has changed."""
        live, before = self._live[key], self._rows.get(key)
        self._rows[key] = KeptRow(self.name, key[0], self.guild_id, key[1], tuple(live.messages), live.nonce, is_final)
        return self._rows[key] != before

    def _forget(self, key: Key) -> None:
        if live := self._live.pop(key, None):
            live.let_go()
        if self._rows.pop(key, None):
            self._registry.outbox.tasks.start(retrying(partial(self._store, key)))

    async def _store(self, key: Key) -> None:
        ids = self._registry.bot.app.message_ids
        await (ids.save(self._rows[key]) if key in self._rows else ids.delete(self.name, *key))


class _Slot(LiveMessage):
    is_stored = True

    def __init__(self, kept: KeptMessages, key: Key) -> None:
        news = partial(kept._heard, key, self)
        super().__init__(kept._registry.outbox, kept.writer(key[1]), f"{kept.name} {key[0]}", news)
        self._kept, self._key = kept, key
        self.talk = 0

    @property
    def holds_up_the_next(self) -> bool:
        return not self.messages and self.fault is not Fault.REJECTED

    def let_go(self) -> None:
        self.is_once, self.is_stored = True, False

    async def before_post(self) -> None:
        self.talk = 0
        if self.is_stored and self._kept._note(self._key):
            with suppress(StorageError):  # a full disk is no reason to hide the table
                await self._kept._store(self._key)
