"""All of one table's messages, and the order in which they are redrawn."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.table import Table
from cogs.delivery.board import Board
from cogs.delivery.panel import Panel
from cogs.delivery.post import Post

HEAD_START = 0.5  # seconds for which the other messages give way to the answer and the next player's hand


class Courier:
    def __init__(self, post: Post, table: Table, on_done: Callable[[], None]) -> None:
        self._post = post
        self._table = table
        self._panels: dict[int, Panel] = {}
        self._rest_is_due = False
        self.board = Board(post, table, on_posted=self._sink_panels, on_access=self._wake_panels, on_done=on_done)

    def panel(self, interaction: discord.Interaction) -> Panel:
        if interaction.user.id not in self._panels:
            self._panels[interaction.user.id] = Panel(
                self._post, self._table, self.board, interaction, on_loss=self.changed
            )
        return self._panels[interaction.user.id]

    def changed(self) -> None:
        """Redraw the next player's hand now, and the rest once that and any answers are out."""
        if first := self._panel_on_turn():
            first.wake()
        if not self._rest_is_due:
            self._rest_is_due = True
            self._post.tasks.start(self._redraw_the_rest())

    async def _redraw_the_rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(HEAD_START):
                for panel in list(self._panels.values()):
                    await panel.settled.wait()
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
