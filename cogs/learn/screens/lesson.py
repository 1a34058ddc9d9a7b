"""The lesson's screens, made of the same parts as a real hand."""

from __future__ import annotations

from discord import ButtonStyle

from bot.engine import Game, Play, Signal
from bot.lesson import LEARNER, STEPS
from bot.pictures import hand_picture, table_picture
from bot.translations import Language
from cogs.ui.blocks import BAIZE, GOLD, Art, Button, Divider, Screen, custom_id, lines, rows
from cogs.ui.controls import CARDS_IN_A_ROW, card_button, signal_button
from cogs.ui.narration import Narrator
from cogs.ui.text import COMPUTER_NAMES, Faces


def task_screen(t: Language, faces: Faces, number: int, signal: Signal | None, objection: str | None) -> Screen:
    """Every card can be tapped, unlike in a game, so that a wrong one can be explained."""
    step = STEPS[number]
    narrator = _narrator(t, faces, step.position())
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
        Art.of(hand_picture, t, hand),
        objection and f"❌ {objection}",
        *rows(cards, CARDS_IN_A_ROW),
        *rows(signals if step.signal else ()),
        colour=GOLD,
    )


def success_screen(t: Language, faces: Faces, number: int, play: Play) -> Screen:
    game = STEPS[number].sequel(play)
    narrator = _narrator(t, faces, game)
    onward = Button(t("Next"), custom_id("learn", number + 1), ButtonStyle.success)
    return Screen.of(
        _heading(t, number),
        Art.of(table_picture, t, game.view(None), tuple(narrator.names)),
        lines(narrator.last_trick(), *(f"📣 {told}" for told in narrator.declarations()), narrator.count()),
        f"✅ {t(STEPS[number].praise)}",
        *rows([onward if number + 1 < len(STEPS) else None]),
        colour=BAIZE,
    )


def _heading(t: Language, number: int) -> str:
    return f"### {t(STEPS[number].title)}\n-# " + t("Step {number} of {steps}", number=number + 1, steps=len(STEPS))


def _narrator(t: Language, faces: Faces, game: Game) -> Narrator:
    return Narrator(t, faces, game.view(LEARNER), (t("You"), COMPUTER_NAMES[1], t("Partner"), COMPUTER_NAMES[3]))
