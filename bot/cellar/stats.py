"""One person's record in one server."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from bot.cellar.ratings import shown
from data.cellar import ALL, careers, evenings, members, titles
from data.cellar.careers import Career, Meeting
from data.cellar.evenings import Regular
from data.cellar.titles import Title
from data.database import Run
from data.learn import progress
from data.puzzles.queries import Solver, solver

GAMES_IN_A_CHART = 100
REVIEWS_IN_A_CHART = 30


@dataclass(frozen=True, slots=True)
class Stats:
    """One person's figures."""

    user_id: int
    name: str
    season: int
    season_bottles: tuple[int, int]  # ranked and unranked
    all_bottles: tuple[int, int]
    careers: tuple[Career, ...]  # the most played kind first
    ratings: Mapping[str, tuple[int, ...]]  # for each kind with a rated game, oldest first
    streak: int
    best_streak: int
    best_partner: Meeting | None
    toughest_rival: Meeting | None
    head_to_head: Meeting | None  # from the viewer's side
    is_recounting: bool
    against_computers: Mapping[str, tuple[int, int]]  # for each level that they have met, the games won and played
    points_lost: tuple[float, ...]  # a deal, in each of their games that has been reviewed, oldest first
    solver: Solver | None  # their puzzles, wherever they did them
    with_real_cards: int  # of the games
    season_evenings: Regular | None  # their line in the season's table
    all_evenings: Regular | None
    titles: tuple[Title, ...] = ()  # of tournaments, newest first


async def stats(run: Run, guild_id: int, user_id: int, viewer_id: int) -> Stats | None:
    cellar = await members.find_cellar(run, guild_id)
    member = await members.find_member(run, cellar.id, user_id)
    if member.name is None:
        return None
    viewer = await members.find_member(run, cellar.id, viewer_id)
    played = await careers.careers(run, member.id)
    ratings = {career.kind: await _ratings(run, member.id, career.kind) for career in played}
    streak, best_streak = await careers.streaks(run, member.id)
    return Stats(
        user_id=user_id,
        name=member.name,
        season=cellar.season,
        season_bottles=await careers.bottles(run, cellar.id, member.id, str(cellar.season)),
        all_bottles=await careers.bottles(run, cellar.id, member.id, ALL),
        careers=tuple(played),
        ratings={kind: values for kind, values in ratings.items() if values},
        streak=streak,
        best_streak=best_streak,
        best_partner=await careers.best_partner(run, member.id),
        toughest_rival=await careers.toughest_rival(run, member.id),
        head_to_head=await careers.meeting(run, viewer.id, member.id),
        is_recounting=cellar.stale_from is not None,
        against_computers=await progress.against_computers(run, member.id),
        points_lost=tuple(await progress.points_lost(run, member.id, REVIEWS_IN_A_CHART)),
        solver=await solver(run, user_id),
        with_real_cards=await careers.games_with_real_cards(run, member.id),
        season_evenings=await _line(run, cellar.id, user_id, str(cellar.season)),
        all_evenings=await _line(run, cellar.id, user_id, ALL),
        titles=tuple(await titles.of_member(run, member.id)),
    )


async def _line(run: Run, cellar: int, user_id: int, period: str) -> Regular | None:
    return next((each for each in await evenings.table(run, cellar, period) if each.member.user_id == user_id), None)


async def _ratings(run: Run, member: int, kind: str) -> tuple[int, ...]:
    """The rating before the first game of the chart, and after each."""
    latest = await careers.ratings(run, member, kind, GAMES_IN_A_CHART + 1)
    return tuple(map(shown, [None, *latest][-GAMES_IN_A_CHART - 1 :])) if latest else ()
