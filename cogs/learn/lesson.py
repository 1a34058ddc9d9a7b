"""`/tressette learn`."""

from discord import Interaction

from bot.engine import Play, RulesError, Signal, parse_move
from bot.learn.lesson import STEPS
from bot.text.translations import N_
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access, unknown_button
from cogs.learn.screens.lesson import Learner, success_screen, task_screen


class Learn(Feature):
    """The lesson. Its buttons name the step, so nothing is stored."""

    @command(N_("Learn to play in five minutes"), access=Access.ANYWHERE)
    @click("lesson")
    async def learn(self, interaction: Interaction) -> None:
        await replies.send(interaction, task_screen(self._learner(interaction), 0))

    @click("learn", Access.ANYWHERE)
    async def step(self, interaction: Interaction, number: int, notation: str = "") -> None:
        learner = self._learner(interaction)
        try:
            step, play = STEPS[number], parse_move(notation) if notation else None
            objection = step.objection(learner.t, play) if isinstance(play, Play) else None
        except (IndexError, RulesError):
            raise unknown_button() from None
        if not isinstance(play, Play):
            screen = task_screen(learner, number)
        elif objection:
            screen = task_screen(learner, number, play.signal, objection)
        else:
            screen = success_screen(learner, number, play)
        await replies.update(interaction, screen)

    @click("learnsignal", Access.ANYWHERE)
    async def choose_signal(self, interaction: Interaction, number: int, signal: Signal, on: bool) -> None:
        if number >= len(STEPS):
            raise unknown_button()
        await replies.update(interaction, task_screen(self._learner(interaction), number, signal if on else None))

    def _learner(self, interaction: Interaction) -> Learner:
        user = interaction.user
        pictures = self.app.preferences.of(user.id).pictures
        return Learner(replies.language_of(interaction), self.faces, user.display_name, pictures)
