"""The one way to turn pages. They count from 0."""

from __future__ import annotations

from collections.abc import Callable

from bot.text.translations import Language
from cogs.ui.blocks import Button


def pager(t: Language, page: int, pages: int, id_of: Callable[[int], str]) -> list[Button]:
    """Both buttons stay at either end, so that neither slides under a finger. A single page has none."""
    if pages <= 1:
        return []
    is_first, is_last = page == 0, page + 1 == pages
    return [
        Button(t("Previous"), "firstpage" if is_first else id_of(page - 1), disabled=is_first),
        Button(t("Next"), "lastpage" if is_last else id_of(page + 1), disabled=is_last),
    ]


def page_note(t: Language, page: int, pages: int) -> str | None:
    """For pages whose headings do not tell them apart."""
    return "-# " + t("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None
