"""A puzzle's question, and its answer."""

from __future__ import annotations

from discord import ButtonStyle

from bot.computer.findings import Option
from bot.learn.exercises import Exercise
from bot.puzzles.catalogue import Puzzle
from bot.puzzles.service import DAYS_TO_RETURN, Marks, OwnMistake, Solver
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.ui.blocks import BAIZE, GOLD, WINE, Button, Screen, custom_id, lines, rows
from cogs.ui.exercise import Cast, choices, explanation, outcome_picture, position
from cogs.ui.fitting import small


def question(cast: Cast, exercise: Exercise, puzzle: Puzzle, solver: Solver) -> Screen:
    t, left = cast.t, len(exercise.view.hand)
    tricks = t.plural("{count} trick to go", "{count} tricks to go", left)
    return Screen.of(
        lines("### 🧩 " + t("Puzzle"), *small(f"{game_name(t, puzzle.game)} · {tricks} · {_rating(t, solver)}")),
        *position(cast, exercise.view),
        *choices(cast, exercise, lambda option: custom_id("solve", puzzle.id, option)),
        colour=GOLD,
    )


def own_question(cast: Cast, exercise: Exercise, mistake: OwnMistake) -> Screen:
    t = cast.t
    about = f"{game_name(t, exercise.view.variant.name)} · {t('You went wrong here once. It is not rated.')}"
    return Screen.of(
        lines("### 🧩 " + t("From one of your games"), *small(about)),
        *position(cast, exercise.view),
        *choices(cast, exercise, lambda option: custom_id("solveown", *mistake, option)),
        colour=GOLD,
    )


def answer(cast: Cast, exercise: Exercise, chosen: Option, marks: Marks) -> Screen:
    t, solver, is_right = cast.t, marks.solver, chosen in exercise.right
    if marks.change is None:
        standing = t("Only the first try counts.")
    else:
        change = f"{marks.change:+}".replace("-", "−")
        standing = f"{_rating(t, solver)} ({change}) · " + t("{count} in a row", count=solver.streak)
    right, wrong = (chosen, None) if is_right else (exercise.right[0], chosen)
    return _answer(cast, exercise, standing, right, wrong, is_right=is_right, is_own=False)


def own_answer(cast: Cast, exercise: Exercise, chosen: Option, *, returns: bool) -> Screen:
    t, [played] = cast.t, exercise.losses
    if returns:
        standing = t.plural("It comes back in {count} day.", "It comes back in {count} days.", DAYS_TO_RETURN)
    else:
        standing = t("It will not come back.")
    standing = lines(standing, t("In the game: {move}", move=cast.option(played)))
    return _answer(cast, exercise, standing, exercise.right[0], played, is_right=chosen in exercise.right, is_own=True)


def _answer(
    cast: Cast, exercise: Exercise, standing: str, right: Option, wrong: Option | None, *, is_right: bool, is_own: bool
) -> Screen:
    t, name = cast.t, custom_id("nextpuzzle", "tressette" if is_own else exercise.view.variant.name, not is_own)
    return Screen.of(
        lines("### " + (t("Right!") if is_right else t("Not the best")), *small(standing)),
        outcome_picture(cast, exercise.view, right, wrong),
        *explanation(cast, exercise, right, wrong),
        *rows([Button(t("Next puzzle"), name, ButtonStyle.success)]),
        colour=BAIZE if is_right else WINE,
    )


def _rating(t: Language, solver: Solver) -> str:
    return t("Your rating: {rating}", rating=solver.rating)
