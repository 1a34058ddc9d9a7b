"""`/tressette puzzle`."""

from __future__ import annotations

from discord import Interaction, app_commands

from bot.computer.findings import Option
from bot.engine import VARIANTS
from bot.learn.coach import mistakes_of
from bot.learn.exercises import Exercise
from bot.puzzles.catalogue import USUAL_GAME, catalogue, has_puzzles
from bot.puzzles.service import NEWCOMER, OwnMistake
from bot.text.translations import N_
from cogs.interactions import casting, replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import unknown_button
from cogs.puzzles import screens
from cogs.ui.blocks import Screen
from cogs.ui.exercise import Cast

_GAMES = [app_commands.Choice(name=name, value=name) for name, game in VARIANTS.items() if has_puzzles(game)]


class Puzzling(Feature):
    """One private message, which goes from a question to its answer and on to the next."""

    @command(N_("Find the best card in a position"))
    @app_commands.describe(game=N_("Tressette, unless you choose another"))
    @app_commands.choices(game=_GAMES)
    @click("puzzle")
    async def puzzle(self, interaction: Interaction, game: str = USUAL_GAME) -> None:
        await replies.send(interaction, await self._question(interaction, game, may_be_own=True))

    @click("nextpuzzle")
    async def next_puzzle(self, interaction: Interaction, game: str, may_be_own: bool) -> None:
        """A rated puzzle follows each mistake of one's own."""
        await replies.update(interaction, await self._question(interaction, game, may_be_own=may_be_own))

    @click("solve")
    async def solve(self, interaction: Interaction, puzzle_id: str, notation: str) -> None:
        puzzle = catalogue().get(puzzle_id)
        if puzzle is None:
            raise unknown_button()
        exercise = puzzle.exercise()
        chosen = _chosen(exercise, notation)
        marks = await self.app.puzzles.answer(interaction.user.id, puzzle, is_right=chosen in exercise.right)
        await replies.update(
            interaction, screens.answer(casting.around(self, interaction, exercise.view), exercise, chosen, marks)
        )

    @click("solveown")
    async def solve_own(
        self, interaction: Interaction, game: str, game_id: str, deal: int, move: int, notation: str
    ) -> None:
        """`game` is the one whose puzzles were asked for."""
        mistake = OwnMistake(game_id, deal, move)
        found = await self._own(interaction, mistake)
        if found is None:
            raise unknown_button()
        cast, exercise = found
        chosen = _chosen(exercise, notation)
        returns = await self.app.puzzles.answer_mistake(interaction.user.id, mistake, is_right=chosen in exercise.right)
        await replies.update(interaction, screens.own_answer(cast, exercise, chosen, game, returns=returns))

    async def _question(self, interaction: Interaction, game: str, *, may_be_own: bool) -> Screen:
        puzzles, user_id = self.app.puzzles, interaction.user.id
        mistake = await puzzles.mistake_due(user_id) if may_be_own else None
        if mistake and (own := await self._own(interaction, mistake)):
            return screens.own_question(*own, mistake, game)
        puzzle = await puzzles.next_for(user_id, game)
        exercise, solver = puzzle.exercise(), await puzzles.solver(user_id) or NEWCOMER
        return screens.question(casting.around(self, interaction, exercise.view), exercise, puzzle, solver)

    async def _own(self, interaction: Interaction, own: OwnMistake) -> tuple[Cast, Exercise] | None:
        """None unless that is a mistake of the person's own, in a game that is still stored."""
        user_id = interaction.user.id
        stored = await self.app.cellar.game_to_review(replies.place_of(interaction).guild_id, own.game_id, user_id)
        seat = next((each.seat for each in stored.participants if each.user_id == user_id), None) if stored else None
        if stored is None or seat is None:
            return None
        reviews = {deal: each for deal, each in (await self.app.coach.reviews(stored.id)).items() if deal == own.deal}
        for mistake in mistakes_of(stored.record.game, seat, reviews):
            if mistake.choice.index == own.move:
                exercise = Exercise.of_mistake(mistake.view, mistake.choice)
                return casting.around(self, interaction, mistake.view), exercise
        return None


def _chosen(exercise: Exercise, notation: str) -> Option:
    chosen = exercise.option(notation)
    if chosen is None:
        raise unknown_button()
    return chosen
