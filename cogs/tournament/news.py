"""Words a tournament's notices."""

from __future__ import annotations

from functools import partial

from bot.client import TressetteBot
from bot.notices.service import Notice
from bot.text.translations import Language
from bot.tournament.news import Topic
from cogs.interactions.feature import Feature
from cogs.notices.sender import word
from cogs.tournament.screens.notices import WORDINGS, Story
from cogs.ui.blocks import Screen


class TournamentNews(Feature):
    """The rules store each notice with its change."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        for topic in Topic:
            word(bot, topic.kind, partial(self._word, topic))

    async def _word(self, topic: Topic, t: Language, notice: Notice) -> Screen | None:
        if (tournament := await self.app.tournaments.find(notice.details["id"])) is None:
            return None
        time = self.app.timekeeper
        return WORDINGS[topic](t, Story(tournament, notice.people, notice.details, time.now(), time.on_calendar(0)))
