"""One tournament's messages: the board, and the first message in each thread."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from bot.core.retry import retrying
from bot.text.refusal import Refusal
from bot.text.translations import language
from bot.tournament import rounds
from bot.tournament.state import Stage, Tournament
from cogs.delivery.delivery import Delivery
from cogs.delivery.kept import KeptMessages, Wanted
from cogs.delivery.message import fixed
from cogs.tournament.role import pass_on_role
from cogs.tournament.screens.board import board_screen
from cogs.tournament.screens.entrants import table_notice
from cogs.ui.blocks import Screen

BOARD = "board"  # any other slot is a thread's id
BURIED = 10  # messages below the board, after which a new round brings it down


class TournamentMessages(KeptMessages):
    """Keeps them equal to the tournament, and puts it away once the last of them is out."""

    def __init__(self, delivery: Delivery, tournament: Tournament, on_put_away: Callable[[str], object]) -> None:
        super().__init__(delivery, f"tournament {tournament.id}", tournament.guild_id)
        self.tournament = tournament
        self.thread_trouble: Refusal | None = None  # why threads cannot be opened
        self._bot, self._app, self._outbox = delivery.bot, delivery.bot.app, delivery.outbox
        self._on_put_away = on_put_away
        self._mentioned: dict[str, set[int]] = {}  # in each thread
        self._awaited: set[str] = set()  # threads that the director will archive once they are quiet
        self._chapter: object = None
        self._is_closing = False

    def wanted(self) -> Iterator[Wanted]:
        tournament, t = self.tournament, language(self.tournament.language)
        if tournament.stage is Stage.PLANNED or tournament.had_no_sign_up:
            return
        yield Wanted(BOARD, tournament.channel_id, self._board)
        for match in tournament.matches:
            if match.thread_id and not match.is_archived and (match.is_walkover or not match.is_over):
                slot, screen = (
                    str(match.thread_id),
                    table_notice(t, tournament, match, self._app.timekeeper.now(), self._shift),
                )
                if set(screen.mentions) - self._mentioned.get(slot, set(screen.mentions)):
                    self.move_down(slot)  # an edit would not notify a substitute
                self._mentioned[slot] = set(screen.mentions)
                yield Wanted(slot, match.thread_id, fixed(screen))

    def stays(self, slot: str) -> bool:
        return True

    def refresh(self) -> None:
        tournament = self.tournament
        chapter = (tournament.stage, len(tournament.rounds))
        if chapter != self._chapter and all(match.thread_id for match in tournament.current):
            self._chapter = chapter
            if self.talk_below(BOARD) >= BURIED:
                self.move_down(BOARD)
        super().refresh()

    def is_quiet(self, thread_id: int) -> bool:
        """Whether nothing more will be written in a thread. If not, the director is woken once that is so."""
        if not (is_quiet := self.is_settled(str(thread_id))):
            self._awaited.add(str(thread_id))
        return is_quiet

    def permit(self, channel_id: int, *, post: bool, files: bool) -> None:
        super().permit(channel_id, post=post, files=files)
        if self.thread_trouble:
            self._app.director.wake(self.tournament.id)

    def on_news(self) -> None:
        tournament = self.tournament
        if quiet := {slot for slot in self._awaited if self.is_settled(slot)}:
            self._awaited -= quiet
            self._app.director.wake(tournament.id)
        if tournament.is_tidy and not self._is_closing and self.is_settled():
            self._is_closing = True
            self._outbox.tasks.start(retrying(self._put_away))

    async def on_channel_gone(self, channel_id: int) -> None:
        change, tournament = self._app.tournaments.change, self.tournament
        with suppress(Refusal):  # the server's data has been deleted
            if channel_id == tournament.channel_id:
                await change(tournament.id, Tournament.closed, Stage.LOST_CHANNEL)
            else:
                await change(tournament.id, rounds.lose_threads, {channel_id})

    async def _board(self) -> Screen:
        t = language(self.tournament.language)
        trouble = self.thread_trouble.sentence(t) if self.thread_trouble else None
        return board_screen(t, self.tournament, self._shift, self._app.tournaments.pause, trouble)

    @property
    def _shift(self) -> float:
        return self._app.timekeeper.on_calendar(0)

    async def _put_away(self) -> None:
        with suppress(Refusal):
            await pass_on_role(self._bot, self._outbox, self.tournament)
            await self._app.tournaments.put_away(self.tournament.id)
        self.release()
        self._on_put_away(self.tournament.id)
