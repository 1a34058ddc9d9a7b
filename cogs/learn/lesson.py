"""`/tressette learn`."""

from discord import Interaction

from bot.engine import Play, RulesError, Signal, parse_move
from bot.learn.exercises import second_lesson
from bot.learn.lesson import LEARNER, STEPS, Step
from bot.text.translations import N_
from cogs.interactions import casting, replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access, unknown_button
from cogs.learn.screens.lesson import principle_screen, success_screen, task_screen
from cogs.ui.blocks import Screen
from cogs.ui.exercise import Cast


class Learn(Feature):
    """The two lessons: the rules, and playing well. Their buttons name the step, so nothing is stored."""

    @command(N_("Learn to play in five minutes"), access=Access.ANYWHERE)
    @click("lesson")
    async def learn(self, interaction: Interaction) -> None:
        await replies.send(interaction, task_screen(self._cast(interaction, STEPS[0]), STEPS[0]))

    @click("learn", Access.ANYWHERE)
    async def step(self, interaction: Interaction, number: int, notation: str = "") -> None:
        step = _numbered(number)
        cast = self._cast(interaction, step)
        try:
            play = parse_move(notation) if notation else None
            objection = step.objection(cast.t, play) if isinstance(play, Play) else None
        except RulesError:
            raise unknown_button() from None
        if not isinstance(play, Play):
            screen = task_screen(cast, step)
        elif objection:
            screen = task_screen(cast, step, play.signal, objection)
        else:
            screen = success_screen(cast, step, play)
        await replies.update(interaction, screen)

    @click("learnsignal", Access.ANYWHERE)
    async def choose_signal(self, interaction: Interaction, number: int, signal: Signal, on: bool) -> None:
        step = _numbered(number)
        await replies.update(interaction, task_screen(self._cast(interaction, step), step, signal if on else None))

    @click("principle")
    async def open_principle(self, interaction: Interaction, key: str) -> None:
        """From a message that is to stay as it is."""
        await replies.send(interaction, self._principle(interaction, key))

    @click("learnwell")
    async def principle(self, interaction: Interaction, key: str, notation: str = "") -> None:
        await replies.update(interaction, self._principle(interaction, key, notation))

    def _principle(self, interaction: Interaction, key: str, notation: str = "") -> Screen:
        exercise = second_lesson().get(key)
        if exercise is None:
            raise unknown_button()
        return principle_screen(casting.around(self, interaction, exercise.view), key, exercise.option(notation))

    def _cast(self, interaction: Interaction, step: Step) -> Cast:
        return casting.around(self, interaction, step.position().view(LEARNER))


def _numbered(number: int) -> Step:
    step = next((step for step in STEPS if step.number == number), None)
    if step is None:
        raise unknown_button()
    return step
