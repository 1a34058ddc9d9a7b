"""Queries for puzzle ratings, tries, and the mistakes that come back."""

from __future__ import annotations

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from data.database import Run

_THEIRS = "member IN (SELECT id FROM members WHERE user_id = ?)"
_THAT_ONE = f"{_THEIRS} AND (game_id, deal, move) = (?, ?, ?)"


class Solver(NamedTuple):
    """One person's figures, from their first tries."""

    rating: int
    streak: int
    best_streak: int
    tried: int
    solved: int


class OwnMistake(NamedTuple):
    """A place in a reviewed game."""

    game_id: str
    deal: int
    move: int  # how many had been made before it


async def solver(run: Run, user_id: int) -> Solver | None:
    rows = await run(f"SELECT {', '.join(Solver._fields)} FROM solvers WHERE user_id = ?", (user_id,))
    return next(map(Solver._make, rows), None)


async def save_solver(run: Run, user_id: int, figures: Solver) -> None:
    await run("INSERT OR REPLACE INTO solvers VALUES (?, ?, ?, ?, ?, ?)", (user_id, *figures))


async def tries(run: Run, user_id: int) -> dict[str, float]:
    """When each puzzle was last answered."""
    return dict(await run("SELECT puzzle, answered_at FROM puzzle_tries WHERE user_id = ?", (user_id,)))


async def note_try(run: Run, user_id: int, puzzle: str, is_right: bool, now: float) -> bool:
    """Returns whether it was the first."""
    sql = "UPDATE puzzle_tries SET answered_at = ? WHERE user_id = ? AND puzzle = ? RETURNING 1"
    if await run(sql, (now, user_id, puzzle)):
        return False
    await run("INSERT INTO puzzle_tries VALUES (?, ?, ?, ?)", (user_id, puzzle, is_right, now))
    return True


async def add_mistakes(
    run: Run, user_id: int, game_id: str, seat: int, moves: Sequence[tuple[int, int]], due_at: float
) -> None:
    sql = """
        INSERT OR IGNORE INTO own_mistakes
        SELECT member, g.id, json_extract(value, '$[0]'), json_extract(value, '$[1]'), ?
        FROM games g JOIN results ON game = number JOIN members m ON m.id = member, json_each(?)
        WHERE g.id = ? AND user_id = ? AND seat = ? AND credited
    """
    await run(sql, (due_at, json.dumps(moves), game_id, user_id, seat))


async def mistake_due(run: Run, user_id: int, now: float) -> OwnMistake | None:
    sql = f"SELECT game_id, deal, move FROM own_mistakes WHERE {_THEIRS} AND due_at <= ? ORDER BY due_at, rowid LIMIT 1"
    return next(map(OwnMistake._make, await run(sql, (user_id, now))), None)


async def put_off_mistake(run: Run, user_id: int, mistake: OwnMistake, now: float, until: float | None) -> None:
    """One that is due, until then, or with None for good."""
    await run(f"UPDATE own_mistakes SET due_at = ? WHERE {_THAT_ONE} AND due_at <= ?", (until, user_id, *mistake, now))


async def is_pending(run: Run, user_id: int, mistake: OwnMistake) -> bool:
    return bool(await run(f"SELECT 1 FROM own_mistakes WHERE {_THAT_ONE} AND due_at IS NOT NULL", (user_id, *mistake)))


async def describe_tries(run: Run, user_id: int) -> list[dict[str, object]]:
    rows = await run("SELECT puzzle, is_right, answered_at FROM puzzle_tries WHERE user_id = ? ORDER BY 3", (user_id,))
    return [
        {"puzzle": puzzle, "first_try_right": bool(right), "last_answered": _time(at)} for puzzle, right, at in rows
    ]


async def describe_mistakes(run: Run, user_id: int) -> list[dict[str, object]]:
    rows = await run(f"SELECT game_id, deal, move, due_at FROM own_mistakes WHERE {_THEIRS}", (user_id,))
    return [{"game_id": game, "deal": deal, "move": move + 1, "comes_back": _time(at)} for game, deal, move, at in rows]


async def erase(run: Run, user_id: int) -> None:
    await run("DELETE FROM solvers WHERE user_id = ?", (user_id,))
    await run("DELETE FROM puzzle_tries WHERE user_id = ?", (user_id,))
    await run(f"DELETE FROM own_mistakes WHERE {_THEIRS}", (user_id,))


def _time(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
