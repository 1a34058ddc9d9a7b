"""The lesson's screens, made of the same parts as a real hand."""

from __future__ import annotations

from dataclasses import dataclass

from discord import ButtonStyle

from bot.engine import Game, Play, Signal
from bot.learn.lesson import LEARNER, STEPS
from bot.pictures import hand_picture, table_picture
from bot.text.translations import Language
from bot.text.words import told_apart
from cogs.ui.blocks import BAIZE, GOLD, Art, Button, Divider, Screen, custom_id, lines, rows
from cogs.ui.controls import card_button, signal_button
from cogs.ui.fitting import packed_rows
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces, escaped


@dataclass(frozen=True, slots=True)
class Learner:
    """Who is reading. They go by their own name, which fits every sentence that "You" would not."""

    t: Language
    faces: Faces
    name: str
    pictures: bool

    @property
    def names(self) -> tuple[str, ...]:
        t = self.t
        return told_apart(t, [self.name, None, t("Partner"), None])

    def narrator(self, game: Game) -> Narrator:
        return Narrator(self.t, self.faces, game.view(LEARNER), tuple(map(escaped, self.names)))


def task_screen(learner: Learner, number: int, signal: Signal | None = None, objection: str | None = None) -> Screen:
    """Every card can be tapped, unlike in a game, so that a wrong one can be explained."""
    t, faces, step = learner.t, learner.faces, STEPS[number]
    narrator = learner.narrator(step.position())
    hand, said = narrator.view.hand, f" {signal}" if signal else ""
    cards = (card_button(t, faces, card, custom_id("learn", number, f"{card}{said}"), enabled=True) for card in hand)
    signals = (
        signal_button(t, each, custom_id("learnsignal", number, each, each is not signal), chosen=each is signal)
        for each in Signal
    )
    return Screen.of(
        lines(_heading(t, number), t(step.teaching)),
        Divider(),
        narrator.this_trick(),
        Art.of(hand_picture, t, hand) if learner.pictures else None,
        objection and f"❌ {objection}",
        *packed_rows(cards),
        *rows(signals if step.signal else ()),
        colour=GOLD,
    )


def success_screen(learner: Learner, number: int, play: Play) -> Screen:
    t, game = learner.t, STEPS[number].sequel(play)
    narrator = learner.narrator(game)
    if number + 1 < len(STEPS):
        onward = Button(t("Next"), custom_id("learn", number + 1), ButtonStyle.success)
    else:
        onward = Button(t("Play an easy game"), custom_id("solo", "easy"), ButtonStyle.success)
    return Screen.of(
        _heading(t, number),
        Art.of(table_picture, t, game.view(None), learner.names) if learner.pictures else None,
        lines(narrator.last_trick(), *(f"📣 {told}" for told in narrator.declarations()), narrator.count()),
        f"✅ {t(STEPS[number].praise)}",
        *rows([onward]),
        colour=BAIZE,
    )


def _heading(t: Language, number: int) -> str:
    return f"### {t(STEPS[number].title)}\n-# " + t("Step {number} of {steps}", number=number + 1, steps=len(STEPS))
