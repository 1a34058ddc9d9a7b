"""What the cellar's screens have in common."""

from __future__ import annotations

from collections.abc import Sequence

from bot.cellar import Title
from bot.text.translations import Language
from bot.text.words import MAX_NAME_LENGTH, told_apart, tournament_name
from cogs.ui.text import escaped

BOTTLE = "🍷"
COMPUTER = "🤖"


def names_of(t: Language, names: Sequence[str | None], limit: int = MAX_NAME_LENGTH) -> tuple[str, ...]:
    """The names of people who are shown together, not yet escaped. None is somebody who has been erased."""
    apart = iter(told_apart(t, [name for name in names if name is not None], limit))
    return tuple(t("Former player") if name is None else next(apart) for name in names)


def named(t: Language, name: str | None) -> str:
    """One person's name, for a message."""
    return escaped(names_of(t, [name])[0])


def title_name(t: Language, title: Title) -> str:
    return tournament_name(t, title.format, title.number)


def shelf_count(ranked: int, casual: int) -> str:
    return f"{BOTTLE}{ranked}" + (f" {COMPUTER}{casual}" if casual else "")


def casual_legend(t: Language) -> str:
    return f"-# {COMPUTER} " + t("Against computers: not ranked")
