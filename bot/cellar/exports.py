"""A server's record, or one person's data, as files. Reads go a page at a time, and the writing is done in a thread."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from bot.cellar.archive import record_names
from bot.cellar.documents import Document, File
from bot.cellar.ratings import shown
from bot.core.personal import PersonalData, Row
from data.cellar import ALL, actions, boards, games, members, titles
from data.cellar.actions import Action
from data.cellar.games import Played, ResultRow
from data.cellar.members import Member, Membership
from data.database import Run

T = TypeVar("T")

ROWS_A_STEP = 50

_GAME_COLUMNS = ("game_id", "ended_at", "season", "game", "ending", "ranked", "voided", "win", "score", "deals")
_LATER_COLUMNS = ("occasion", "counts")  # last, so that a spreadsheet made for the columns before them still fits
_RESULT_COLUMNS = (
    "user_id", "name", "seat", "result", "credited", "forfeited", "bottles", "points", "declarations", "rating"
)  # fmt: skip
_TALLY_COLUMNS = ("user_id", "name", "period", "game", "bottles", "unranked_bottles")
_LOG_COLUMNS = (
    "at", "action", "season", "by_user_id", "by_name", "game_id", "user_id", "name", "game", "bottles", "reason",
    "undone_at", "undone_by_user_id", "undone_by_name", "details",
)  # fmt: skip


async def server_files(
    run: Run, data_stores: Sequence[PersonalData], guild_id: int, limit: int, now: float
) -> AsyncIterator[File]:
    cellar = (await members.find_cellar(run, guild_id)).id
    tally = Document("tally", limit, _TALLY_COLUMNS), Document("tally", limit)
    log = Document("log", limit, _LOG_COLUMNS), Document("log", limit)
    sheet, whole = Document("games", limit, _GAME_COLUMNS + _RESULT_COLUMNS + _LATER_COLUMNS), Document("games", limit)
    async for people in _pages(partial(members.after, run, cellar), lambda member: member.user_id or 0):
        rows = [_person(member) | row for member in people for row in await _tally(run, cellar, member.id)]
        for file in await _write(tally, rows):
            yield file
    async for done in _pages(partial(actions.after, run, cellar), lambda action: action.id):
        for file in await _write(log, list(map(_action, done))):
            yield file
    async for batch in _unsealed(partial(games.after, run, cellar), now):
        records = await games.records(run, [played.number for played in batch])
        for file in await _write([sheet], _result_lines(batch)) + await _write([whole], _games(batch, records)):
            yield file
    for document in (*tally, sheet, whole, *log):
        yield await asyncio.to_thread(document.close)
    for store in data_stores:
        for stem, kept in (await store.about_server(guild_id)).items():
            columns = list({column: None for row in kept for column in row})
            for file in await _whole([Document(stem, limit, columns), Document(stem, limit)], kept):
                yield file


async def personal_files(
    run: Run, data_stores: Sequence[PersonalData], user_id: int, limit: int, now: float
) -> AsyncIterator[File]:
    """What is stored about one person in every server. It names nobody else."""
    servers, played_in, log = (Document(stem, limit) for stem in ("your-servers", "your-games", "your-log"))
    for home in await members.memberships(run, user_id):
        if home.guild_id is None:
            continue
        summary = {
            "tally": await _tally(run, home.cellar, home.member),
            "champion_of_seasons": await boards.titles(run, home.cellar, home.member),
            "champion_of_tournaments": [title._asdict() for title in await titles.of_member(run, home.member)],
        }
        for file in await _write([servers], [_server(home) | _person(Member(0, user_id, home.name)) | summary]):
            yield file
        async for batch in _unsealed(partial(games.of_member_after, run, home.member), now):
            records = await games.records(run, [played.number for played in batch])
            for file in await _write([played_in], _own_games(home, batch, records)):
                yield file
        async for done in _pages(partial(actions.after, run, home.cellar), lambda action: action.id):
            for file in await _write([log], _own_actions(home, done)):
                yield file
    for document in (servers, played_in, log):
        yield await asyncio.to_thread(document.close)
    for store in data_stores:
        for stem, kept in (await store.about_person(user_id)).items():
            for file in await _whole([Document(stem, limit)], kept):
                yield file


async def _pages(after: Callable[[int, int], Awaitable[list[T]]], key: Callable[[T], int]) -> AsyncIterator[list[T]]:
    last = 0
    while page := await after(last, ROWS_A_STEP):
        yield page
        last = key(page[-1])


async def _unsealed(after: Callable[[int, int], Awaitable[list[Played]]], now: float) -> AsyncIterator[list[Played]]:
    async for page in _pages(after, lambda played: played.number):
        yield [played for played in page if played.game.sealed_until <= now]


async def _write(documents: Sequence[Document], rows: Iterable[Row]) -> list[File]:
    return await asyncio.to_thread(lambda: [file for document in documents for file in document.add(rows)])


async def _whole(documents: Sequence[Document], rows: Sequence[Row]) -> list[File]:
    """The files that hold these rows and no more. There are none for no rows."""
    return await _write(documents, rows) + [await asyncio.to_thread(each.close) for each in documents] if rows else []


async def _tally(run: Run, cellar: int, member: int) -> list[dict[str, object]]:
    return [
        {"period": _period(period), "game": kind, "bottles": bottles, "unranked_bottles": casual}
        for period, kind, bottles, casual in await boards.tally(run, cellar, member)
    ]


def _period(period: str) -> str:
    return "all time" if period == ALL else f"season {period}" if period.isdigit() else f"month {period}"


def _games(batch: Sequence[Played], records: Mapping[int, tuple[str, str]]) -> Iterator[Row]:
    for played in batch:
        people = [_person(member) | _result(played, result) for member, result in played.people]
        record = _record(played, records)
        yield _game(played) | {"players": people, "record": record and record | {"names": record_names(played)}}


def _record(played: Played, records: Mapping[int, tuple[str, str]]) -> dict[str, object] | None:
    return None if played.game.with_real_cards else dict(json.loads(records[played.number][1]))


def _result_lines(batch: Sequence[Played]) -> Iterator[Row]:
    for played in batch:
        game = _game(played)
        yield from [game | _person(member) | _result(played, result) for member, result in played.people] or [game]


def _own_games(home: Membership, batch: Sequence[Played], records: Mapping[int, tuple[str, str]]) -> Iterator[Row]:
    for played in batch:
        own = next(result for member, result in played.people if member.id == home.member)
        yield _server(home) | _game(played) | _result(played, own) | {"record": _record(played, records)}


def _own_actions(home: Membership, done: Sequence[Action]) -> Iterator[Row]:
    for action in done:
        people = {"actor": action.actor, "target": action.target, "undone_by": action.undone_by}
        own = {role: member for role, member in people.items() if member and member.id == home.member}
        if own:
            yield _server(home) | _deed(action) | {"your_roles": list(own)}


def _game(played: Played) -> dict[str, object]:
    game = played.game
    head = (game.id, _moment(game.ended_at), game.season, game.kind, game.ending)
    tail = (game.ranked, game.voided, game.win, game.score, game.deals, game.occasion, game.counts)
    return dict(zip(_GAME_COLUMNS + _LATER_COLUMNS, head + tail, strict=True))


def _result(played: Played, result: ResultRow) -> dict[str, object]:
    return {
        "seat": result.seat,
        "result": result.verdict,
        "credited": bool(result.credited),
        "forfeited": bool(result.forfeited),
        "bottles": result.bottles,
        "points": result.points,
        "declarations": result.declarations,
        "rating": shown(result.mu) if result.rated_in and not played.game.voided else None,
    }


def _action(action: Action) -> Row:
    people = _person(action.actor, "by_") | _person(action.target) | _person(action.undone_by, "undone_by_")
    return _deed(action) | people


def _deed(action: Action) -> dict[str, object]:
    return {
        "at": _moment(action.done_at),
        "action": action.request.deed,
        "season": action.season,
        "game_id": action.game_id,
        "game": action.request.kind,
        "bottles": action.request.bottles,
        "reason": action.request.reason,
        "undone_at": _moment(action.undone_at),
        "details": action.request.details,
    }


def _person(member: Member | None, prefix: str = "") -> dict[str, object]:
    """Ids are text, because most readers of JSON would round them."""
    user_id, name = (str(member.user_id), member.name) if member and member.user_id else (None, None)
    return {f"{prefix}user_id": user_id, f"{prefix}name": name}


def _server(home: Membership) -> dict[str, object]:
    return {"server_id": str(home.guild_id)}


def _moment(moment: float | None) -> datetime | None:
    return None if moment is None else datetime.fromtimestamp(int(moment), UTC)
