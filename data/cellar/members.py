"""A server's cellar and the people in it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from data.database import Run


class CellarRow(NamedTuple):
    """A server's record."""

    id: int
    season: int
    stale_from: int | None


class Member(NamedTuple):
    """An erased person keeps only `id`."""

    id: int
    user_id: int | None
    name: str | None


class Membership(NamedTuple):
    """A person in one server."""

    guild_id: int | None  # None: the server is being deleted
    cellar: int
    member: int
    name: str


NO_CELLAR = CellarRow(0, 1, None)
NO_MEMBER = Member(0, None, None)


async def find_cellar(run: Run, guild_id: int) -> CellarRow:
    """A server that has stored nothing gets a cellar that no row refers to."""
    rows = await run("SELECT id, season, stale_from FROM cellars WHERE guild_id = ?", (guild_id,))
    return next((CellarRow(*row) for row in rows), NO_CELLAR)


async def open_cellar(run: Run, guild_id: int) -> CellarRow:
    cellar = await find_cellar(run, guild_id)
    if cellar is NO_CELLAR:
        [row] = await run("INSERT INTO cellars (guild_id) VALUES (?) RETURNING id, season, stale_from", (guild_id,))
        return CellarRow(*row)
    return cellar


async def find_member(run: Run, cellar: int, user_id: int) -> Member:
    rows = await run("SELECT id, user_id, name FROM members WHERE cellar = ? AND user_id = ?", (cellar, user_id))
    return next((Member(*row) for row in rows), NO_MEMBER)


async def enrol(run: Run, cellar: int, names: Mapping[int, str]) -> dict[int, int]:
    """Note people's newest names, and return the member that stands for each user id."""
    if not names:
        return {}
    sql = (
        f"INSERT INTO members (cellar, user_id, name) VALUES {', '.join(['(?, ?, ?)'] * len(names))}"
        " ON CONFLICT DO UPDATE SET name = excluded.name RETURNING user_id, id"
    )
    return dict(await run(sql, [value for user_id, name in names.items() for value in (cellar, user_id, name)]))


async def rename(run: Run, member: Member, name: str) -> None:
    """The user's id is asked for too, or this could give an erased person their name back."""
    await run("UPDATE members SET name = ? WHERE id = ? AND user_id = ?", (name, member.id, member.user_id))


async def every_cellar(run: Run) -> list[int]:
    return [cellar for (cellar,) in await run("SELECT id FROM cellars WHERE guild_id IS NOT NULL", ())]


async def after(run: Run, cellar: int, user_id: int, limit: int) -> list[Member]:
    """A server's people in the order of their user ids, without the erased."""
    sql = "SELECT id, user_id, name FROM members WHERE cellar = ? AND user_id > ? ORDER BY user_id LIMIT ?"
    return [Member(*row) for row in await run(sql, (cellar, user_id, limit))]


async def memberships(run: Run, user_id: int) -> list[Membership]:
    sql = """
        SELECT guild_id, cellar, members.id, name FROM members JOIN cellars ON cellars.id = cellar
        WHERE user_id = ? ORDER BY cellar
    """
    return [Membership(*row) for row in await run(sql, (user_id,))]
