"""Finished tournaments and their champions."""

from __future__ import annotations

from typing import NamedTuple

from data.database import Run


class Title(NamedTuple):
    """Which of a server's tournaments."""

    format: str
    number: int
    game: str


async def add(run: Run, cellar: int, key: str, title: Title, now: float) -> int | None:
    """Store a title and return its id, or None if the key is already there."""
    sql = """
        INSERT INTO titles (cellar, key, format, number, kind, won_at) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING RETURNING id
    """
    return next((title_id for (title_id,) in await run(sql, (cellar, key, *title, now))), None)


async def add_holder(run: Run, title_id: int, member: int) -> None:
    await run("INSERT OR IGNORE INTO title_holders VALUES (?, ?)", (title_id, member))


async def holders(run: Run, cellar: int) -> list[tuple[Title, str | None]]:
    """Each champion's name, with the newest tournament first."""
    sql = """
        SELECT format, number, kind, name FROM titles JOIN title_holders ON title = titles.id
        JOIN members ON members.id = member WHERE titles.cellar = ? AND NOT voided ORDER BY title DESC, member
    """
    return [(Title(*title), name) for *title, name in await run(sql, (cellar,))]


async def any_in(run: Run, cellar: int) -> bool:
    return bool(list(await run("SELECT 1 FROM titles WHERE cellar = ? LIMIT 1", (cellar,))))


async def of_member(run: Run, member: int) -> list[Title]:
    """Newest first."""
    sql = """
        SELECT format, number, kind FROM title_holders JOIN titles ON id = title
        WHERE member = ? AND NOT voided ORDER BY id DESC
    """
    return [Title(*row) for row in await run(sql, (member,))]
