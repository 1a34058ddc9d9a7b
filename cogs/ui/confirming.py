"""The one way to ask "are you sure?"."""

from __future__ import annotations

from dataclasses import replace

from discord import ButtonStyle

from bot.text.translations import Language
from cogs.ui.blocks import GREY, Button, Screen, rows


def confirmation(t: Language, *text: str | None, yes: Button | str, back: Button | str) -> Screen:
    """A question, the deed in red, and a way back. A bare `custom_id` is labelled Confirm, or Back."""
    yes = Button(t("Confirm"), yes) if isinstance(yes, str) else yes
    back = Button(t("Back"), back) if isinstance(back, str) else back
    return Screen.of(*text, *rows([replace(yes, style=ButtonStyle.danger), back]), colour=GREY)
