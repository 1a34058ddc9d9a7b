"""All of one table's messages, and the order in which they are redrawn."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.table import Session, Table
from cogs.delivery.board import Board
from cogs.delivery.panel import Panel
from cogs.delivery.post import Post

# Seconds for which later messages give way to earlier ones.
ANSWERS_HEAD_START = 0.01  # long enough to draw and send an answer, but not to wait for Discord's reply
HEAD_START = 0.5


class Courier:
    def __init__(self, post: Post, table: Table, on_done: Callable[[], None]) -> None:
        self._post = post
        self._table = table
        self._panels: dict[int, Panel] = {}
        self._rest_is_due = False
        self.board = Board(post, table, on_posted=self._sink_panels, on_access=self._wake_panels, on_done=on_done)
        table.on_saving = self._prepare

    def panel(self, interaction: discord.Interaction) -> Panel:
        if interaction.user.id not in self._panels:
            self._panels[interaction.user.id] = Panel(
                self._post, self._table, self.board, interaction, on_loss=self.changed
            )
        return self._panels[interaction.user.id]

    def changed(self) -> None:
        """Let any answer out first, then the next player's hand, and then the rest."""
        self._post.tasks.start(self._redraw())

    def _prepare(self, upcoming: Session) -> None:
        for panel in self._panels.values():
            panel.prepare(upcoming)

    async def _redraw(self) -> None:
        await _settle([panel for panel in self._panels.values() if panel.is_answering], ANSWERS_HEAD_START)
        if first := self._panel_on_turn():
            first.wake()
        if not self._rest_is_due:
            self._rest_is_due = True
            await _settle(list(self._panels.values()), HEAD_START)
            self._redraw_the_rest()

    def _redraw_the_rest(self) -> None:
        self._rest_is_due = False
        first = self._panel_on_turn()
        if self._table.session.on_turn and not (first and first.is_live):
            self._table.remind_now()
        self.board.wake()
        self._wake_panels()

    def _wake_panels(self) -> None:
        for panel in self._panels.values():
            panel.wake()

    def _panel_on_turn(self) -> Panel | None:
        player = self._table.session.on_turn
        return self._panels.get(player.id) if player else None

    def _sink_panels(self) -> None:
        for panel in self._panels.values():
            panel.sink()


async def _settle(panels: list[Panel], seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            for panel in panels:
                await panel.settled.wait()
