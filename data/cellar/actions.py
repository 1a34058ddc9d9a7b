"""The log of what managers did."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from data.cellar.members import Member
from data.database import Run


class Request(NamedTuple):
    """What a manager asks for. A void has a game; an adjustment or a prize has a member, a kind and bottles."""

    deed: str
    reason: str = ""
    game: int | None = None
    member: int | None = None
    kind: str | None = None
    bottles: int | None = None
    details: Mapping[str, Any] | None = None  # which settings, or which tournament


class Action(NamedTuple):
    """A line of the log, or one that waits for its confirmation."""

    id: int
    request: Request
    game_id: str | None
    season: int
    asked_at: float
    done_at: float | None
    undone_at: float | None
    actor: Member | None  # None: the bot itself
    target: Member | None
    undone_by: Member | None


_ACTIONS = """
    SELECT a.id, deed, reason, game, member, a.kind, bottles, details, g.id, a.season, asked_at, done_at, undone_at,
           x.id, x.user_id, x.name, y.id, y.user_id, y.name, z.id, z.user_id, z.name
    FROM actions a LEFT JOIN games g ON g.number = game LEFT JOIN members x ON x.id = actor
    LEFT JOIN members y ON y.id = member LEFT JOIN members z ON z.id = undone_by
    WHERE a.cellar = ? AND
"""


async def add(run: Run, cellar: int, season: int, month: str, actor: int | None, now: float, request: Request) -> int:
    values = (cellar, season, month, actor, now, *request[:-1], request.details and json.dumps(request.details))
    columns = f"cellar, season, month, actor, asked_at, {', '.join(Request._fields)}"
    [(action_id,)] = await run(
        f"INSERT INTO actions ({columns}) VALUES ({', '.join('?' * len(values))}) RETURNING id", values
    )
    return int(action_id)


async def mark_done(run: Run, action_id: int, now: float, month: str) -> None:
    await run("UPDATE actions SET done_at = ?, month = ? WHERE id = ?", (now, month, action_id))


async def mark_undone(run: Run, action_id: int, now: float, member: int) -> None:
    await run("UPDATE actions SET undone_at = ?, undone_by = ? WHERE id = ?", (now, member, action_id))


async def mark_redone(run: Run, action_id: int) -> None:
    await run("UPDATE actions SET undone_at = NULL, undone_by = NULL WHERE id = ?", (action_id,))


async def set_details(run: Run, action_id: int, details: Mapping[str, Any]) -> None:
    await run("UPDATE actions SET details = ? WHERE id = ?", (json.dumps(details), action_id))


async def standing_prizes(run: Run, cellar: int, tournament: int) -> list[int]:
    sql = """
        SELECT id FROM actions
        WHERE cellar = ? AND deed = 'prize' AND undone_at IS NULL AND json_extract(details, '$.number') = ?
    """
    return [action_id for (action_id,) in await run(sql, (cellar, tournament))]


async def drop(run: Run, action_id: int) -> None:
    await run("DELETE FROM actions WHERE id = ?", (action_id,))


async def drop_unconfirmed(run: Run, asked_before: float) -> None:
    await run("DELETE FROM actions WHERE done_at IS NULL AND asked_at < ?", (asked_before,))


async def with_id(run: Run, cellar: int, action_id: int) -> Action | None:
    return next(map(_action, await run(f"{_ACTIONS} a.id = ?", (cellar, action_id))), None)


async def count(run: Run, cellar: int) -> int:
    [(done,)] = await run("SELECT count(done_at) FROM actions WHERE cellar = ?", (cellar,))
    return int(done)


async def newest(run: Run, cellar: int, offset: int, limit: int) -> list[Action]:
    sql = f"{_ACTIONS} done_at IS NOT NULL ORDER BY a.id DESC LIMIT ? OFFSET ?"
    return list(map(_action, await run(sql, (cellar, limit, offset))))


async def after(run: Run, cellar: int, action_id: int, limit: int) -> list[Action]:
    sql = f"{_ACTIONS} done_at IS NOT NULL AND a.id > ? ORDER BY a.id LIMIT ?"
    return list(map(_action, await run(sql, (cellar, action_id, limit))))


def _action(row: Any) -> Action:
    request = Request._make((*row[1:7], row[7] and json.loads(row[7])))
    people = (Member._make(row[start : start + 3]) if row[start] else None for start in (13, 16, 19))
    return Action._make((row[0], request, *row[8:13], *people))
