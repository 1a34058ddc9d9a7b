"""The mentions that bring a slow game's players back for a question, or for the result."""

from __future__ import annotations

from bot.notices.service import Notice
from bot.table.calls import GAME_OVER, QUESTION
from bot.text.translations import Language
from cogs.interactions.feature import Feature
from cogs.notices.sender import word
from cogs.ui.blocks import Screen
from cogs.ui.text import mentions


class Calls(Feature):
    """Words the notices that `bot/table/calls.py` stores."""

    async def cog_load(self) -> None:
        word(self.bot, QUESTION, self._question)
        word(self.bot, GAME_OVER, self._game_over)

    async def _question(self, t: Language, notice: Notice) -> Screen | None:
        table = await self.app.tables.get(notice.details["table"])
        is_open = table and notice.details["number"] in table.progress.questions
        return _call(notice, t("The table has a question for you.")) if is_open else None

    async def _game_over(self, t: Language, notice: Notice) -> Screen | None:
        return _call(notice, t("Your game is over."))


def _call(notice: Notice, sentence: str) -> Screen | None:
    return Screen.notice(f"{mentions(notice.people)} {sentence}", mentions=notice.people) if notice.people else None
