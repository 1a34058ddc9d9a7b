"""What the cellar's screens have in common."""

from __future__ import annotations

from collections.abc import Callable

from bot.translations import Language
from bot.words import MAX_NAME_LENGTH
from cogs.ui.blocks import Button
from cogs.ui.text import escaped

BOTTLE = "🍷"
COMPUTER = "🤖"


def named(t: Language, name: str | None, limit: int = MAX_NAME_LENGTH) -> str:
    """A member's name as plain text, or what stands for a person who has been erased."""
    return t("Former player") if name is None else escaped(name, limit)


def shelf_count(ranked: int, casual: int) -> str:
    return f"{BOTTLE}{ranked}" + (f" {COMPUTER}{casual}" if casual else "")


def casual_legend(t: Language) -> str:
    return f"-# {COMPUTER} " + t("Against computers: not ranked")


def pager(t: Language, page: int, pages: int, id_of: Callable[[int], str]) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button(t("Previous"), id_of(max(page - 1, 0)), disabled=page == 0),
        Button(t("Next"), id_of(page + 1), disabled=page + 1 == pages),
    ]


def page_note(t: Language, page: int, pages: int) -> str | None:
    return "-# " + t("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None
