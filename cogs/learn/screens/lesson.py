"""The screens of the two lessons, made of the same parts as a real hand."""

from __future__ import annotations

from dataclasses import replace

from discord import ButtonStyle

from bot.computer.findings import Option as Answer
from bot.engine import Play, Signal
from bot.learn.coaching import breach_sentence
from bot.learn.exercises import second_lesson
from bot.learn.lesson import LEARNER, STEPS, Step
from bot.learn.principles import PRINCIPLES
from bot.pictures import table_picture
from bot.pictures.table import tableau_picture
from bot.puzzles.catalogue import USUAL_GAME, has_puzzles
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.ui.blocks import BAIZE, GOLD, Art, Button, Caption, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.controls import signal_button
from cogs.ui.exercise import Cast, choices, outcome, position
from cogs.ui.fitting import packed_rows, small


def task_screen(cast: Cast, step: Step, signal: Signal | None = None, objection: str | None = None) -> Screen:
    """Every card can be tapped, unlike in a game, so that a wrong one can be explained."""
    t, narrator = cast.t, cast.narrator(step.position().view(LEARNER))
    hand, said = narrator.view.hand, f" {signal}" if signal else ""
    cards = (cast.button(card, custom_id("learn", step.number, f"{card}{said}")) for card in hand)
    signals = (
        signal_button(t, each, custom_id("learnsignal", step.number, each, each is not signal), chosen=each is signal)
        for each in Signal
    )
    skip = Button(t("I know the rules"), custom_id("learnwell", next(iter(PRINCIPLES))))
    return Screen.of(
        lines(_heading(t, step), t(step.teaching)),
        Art.of(tableau_picture, t, replace(cast.tableau(narrator.view), playable=frozenset(hand), last_trick=None)),
        Caption(lines(*small(played)), played) if (played := narrator.this_trick()) else None,
        objection and f"❌ {objection}",
        *packed_rows(cards),
        *rows(signals if step.signal else [skip] if step is STEPS[0] else ()),
        colour=GOLD,
    )


def success_screen(cast: Cast, step: Step, play: Play) -> Screen:
    t, game = cast.t, step.sequel(play)
    narrator = cast.narrator(game.view(LEARNER))
    if step is STEPS[-1]:
        onward = [
            Button(t("Play an easy game"), custom_id("solo", "easy"), ButtonStyle.success),
            Button(t("Playing well"), custom_id("learnwell", next(iter(PRINCIPLES)))),
        ]
    else:
        onward = [Button(t("Next"), custom_id("learn", STEPS[STEPS.index(step) + 1].number), ButtonStyle.success)]
    return Screen.of(
        _heading(t, step),
        Art.of(table_picture, t, game.view(None), cast.labels),
        lines(narrator.last_trick(), *(f"📣 {told}" for told in narrator.declarations()), narrator.count()),
        f"✅ {t(step.praise)}",
        *packed_rows(onward),
        colour=BAIZE,
    )


def principle_screen(cast: Cast, key: str, chosen: Answer | None = None) -> Screen:
    """A step of the second lesson. Its steps run on to the last of their own game, and a list leads to any other."""
    t, exercise, principle = cast.t, second_lesson()[key], PRINCIPLES[key]
    game = exercise.view.variant.name
    keys = [each for each, step in second_lesson().items() if step.view.variant.name == game]
    place = t("Step {number} of {steps}", number=keys.index(key) + 1, steps=len(keys))
    about = (t("Playing well"), game_name(t, game), place if len(keys) > 1 else None)
    heading = lines(f"### {t(principle.name)}", *small(" · ".join(filter(None, about))))
    if chosen is None or chosen not in exercise.right:
        return Screen.of(
            lines(heading, t(principle.lesson)),
            *position(cast, exercise.view),
            None if chosen is None else f"❌ {breach_sentence(t, principle, chosen)}",
            *choices(cast, exercise, lambda option: custom_id("learnwell", key, option)),
            _contents(t),
            colour=GOLD,
        )
    if key == keys[-1]:
        puzzle = custom_id("nextpuzzle", game if has_puzzles(exercise.view.variant) else USUAL_GAME, True)
        onward = [Button(t("Try a puzzle"), puzzle, ButtonStyle.success), Button(t("Play alone"), "solo")]
    else:
        onward = [Button(t("Next"), custom_id("learnwell", keys[keys.index(key) + 1]), ButtonStyle.success)]
    return Screen.of(
        lines(heading, t(principle.lesson)),
        *outcome(cast, exercise.view, chosen),
        f"✅ {t('Right!')} **{cast.option(chosen)}**",
        *packed_rows(onward),
        _contents(t),
        colour=BAIZE,
    )


def _contents(t: Language) -> Select:
    options = (
        Option(t(PRINCIPLES[key].name), key, description=game_name(t, step.view.variant.name))
        for key, step in second_lesson().items()
    )
    return Select("learnwell", t("Go to…"), tuple(options))


def _heading(t: Language, step: Step) -> str:
    place = t("Step {number} of {steps}", number=STEPS.index(step) + 1, steps=len(STEPS))
    return lines(f"### {t(step.title)}", *small(place))
