"""A puzzle's question, and its answer."""

from __future__ import annotations

from discord import ButtonStyle

from bot.computer.findings import Option
from bot.learn.exercises import Exercise
from bot.puzzles.catalogue import Puzzle
from bot.puzzles.service import DAYS_TO_RETURN, Marks, OwnMistake, Solver
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.ui.blocks import BAIZE, GOLD, WINE, Block, Button, Screen, custom_id, lines, rows
from cogs.ui.exercise import Cast, choices, explanation, mark, outcome, position, third_choice
from cogs.ui.fitting import small


def question(cast: Cast, exercise: Exercise, puzzle: Puzzle, solver: Solver) -> Screen:
    t = cast.t
    return Screen.of(
        lines("### 🧩 " + t("Puzzle"), *small(f"{game_name(t, puzzle.game)} · {_rating(t, solver)}")),
        *position(cast, exercise.view),
        *choices(cast, exercise, lambda option: custom_id("solve", puzzle.id, option)),
        colour=GOLD,
    )


def own_question(cast: Cast, exercise: Exercise, mistake: OwnMistake, game: str) -> Screen:
    t = cast.t
    about = f"{game_name(t, exercise.view.variant.name)} · {t('An old mistake, not rated')}"
    return Screen.of(
        lines("### 🧩 " + t("From one of your games"), *small(about)),
        *position(cast, exercise.view),
        *choices(cast, exercise, lambda option: custom_id("solveown", game, *mistake, option)),
        colour=GOLD,
    )


def answer(cast: Cast, exercise: Exercise, chosen: Option, marks: Marks) -> Screen:
    t, solver = cast.t, marks.solver
    if marks.change is None:
        standing = t("Only the first try counts.")
    else:
        change = f"{marks.change:+}".replace("-", "−")
        streak = " · " + t("{count} in a row", count=solver.streak) if solver.streak else ""
        standing = f"{_rating(t, solver)} ({change}){streak}"
    right, wrong = (chosen, None) if chosen in exercise.right else (exercise.right[0], chosen)
    body = [*outcome(cast, exercise.view, right, wrong), *explanation(cast, exercise, right, wrong)]
    return _answer(t, exercise, chosen, standing, body, custom_id("nextpuzzle", exercise.view.variant.name, True))


def own_answer(cast: Cast, exercise: Exercise, chosen: Option, game: str, *, returns: bool) -> Screen:
    t, better, [played] = cast.t, exercise.right[0], exercise.losses
    if returns:
        standing = t.plural("It comes back in {count} day.", "It comes back in {count} days.", DAYS_TO_RETURN)
    else:
        standing = t("It will not come back.")
    body = [
        *outcome(cast, exercise.view, better, played),
        third_choice(cast, exercise, chosen),
        *explanation(cast, exercise, better, played),
    ]
    return _answer(t, exercise, chosen, standing, body, custom_id("nextpuzzle", game, False))


def _answer(
    t: Language, exercise: Exercise, chosen: Option, standing: str, body: list[Block | None], onward: str
) -> Screen:
    return Screen.of(
        lines(f"### {mark(t, exercise, chosen)}", *small(standing)),
        *body,
        *rows([Button(t("Next puzzle"), onward, ButtonStyle.success)]),
        colour=BAIZE if chosen in exercise.right else WINE,
    )


def _rating(t: Language, solver: Solver) -> str:
    return t("Your rating: {rating}", rating=solver.rating)
