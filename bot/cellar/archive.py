"""Stored games, as the rest of the bot sees them."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace

from bot.cellar.ratings import Verdict
from bot.cellar.settling import SETUP
from bot.engine import Record
from bot.table import Participant, Setup
from bot.table.place import Kind
from bot.text.refusal import Refusal
from bot.text.translations import N_, language
from bot.text.words import computer_label
from data.cellar import games, members
from data.cellar.games import Played
from data.database import Run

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
    """A closed game with its moves."""

    id: str
    setup: Setup
    record: Record
    participants: tuple[Participant, ...]
    ranked: bool
    sealed: bool = False  # its own player may review it, but nobody gets its record
    names: tuple[str | None, ...] = ()  # as `told_apart` takes them: None is a computer, and an erased person is blank
    occasion: str = Kind.FRIENDLY
    ended_at: float = 0


@dataclass(frozen=True, slots=True)
class History:
    """A page of one person's games."""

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


def seated(played: Played, erased: str = "") -> tuple[str | None, ...]:
    """As `seat_names`, but None only for a computer."""
    taken = {result.seat for _, result in played.people}
    return tuple(name or (erased if seat in taken else None) for seat, name in enumerate(seat_names(played)))


def record_names(played: Played) -> tuple[str, ...]:
    """A record is in no language, so an erased person goes by their seat's number."""
    return tuple(
        computer_label(language(), seat) if name is None else name or f"#{seat + 1}"
        for seat, name in enumerate(seated(played))
    )


def id_in(typed: str) -> str:
    """The id in what was typed or pasted: alone, after "Game id:", or at the start of a suggestion's label."""
    return "".join(typed.partition("·")[0].split()[-1:]).strip("`").lower()


async def payouts(run: Run, game_id: str) -> tuple[Payout, ...]:
    played = await games.with_id(run, game_id)
    return tuple(
        Payout(who.user_id, who.name, got.seat, got.bottles, got.total, got.casual_total, got.rating, got.rating_change)
        for who, got in (played.people if played else ())
        if who.user_id is not None and who.name is not None
    )


async def find(run: Run, guild_id: int, game_id: str, now: float) -> Played | None:
    """A game that anybody in this server may see."""
    cellar, played = await members.find_cellar(run, guild_id), await games.with_id(run, id_in(game_id))
    return played if played and played.game.cellar == cellar.id and played.game.sealed_until <= now else None


async def find_own(run: Run, user_id: int, game_id: str, now: float) -> Played | None:
    """A game that this person played, anywhere. A daily deal is theirs to see while it is sealed to others."""
    played = await games.with_id(run, id_in(game_id))
    if played is None or all(member.user_id != user_id for member, _ in played.people):
        return None
    return played if played.game.sealed_until <= now or played.game.occasion == Kind.DAILY else None


async def load(run: Run, played: Played, now: float) -> StoredGame:
    if played.game.with_real_cards:
        raise Refusal(N_("That game was played with real cards, so I know only its result."))
    setup, text = (await games.records(run, [played.number]))[played.number]
    record = replace(await asyncio.to_thread(Record.loads, text), names=record_names(played))
    people = tuple(
        Participant(who.user_id, who.name, got.seat, bool(got.credited), bool(got.forfeited), _WON.get(got.verdict))
        for who, got in played.people
        if who.user_id is not None and who.name is not None
    )
    game = played.game
    return StoredGame(
        game.id,
        SETUP.validate_json(setup),
        record,
        people,
        game.ranked,
        game.sealed_until > now,
        seated(played),
        game.occasion,
        game.ended_at,
    )


async def history(run: Run, guild_id: int, user_id: int, page: int, now: float) -> History:
    cellar = await members.find_cellar(run, guild_id)
    member = await members.find_member(run, cellar.id, user_id)
    page, pages = page_within(page, await games.count_of_member(run, member.id, now), GAMES_A_PAGE)
    listed = await games.newest_of_member(run, member.id, now, page * GAMES_A_PAGE, GAMES_A_PAGE)
    return History(user_id, tuple(listed), page, pages)
