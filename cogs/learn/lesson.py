"""`/tressette learn`."""

from discord import Interaction

from bot.engine import Play, RulesError, Signal, parse_move
from bot.lesson import STEPS
from bot.translations import N_
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access, unknown_button
from cogs.learn.screens.lesson import success_screen, task_screen


class Learn(Feature):
    @command(N_("Learn to play in five minutes"), access=Access.ANYWHERE)
    async def learn(self, interaction: Interaction) -> None:
        await replies.send(interaction, task_screen(replies.language_of(interaction), self.faces, 0, None, None))

    @click("learn", Access.ANYWHERE)
    async def step(self, interaction: Interaction, number: int, notation: str = "") -> None:
        t = replies.language_of(interaction)
        try:
            step, play = STEPS[number], parse_move(notation) if notation else None
            objection = step.objection(t, play) if isinstance(play, Play) else None
        except (IndexError, RulesError):
            raise unknown_button() from None
        if not isinstance(play, Play):
            screen = task_screen(t, self.faces, number, None, None)
        elif objection:
            screen = task_screen(t, self.faces, number, play.signal, objection)
        else:
            screen = success_screen(t, self.faces, number, play)
        await replies.update(interaction, screen)

    @click("learnsignal", Access.ANYWHERE)
    async def choose_signal(self, interaction: Interaction, number: int, signal: Signal, on: bool) -> None:
        if number >= len(STEPS):
            raise unknown_button()
        t = replies.language_of(interaction)
        await replies.update(interaction, task_screen(t, self.faces, number, signal if on else None, None))
