"""What one game does to its people's ratings and streaks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache

from openskill.models import PlackettLuce

from bot.computer import Level
from bot.engine import VARIANTS
from data.cellar.form import Form
from data.cellar.games import GameRow, ResultRow

Skill = tuple[float, float]  # openskill's mu and sigma

NEWCOMER: Skill = (1500, 200)
COMPUTERS: dict[str, Skill] = {Level.EASY: (1200, 50), Level.MEDIUM: (1400, 50), Level.EXPERT: (1600, 50)}

# Beta is as wide as a newcomer's sigma, twice openskill's default, because the cards decide much of one game.
_MODEL = PlackettLuce(mu=NEWCOMER[0], sigma=NEWCOMER[1], beta=200, tau=5)
_WINNER, _LOSER, _LEAVER = range(3)


class Verdict(StrEnum):
    """How a game ended for one person."""

    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


def shown(mu: float | None) -> int:
    """The rating that players see. It leaves out sigma, so that a win never lowers it."""
    return round(NEWCOMER[0] if mu is None else mu)


def form_after(game: GameRow, results: Sequence[ResultRow], before: Mapping[int, Form]) -> dict[int, Form]:
    """Each member's form after a game. It has no rating for those whom the game did not rate."""
    skills = _skills_after(game, results, before)
    return {
        result.member: Form(
            _streak(before[result.member].streak, game, result), *skills.get(result.member, (None, None))
        )
        for result in results
    }


def _streak(wins: int, game: GameRow, result: ResultRow) -> int:
    if result.verdict is None or not game.counts:
        return wins
    return wins + 1 if result.verdict == Verdict.WON else 0


def _skills_after(game: GameRow, results: Sequence[ResultRow], before: Mapping[int, Form]) -> dict[int, Skill]:
    """Rate each person in their seat, with every other seat at the rating of whoever played most of it."""
    sides = VARIANTS[game.kind].sides(game.seats)
    credited = {result.seat: _skill(before[result.member]) for result in results if result.credited}

    @cache  # most games are the same question for everyone at the table
    def rate(seats: tuple[Skill, ...], ranks: tuple[int, ...]) -> dict[int, Skill]:
        teams = _MODEL.rate([[_MODEL.rating(*seats[seat]) for seat in side] for side in sides], ranks=list(ranks))
        rated = (pair for side, team in zip(sides, teams, strict=True) for pair in zip(side, team, strict=True))
        return {seat: (rating.mu, rating.sigma) for seat, rating in rated}

    skills = {}
    for result in (each for each in results if each.rated_in):
        line_up = credited | {result.seat: _skill(before[result.member])}
        seats = tuple(line_up.get(seat, COMPUTERS[game.level]) for seat in range(game.seats))
        ranks = [_WINNER if side[0] in game.winners else _LOSER for side in sides]
        if result.forfeited:
            ranks[result.side] = _LEAVER
        mu, sigma = rate(seats, tuple(ranks))[result.seat]
        # The model takes a shared win for a draw, which would cost the stronger winner points.
        skills[result.member] = max(mu, seats[result.seat][0]) if result.verdict == Verdict.WON else mu, sigma
    return skills


def _skill(form: Form) -> Skill:
    return NEWCOMER if form.mu is None or form.sigma is None else (form.mu, form.sigma)
