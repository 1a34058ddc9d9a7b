"""Where a tournament's table behaves unlike another: its last message, and leaving it."""

from __future__ import annotations

from bot.client import TressetteBot
from bot.table import Scene
from bot.table.place import Kind
from bot.text.translations import Language
from cogs.interactions.feature import Feature
from cogs.table.results import OWN_RESULTS, usual_result
from cogs.table.seats import LEAVE_QUESTIONS
from cogs.tournament.screens.entrants import leave_question
from cogs.tournament.screens.results import result_screen
from cogs.ui.blocks import Screen


class TournamentTables(Feature):
    """The table's own cogs know no tournament, so they ask here."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        OWN_RESULTS[Kind.TOURNAMENT] = self._result
        LEAVE_QUESTIONS[Kind.TOURNAMENT] = self._leave_question

    async def _result(self, t: Language, scene: Scene) -> Screen | None:
        tournament = await self.app.tournaments.find(scene.occasion.tournament_id or "")
        if tournament is None or (table := await self.app.tables.get(scene.id)) is None:
            return None
        usual = await usual_result(self.app, t, self.delivery.emoji.faces(t), table, scene)
        is_plain_win = not any(each.forfeited for each in scene.results)
        return result_screen(t, tournament, scene.id, usual, is_plain_win=is_plain_win)

    async def _leave_question(self, t: Language, scene: Scene) -> Screen:
        return leave_question(t, await self.app.tournaments.get(scene.occasion.tournament_id or ""))
