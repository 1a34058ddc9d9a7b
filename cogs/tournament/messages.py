"""One tournament's messages: the board, the calls to the start and to the prizes, and a notice in each thread."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import count

from bot.text.refusal import Refusal
from bot.text.translations import language
from bot.tournament import rounds
from bot.tournament.state import Match, Stage, Tournament
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import Fault, backoff
from cogs.delivery.message import LiveMessage, Priority, fixed
from cogs.delivery.writers import ChannelWriter
from cogs.tournament.role import pass_on_role
from cogs.tournament.screens.board import board_screen
from cogs.tournament.screens.notices import prize_notice, start_notice, table_notice
from cogs.ui.blocks import Screen
from data.database import StorageError
from data.tournament import queries as store

BOARD, START, PRIZES = "board", "start", "prizes"  # any other slot is a thread's id
BURIED = 10  # messages below the board, after which a new round brings it down


class TournamentMessages:
    """Keeps them equal to the tournament, and puts it away once the last of them is out."""

    def __init__(self, delivery: Delivery, tournament: Tournament, on_put_away: Callable[[str], object]) -> None:
        self.tournament = tournament
        self.trouble: Refusal | None = None  # why threads cannot be opened
        self.heard = 0  # messages posted below the board
        self._bot, self._app, self._outbox = delivery.bot, delivery.bot.app, delivery.outbox
        self._on_put_away = on_put_away
        self._stored: dict[str, int] | None = None
        self._messages: dict[str, LiveMessage] = {}
        self._notices: dict[str, Screen] = {}  # the last that was asked for, in each thread
        self._chapter: object = None
        self._is_closing = False
        self._start(self._load)

    def refresh(self) -> None:
        if self._stored is None:
            return
        tournament, t = self.tournament, language(self.tournament.language)
        board = self._message(BOARD, tournament.channel_id)
        chapter = (tournament.stage, len(tournament.rounds))
        if chapter != self._chapter and all(match.thread_id for match in tournament.current):
            self._chapter = chapter
            if self.heard >= BURIED:
                board.must_post, self.heard = True, 0
        self._outbox.show(board, self._board, Priority.TABLE)
        if tournament.stage is Stage.PLAYING and len(tournament.rounds) == 1:
            self._call_once(START, lambda: start_notice(t, tournament))
        if tournament.stage is Stage.FINISHED:
            self._call_once(PRIZES, lambda: prize_notice(t, tournament))
        for match in tournament.matches:
            if match.thread_id and not match.is_archived:
                self._show_notice(match, match.thread_id)

    def doubt(self) -> None:
        """Discord may have changed behind our back, or the bot's permissions have."""
        self._notices.clear()
        for message in self._messages.values():
            message.shown, message.writer.refusal, message.writer.may_attach = None, None, True
            if message.message_id is None:
                self._outbox.show(message, message.compose, Priority.NOTICE)
        self.refresh()

    def deleted(self, message_ids: Collection[int]) -> None:
        for slot, message in self._messages.items():
            if message.message_id in message_ids and slot not in (START, PRIZES):
                self._outbox.deleted(message)

    @property
    def is_refused(self) -> bool:
        return self.trouble is not None or any(message.writer.refusal for message in self._messages.values())

    def is_quiet(self, thread_id: int) -> bool:
        """Whether nothing more will be written in a thread, so that it can be archived."""
        message = self._messages.get(str(thread_id))
        return self._stored is not None and (message is None or message.is_settled)

    async def _board(self) -> Screen:
        t = language(self.tournament.language)
        trouble = self.trouble.sentence(t) if self.trouble else None
        return board_screen(t, self.tournament, self._shift, self._app.tournaments.pause, trouble)

    @property
    def _shift(self) -> float:
        return self._app.timekeeper.on_calendar(0)

    def _call_once(self, slot: str, screen: Callable[[], Screen]) -> None:
        if slot not in self._messages and slot not in (self._stored or ()):
            self._outbox.show(self._message(slot, self.tournament.channel_id), fixed(screen()), Priority.NOTICE)

    def _show_notice(self, match: Match, thread_id: int) -> None:
        slot, tournament = str(thread_id), self.tournament
        if match.is_over and not match.is_walkover:
            return
        screen = table_notice(language(tournament.language), tournament, match, self._app.timekeeper.now(), self._shift)
        message, last = self._message(slot, thread_id), self._notices.get(slot)
        if screen != last:
            self._notices[slot] = screen
            # An edit would not notify a substitute.
            message.must_post = message.must_post or bool(last and set(screen.mentions) - set(last.mentions))
            self._outbox.show(message, fixed(screen), Priority.NOTICE)

    def _message(self, slot: str, channel_id: int) -> LiveMessage:
        if slot not in self._messages:
            key, stored = f"tournament {self.tournament.id} {slot}", (self._stored or {}).get(slot)
            writer = ChannelWriter(self._bot, channel_id)
            self._messages[slot] = LiveMessage(writer, key, stored, partial(self._news, slot), in_doubt=stored is None)
        return self._messages[slot]

    def _news(self, slot: str, message: LiveMessage) -> None:
        tournament, tournaments = self.tournament, self._app.tournaments
        if message.message_id and self._stored is not None and self._stored.get(slot) != message.message_id:
            self._stored[slot] = message.message_id
            self._start(partial(store.save_message, self._app.database.write, tournament.id, slot, message.message_id))
        if message.fault is Fault.CHANNEL_GONE and slot.isdigit():
            self._start(partial(tournaments.change, tournament.id, rounds.lose_threads, {int(slot)}))
        elif message.fault is Fault.CHANNEL_GONE:
            self._start(partial(tournaments.change, tournament.id, Tournament.closed, Stage.LOST_CHANNEL))
        if slot.isdigit() and all(match.thread_id != int(slot) for match in tournament.current):
            self._app.director.wake(tournament.id)  # it may be waiting to archive the thread
        if tournament.is_tidy and not self._is_closing and all(each.is_settled for each in self._messages.values()):
            self._is_closing = True
            self._start(self._put_away)

    async def _load(self) -> None:
        self._stored = await store.messages(self._app.database.read, self.tournament.id)
        self.refresh()

    async def _put_away(self) -> None:
        await pass_on_role(self._bot, self._outbox, self.tournament)
        await self._app.tournaments.put_away(self.tournament.id)
        self._on_put_away(self.tournament.id)

    def _start(self, work: Callable[[], Awaitable[object]]) -> None:
        async def persist() -> None:
            for failures in count(1):
                try:
                    with suppress(Refusal):  # the server's data has been deleted
                        await work()
                    return
                except StorageError:
                    await asyncio.sleep(backoff(failures))

        self._outbox.tasks.start(persist())
