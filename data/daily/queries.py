"""Queries for the daily deals and the tries at them."""

from __future__ import annotations

from typing import Any, NamedTuple

from data.database import Run

DELETED_AT_ONCE = 500  # tries in one write, so that no move waits long


class DealRow(NamedTuple):
    """One place's deal of one day."""

    id: int
    guild_id: int
    day: str
    ends_at: float
    secret: str
    follows: int | None
    expert_points: int | None


class TryRow(NamedTuple):
    """One person's try. It is on the day's board if it has a streak."""

    deal: int
    user_id: int
    name: str
    game_id: str
    ended_at: float | None
    points: int | None
    streak: int
    is_shared: bool
    downtime: float | None  # all of the bot's until it was finished, in seconds


async def _deal(run: Run, where: str, *parameters: object) -> DealRow | None:
    rows = await run(f"SELECT * FROM daily_deals WHERE {where} ORDER BY id DESC LIMIT 1", parameters)
    return next(map(DealRow._make, rows), None)


async def _tries(run: Run, where: str, *parameters: object) -> list[TryRow]:
    return list(map(TryRow._make, await run(f"SELECT * FROM daily_tries WHERE {where}", parameters)))


async def deal(run: Run, deal_id: int) -> DealRow | None:
    return await _deal(run, "id = ?", deal_id)


async def latest_deal(run: Run, guild_id: int) -> DealRow | None:
    return await _deal(run, "guild_id = ?", guild_id)


async def deal_of_day(run: Run, guild_id: int, day: str) -> DealRow | None:
    return await _deal(run, "guild_id = ? AND day = ?", guild_id, day)


async def add_deal(run: Run, guild_id: int, day: str, ends_at: float, secret: str, follows: int | None) -> DealRow:
    sql = "INSERT INTO daily_deals (guild_id, day, ends_at, secret, follows) VALUES (?, ?, ?, ?, ?) RETURNING *"
    [row] = await run(sql, (guild_id, day, ends_at, secret, follows))
    return DealRow._make(row)


async def set_day(run: Run, deal_id: int, day: str, ends_at: float) -> None:
    await run("UPDATE daily_deals SET day = ?, ends_at = ? WHERE id = ?", (day, ends_at, deal_id))


async def set_expert_points(run: Run, deal_id: int, points: int) -> None:
    await run("UPDATE daily_deals SET expert_points = ? WHERE id = ?", (points, deal_id))


async def try_at(run: Run, deal_id: int | None, user_id: int) -> TryRow | None:
    return next(iter(await _tries(run, "deal = ? AND user_id = ?", deal_id, user_id)), None)


async def last_counted_try(run: Run, before: DealRow, user_id: int) -> TryRow | None:
    """A person's latest that was finished in time, at an earlier deal of the same place."""
    where = """
        user_id = ? AND deal < ? AND streak > 0 AND (SELECT guild_id FROM daily_deals WHERE id = deal) = ?
        ORDER BY deal DESC LIMIT 1
    """
    return next(iter(await _tries(run, where, user_id, before.id, before.guild_id)), None)


async def try_of_game(run: Run, game_id: str) -> TryRow | None:
    return next(iter(await _tries(run, "game_id = ?", game_id)), None)


async def add_try(run: Run, deal_id: int, user_id: int, name: str, game_id: str) -> TryRow:
    sql = "INSERT INTO daily_tries (deal, user_id, name, game_id) VALUES (?, ?, ?, ?) RETURNING *"
    [row] = await run(sql, (deal_id, user_id, name, game_id))
    return TryRow._make(row)


async def finish_try(run: Run, game_id: str, ended_at: float, points: int | None, streak: int, downtime: float) -> None:
    sql = """
        UPDATE daily_tries SET (ended_at, points, streak, downtime) = (?, ?, ?, ?)
        WHERE game_id = ? AND ended_at IS NULL
    """
    await run(sql, (ended_at, points, streak, downtime, game_id))


async def set_shared(run: Run, game_id: str, is_shared: bool) -> bool:
    """False if that is how it was already."""
    sql = "UPDATE daily_tries SET is_shared = :to WHERE game_id = :id AND is_shared != :to RETURNING 1"
    return bool(list(await run(sql, {"to": is_shared, "id": game_id})))


async def best(run: Run, deal_id: int, limit: int) -> list[TryRow]:
    return await _tries(run, "deal = ? AND streak > 0 ORDER BY points DESC, ended_at LIMIT ?", deal_id, limit)


async def count_above(run: Run, deal_id: int, points: int) -> int:
    sql = "SELECT count(*) FROM daily_tries INDEXED BY daily_boards WHERE deal = ? AND points > ? AND streak > 0"
    [(count,)] = await run(sql, (deal_id, points))
    return int(count)


async def results(run: Run, column: str, value: int) -> list[dict[str, Any]]:
    """The tries with this `user_id` or `guild_id`, fit for a download: they hold nothing of the cards."""
    names = ("server_id", "day", "user_id", "name", "game_id", "points", "expert_points", "streak", "shared")
    sql = f"""
        SELECT CAST(guild_id AS TEXT), day, CAST(user_id AS TEXT), name, game_id, points, expert_points, streak,
               is_shared
        FROM daily_deals JOIN daily_tries ON deal = id WHERE {column} = ? ORDER BY id, user_id
    """
    return [dict(zip(names, row, strict=True)) for row in await run(sql, (value,))]


async def open_deals_tried_by(run: Run, user_id: int, now: float) -> list[DealRow]:
    sql = "SELECT d.* FROM daily_tries JOIN daily_deals d ON id = deal WHERE user_id = ? AND ends_at > ?"
    return list(map(DealRow._make, await run(sql, (user_id, now))))


async def delete_tries_of(run: Run, user_id: int) -> None:
    await run("DELETE FROM daily_tries WHERE user_id = ?", (user_id,))


async def add_mark(run: Run, deal_id: int, mark: bytes) -> None:
    await run("INSERT OR IGNORE INTO daily_marks VALUES (?, ?)", (deal_id, mark))


async def has_mark(run: Run, deal_id: int, mark: bytes) -> bool:
    return bool(list(await run("SELECT 1 FROM daily_marks WHERE deal = ? AND mark = ?", (deal_id, mark))))


async def delete_old_marks(run: Run, now: float) -> None:
    await run("DELETE FROM daily_marks WHERE (SELECT ends_at FROM daily_deals WHERE id = deal) <= ?", (now,))


async def delete_some_of_place(run: Run, guild_id: int) -> bool:
    """False once nothing is left."""
    some = "SELECT game_id FROM daily_deals JOIN daily_tries ON deal = id WHERE guild_id = ? LIMIT ?"
    if list(await run(f"DELETE FROM daily_tries WHERE game_id IN ({some}) RETURNING 1", (guild_id, DELETED_AT_ONCE))):
        return True
    await run("DELETE FROM daily_deals WHERE guild_id = ?", (guild_id,))
    return False
