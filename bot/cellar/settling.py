"""A closed game goes into the cellar."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.cellar import seasons
from bot.cellar.ratings import Verdict, form_after, shown
from bot.engine import VARIANTS, Game, Result
from bot.servers.service import settings_of
from bot.table import Ending, Outcome, Participant, Person, Setup
from bot.table.place import Kind, Place
from data.cellar import form, games, members, places, totals
from data.cellar.form import Form
from data.cellar.games import REAL_CARDS, GameRow, ResultRow
from data.cellar.members import CellarRow
from data.database import Run

SETUP = TypeAdapter(Setup)


class Reported(NamedTuple):
    """A game that was played with real cards."""

    id: str
    game: str
    seats: int
    people: Mapping[int, Person]  # by seat, for those who are in the server
    result: Result


async def settle(run: Run, outcome: Outcome) -> None:
    if outcome.occasion.kind is Kind.PRACTICE:
        return
    await places.note_game(run, outcome.guild_id, outcome.venue, outcome.ended_at)
    cellar = await seasons.open_at(run, outcome.guild_id, outcome.ended_at)
    game = _game_row(outcome, cellar, (await settings_of(run, outcome.guild_id)).month_of(outcome.ended_at))
    if (number := await games.add_game(run, game)) is None:
        return
    await games.add_record(run, number, SETUP.dump_json(outcome.setup).decode(), outcome.record.dumps())
    if outcome.participants:
        ids = await members.enrol(run, cellar.id, {person.user_id: person.name for person in outcome.participants})
        await _pay(run, number, game, [_result_row(outcome, each, ids[each.user_id]) for each in outcome.participants])


async def settle_reported(run: Run, place: Place, reported: Reported, now: float) -> None:
    """It pays ranked bottles, as a game between those people would have, but moves no rating."""
    await places.note_game(run, place.guild_id, place.venue, now)
    cellar = await seasons.open_at(run, place.guild_id, now)
    game = GameRow(
        id=reported.id,
        cellar=cellar.id,
        season=cellar.season,
        month=(await settings_of(run, place.guild_id)).month_of(now),
        ended_at=now,
        ending=Ending.PLAYED.value,
        kind=reported.game,
        seats=reported.seats,
        level="",
        ranked=True,
        win=reported.result.win.value,
        winners=reported.result.winners,
        score=(),
        deals=0,
        occasion=REAL_CARDS,
    )
    if (number := await games.add_game(run, game)) is not None:
        ids = await members.enrol(run, cellar.id, {person.id: person.name for person in reported.people.values()})
        await _pay(
            run, number, game, [_reported_row(reported, seat, ids[each.id]) for seat, each in reported.people.items()]
        )


async def _pay(run: Run, number: int, game: GameRow, results: Sequence[ResultRow]) -> None:
    forms = await form.before(run, number, [(result.member, game.kind) for result in results])
    before = {member: each for (member, _), each in forms.items()}
    after = form_after(game, results, before)
    await games.add_results(
        run, number, [_with_form(each, before[each.member], after[each.member]) for each in results]
    )
    await totals.count_game(run, number, +1)
    await totals.note_totals(run, number, game.cellar, game.season)


def _counts(outcome: Outcome) -> bool:
    """Only a whole game, played without help, goes into wins, streaks, ratings and bottles."""
    kind = outcome.occasion.kind
    return not (outcome.record.game.rules.deals or kind is Kind.DAILY or (kind is Kind.SOLO and outcome.assisted))


def _game_row(outcome: Outcome, cellar: CellarRow, month: str) -> GameRow:
    game, occasion = outcome.record.game, outcome.occasion
    return GameRow(
        id=outcome.game_id,
        cellar=cellar.id,
        season=cellar.season,
        month=month,
        ended_at=outcome.ended_at,
        ending=outcome.ending.value,
        kind=game.variant.name,
        seats=game.seats,
        level=outcome.setup.level.value,
        ranked=outcome.ranked,
        win=game.result.win.value if game.result else None,
        winners=game.result.winners if game.result else (),
        score=game.score,
        deals=sum(deal.is_played_out for deal in game.deals),
        occasion=occasion.kind.value,
        counts=_counts(outcome),
        sealed_until=(occasion.sealed_until or math.inf) if occasion.sealed else 0,
        seal=occasion.key if occasion.sealed else None,
    )


def _result_row(outcome: Outcome, person: Participant, member: int) -> ResultRow:
    game, counts = outcome.record.game, _counts(outcome)
    side = next(index for index, seats in enumerate(game.sides) if person.seat in seats)
    return ResultRow(
        member=member,
        seat=person.seat,
        side=side,
        credited=person.credited,
        forfeited=person.forfeited,
        verdict=_verdict(game, person),
        bottles=game.result.bottles if counts and game.result and person.won else 0,
        points=sum(deal.settlement.points[side] for deal in game.deals if deal.settlement),
        declarations=sum(each.seat == person.seat for deal in game.deals for each in deal.declarations),
        rated_in=game.variant.name if counts and outcome.ranked and person.won is not None else None,
    )


def _reported_row(reported: Reported, seat: int, member: int) -> ResultRow:
    sides, has_won = VARIANTS[reported.game].sides(reported.seats), seat in reported.result.winners
    return ResultRow(
        member=member,
        seat=seat,
        side=next(index for index, seats in enumerate(sides) if seat in seats),
        credited=True,
        forfeited=False,
        verdict=Verdict.WON if has_won else Verdict.LOST,
        bottles=reported.result.bottles if has_won else 0,
        points=0,
        declarations=0,
        rated_in=None,
    )


def _verdict(game: Game, person: Participant) -> Verdict | None:
    if person.won is not None:
        return Verdict.WON if person.won else Verdict.LOST
    if person.cards_due and not person.cards_played:
        return None  # they may never have seen their hand
    # A game that is called off before its first deal is played out is held against nobody.
    return Verdict.UNFINISHED if game.result is None and any(deal.is_played_out for deal in game.deals) else None


def _with_form(result: ResultRow, before: Form, after: Form) -> ResultRow:
    result = result._replace(streak=after.streak, mu=after.mu, sigma=after.sigma)
    if after.mu is None:
        return result
    return result._replace(rating=shown(after.mu), rating_change=shown(after.mu) - shown(before.mu))
