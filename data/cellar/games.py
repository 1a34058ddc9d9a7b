"""Finished games, their records, and each person's result."""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from data.cellar.members import Member
from data.database import Run

REAL_CARDS = "real_cards"  # the occasion of a reported game, which has no score and no record


class GameRow(NamedTuple):
    """A closed game, without its moves."""

    id: str
    cellar: int
    season: int
    month: str
    ended_at: float
    ending: str
    kind: str
    seats: int
    level: str
    ranked: bool
    win: str | None
    winners: Sequence[int]
    score: Sequence[int]
    deals: int
    voided: bool = False
    occasion: str = "friendly"
    counts: bool = True  # towards wins, streaks, ratings and bottles
    sealed_until: float = 0  # may be infinite
    seal: str | None = None

    @property
    def with_real_cards(self) -> bool:
        return self.occasion == REAL_CARDS


class ResultRow(NamedTuple):
    """One person's part in a game."""

    member: int
    seat: int
    side: int
    credited: bool
    forfeited: bool
    verdict: str | None
    bottles: int
    points: int
    declarations: int
    rated_in: str | None
    streak: int = 0
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None
    rating_change: int | None = None
    total: int = 0
    casual_total: int = 0


class Played(NamedTuple):
    """A game with its people, in the order of their seats."""

    number: int
    game: GameRow
    people: tuple[tuple[Member, ResultRow], ...]


_PLAYED = f"""
    SELECT number, {", ".join(f"g.{name}" for name in GameRow._fields)}, m.id, m.user_id, m.name,
           {", ".join(f"r.{name}" for name in ResultRow._fields)}
    FROM games g LEFT JOIN results r ON r.game = number LEFT JOIN members m ON m.id = r.member
    WHERE number IN ({{numbers}}) ORDER BY number, r.seat, r.member
"""


_NOT_SEALED = "NOT IN (SELECT number FROM games INDEXED BY sealed_games WHERE sealed_until > 0 AND sealed_until > ?)"


def _marks(values: Sequence[object]) -> str:
    return f"({', '.join('?' * len(values))})"


async def add_game(run: Run, game: GameRow) -> int | None:
    """Store a game and return its number, or None if it is already there."""
    values = game._replace(winners=json.dumps(game.winners), score=json.dumps(game.score))  # type: ignore[arg-type]
    sql = f"INSERT INTO games ({', '.join(game._fields)}) VALUES {_marks(game)} ON CONFLICT DO NOTHING RETURNING number"
    return next((number for (number,) in await run(sql, values)), None)


async def add_record(run: Run, number: int, setup: str, record: str) -> None:
    await run("INSERT INTO records VALUES (?, ?, ?)", (number, setup, zlib.compress(record.encode())))


async def add_results(run: Run, number: int, results: Sequence[ResultRow]) -> None:
    rows = [(number, *result) for result in results]
    sql = f"INSERT INTO results (game, {', '.join(ResultRow._fields)}) VALUES {', '.join(map(_marks, rows))}"
    await run(sql, [value for row in rows for value in row])


async def set_voided(run: Run, number: int, voided: bool) -> None:
    await run("UPDATE games SET voided = ? WHERE number = ?", (voided, number))
    await run("UPDATE results SET voided = ? WHERE game = ?", (voided, number))


async def seal_until(run: Run, seal: str, moment: float) -> None:
    await run("UPDATE games SET sealed_until = ?1 WHERE seal = ?2 AND sealed_until != ?1", (moment, seal))


async def unseal(run: Run, seal: str) -> None:
    await run("UPDATE games SET sealed_until = 0, seal = NULL WHERE seal = ?", (seal,))


async def with_id(run: Run, game_id: str) -> Played | None:
    return next(iter(await _played(run, "SELECT number FROM games WHERE id = ?", game_id)), None)


async def after(run: Run, cellar: int, number: int, limit: int) -> list[Played]:
    """A server's games that follow this one, oldest first."""
    numbers = "SELECT number FROM games WHERE cellar = ? AND number > ? ORDER BY number LIMIT ?"
    return await _played(run, numbers, cellar, number, limit)


async def newest(run: Run, cellar: int, now: float, limit: int) -> list[Played]:
    numbers = "SELECT number FROM games WHERE cellar = ? AND sealed_until <= ? ORDER BY number DESC LIMIT ?"
    return (await _played(run, numbers, cellar, now, limit))[::-1]


async def of_member_after(run: Run, member: int, number: int, limit: int) -> list[Played]:
    numbers = "SELECT game FROM results WHERE member = ? AND game > ? ORDER BY game LIMIT ?"
    return await _played(run, numbers, member, number, limit)


async def newest_of_member(run: Run, member: int, now: float, offset: int, limit: int) -> list[Played]:
    numbers = f"SELECT game FROM results WHERE member = ? AND game {_NOT_SEALED} ORDER BY game DESC LIMIT ? OFFSET ?"
    return (await _played(run, numbers, member, now, limit, offset))[::-1]


async def count_of_member(run: Run, member: int, now: float) -> int:
    [(count,)] = await run(f"SELECT count(*) FROM results WHERE member = ? AND game {_NOT_SEALED}", (member, now))
    return int(count)


async def records(run: Run, numbers: Sequence[int]) -> dict[int, tuple[str, str]]:
    """The setup and the record of each game that is still there, as JSON."""
    rows = await run(f"SELECT game, setup, record FROM records WHERE game IN {_marks(numbers)}", numbers)
    return {number: (setup, zlib.decompress(record).decode()) for number, setup, record in rows}


async def _played(run: Run, numbers: str, *parameters: object) -> list[Played]:
    rows = await run(_PLAYED.format(numbers=numbers), parameters)
    return [_gather(number, list(group)) for number, group in groupby(rows, key=lambda row: row[0])]


def _gather(number: int, rows: Sequence[Any]) -> Played:
    split = 1 + len(GameRow._fields)
    fields = dict(zip(GameRow._fields, rows[0][1:split], strict=True))
    fields |= {name: bool(fields[name]) for name in ("ranked", "voided", "counts")}
    fields |= {name: json.loads(fields[name]) for name in ("winners", "score")}
    people = ((Member._make(row[split : split + 3]), ResultRow._make(row[split + 3 :])) for row in rows if row[split])
    return Played(number, GameRow(**fields), tuple(people))
