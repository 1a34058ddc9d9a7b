"""The one way to turn pages. They count from 0."""

from __future__ import annotations

from collections.abc import Callable

from bot.text.translations import Language
from cogs.ui.blocks import Button


def pager(t: Language, page: int, pages: int, id_of: Callable[[int], str]) -> list[Button]:
    """Both buttons stay at either end, so that neither slides under a finger. A single page has none."""
    if pages <= 1:
        return []
    return [
        Button(t("Previous"), id_of(max(page - 1, 0)), disabled=page == 0),
        Button(t("Next"), id_of(min(page + 1, pages - 1)), disabled=page + 1 == pages),
    ]


def page_note(t: Language, page: int, pages: int) -> str | None:
    """For pages whose headings do not tell them apart."""
    return "-# " + t("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None
