"""Keeps a report's public message true."""

from __future__ import annotations

from collections.abc import Iterator

from bot.report.service import Report, State
from bot.text.translations import language
from cogs.delivery.delivery import Delivery
from cogs.delivery.kept import KeptMessages, Wanted
from cogs.report.screens import report_screen
from cogs.ui.blocks import Screen


class ReportMessage(KeptMessages):
    """It stays once the report has been answered. An open one that is erased with a player is deleted."""

    def __init__(self, delivery: Delivery, report: Report) -> None:
        super().__init__(delivery, f"report {report.id}", report.place.guild_id)
        self._report = report
        self._is_gone = False
        self._cellar = delivery.bot.app.cellar

    def show(self, report: Report | None) -> None:
        self._report, self._is_gone = report or self._report, report is None
        self.refresh()

    def wanted(self) -> Iterator[Wanted]:
        if not self._is_gone:
            yield Wanted("claim", self._report.place.channel_id, self.screen, self.stays("claim"), is_once=True)

    def stays(self, slot: str) -> bool:
        return self._report.state is not State.OPEN

    def on_news(self) -> None:
        if self._is_gone and self.is_settled():
            self.release()

    async def screen(self) -> Screen:
        report = self._report
        return report_screen(language(report.language), report, await self._cellar.payouts(report.id))
