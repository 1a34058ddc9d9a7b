"""What is asked before a game alone is given up, and the buttons that start one."""

from __future__ import annotations

from discord import ButtonStyle

from bot.table import Scene, Setup
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.table.request import terms_of
from cogs.ui.blocks import Button, Screen, custom_id, lines
from cogs.ui.confirming import confirmation
from cogs.ui.narration import Narrator
from cogs.ui.terms import LEVELS, rules_in_force
from cogs.ui.text import seat_names


def play_alone(label: str, setup: Setup) -> Button:
    return Button(label, custom_id("solowith", terms_of(setup)), ButtonStyle.primary)


def resume_or_replace_screen(t: Language, scene: Scene, asked_for: Setup) -> Screen:
    return confirmation(
        t,
        lines(t("You have an unfinished solo game:"), _so_far(t, scene)),
        lines(t("To start this one, you must give that up:"), _terms(t, asked_for)),
        yes=Button(t("Start the new one"), custom_id("solowith", terms_of(asked_for), scene.id)),
        back=_resume(t, scene),
    )


def give_up_screen(t: Language, scene: Scene) -> Screen:
    return confirmation(
        t,
        lines(t("Give up this solo game? If you just leave it, it waits for 30 days."), _so_far(t, scene)),
        yes=Button(t("Give it up"), custom_id("giveup", scene.id)),
        back=_resume(t, scene),
    )


def _resume(t: Language, scene: Scene) -> Button:
    return Button(t("Resume"), custom_id("hand", scene.id), ButtonStyle.primary)


def _so_far(t: Language, scene: Scene) -> str:
    assert scene.view is not None
    return lines(_terms(t, scene.setup), Narrator(t, {}, scene.view, seat_names(t, scene.chairs)).score())


def _terms(t: Language, setup: Setup) -> str:
    terms = rules_in_force(t, setup, alone=True)
    return lines(f"**{game_name(t, setup.game)}** · {t(LEVELS[setup.level])}", f"-# {terms}")
