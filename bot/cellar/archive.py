"""Stored games, as the rest of the bot sees them."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace

from bot.cellar.ratings import Verdict
from bot.cellar.settling import SETUP
from bot.engine import Record
from bot.table import Participant, Setup
from data.cellar import Run, games, members
from data.cellar.games import Played

GAMES_A_PAGE = 5

_WON: dict[str | None, bool] = {Verdict.WON: True, Verdict.LOST: False}


@dataclass(frozen=True, slots=True)
class Payout:
    """What a game left one person with. The totals are that season's ranked and unranked bottles."""

    user_id: int
    name: str
    seat: int
    bottles: int
    total: int
    casual_total: int
    rating: int | None
    rating_change: int | None


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: str
    setup: Setup
    record: Record
    participants: tuple[Participant, ...]
    ranked: bool


@dataclass(frozen=True, slots=True)
class History:
    user_id: int
    games: tuple[Played, ...]  # newest first
    page: int
    pages: int


def page_within(page: int, entries: int, a_page: int) -> tuple[int, int]:
    """The nearest page that exists, counted from 0, and how many there are."""
    pages = max(1, -(-entries // a_page))
    return min(page, pages - 1), pages


def seat_names(played: Played) -> tuple[str | None, ...]:
    """The name of whoever played most of each seat, or else sat in it. None: a computer, or an erased person."""
    people = sorted(played.people, key=lambda person: person[1].credited)
    names = {result.seat: member.name for member, result in people}
    return tuple(map(names.get, range(played.game.seats)))


def record_names(played: Played) -> tuple[str, ...]:
    """A record is in no language, so a seat without a name goes by its number."""
    return tuple(name or f"#{seat + 1}" for seat, name in enumerate(seat_names(played)))


async def payouts(run: Run, game_id: str) -> tuple[Payout, ...]:
    played = await games.with_id(run, game_id)
    return tuple(
        Payout(who.user_id, who.name, got.seat, got.bottles, got.total, got.casual_total, got.rating, got.rating_change)
        for who, got in (played.people if played else ())
        if who.user_id is not None and who.name is not None
    )


async def find(run: Run, guild_id: int, game_id: str) -> Played | None:
    cellar, played = await members.find_cellar(run, guild_id), await games.with_id(run, game_id)
    return played if played and played.game.cellar == cellar.id else None


async def load(run: Run, guild_id: int, game_id: str) -> StoredGame | None:
    played = await find(run, guild_id, game_id)
    if played is None:
        return None
    setup, text = (await games.records(run, [played.number]))[played.number]
    record = replace(await asyncio.to_thread(Record.loads, text), names=record_names(played))
    people = tuple(
        Participant(who.user_id, who.name, got.seat, bool(got.credited), bool(got.forfeited), _WON.get(got.verdict))
        for who, got in played.people
        if who.user_id is not None and who.name is not None
    )
    return StoredGame(game_id, SETUP.validate_json(setup), record, people, played.game.ranked)


async def history(run: Run, guild_id: int, user_id: int, page: int) -> History:
    cellar = await members.find_cellar(run, guild_id)
    member = await members.find_member(run, cellar.id, user_id)
    page, pages = page_within(page, await games.count_of_member(run, member.id), GAMES_A_PAGE)
    listed = await games.newest_of_member(run, member.id, page * GAMES_A_PAGE, GAMES_A_PAGE)
    return History(user_id, tuple(listed), page, pages)
