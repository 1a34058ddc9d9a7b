"""Each person's puzzles: a rating, a streak, and their own mistakes, which come back until they get them right."""

from __future__ import annotations

import heapq
import random
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.core.personal import PersonalData, Sheets
from bot.engine import Phase
from bot.learn.coach import Mistake
from bot.puzzles.catalogue import Puzzle, catalogue
from bot.table.timing import DAY
from data.database import Database
from data.puzzles import queries
from data.puzzles.queries import OwnMistake as OwnMistake
from data.puzzles.queries import Solver as Solver

NEWCOMER = Solver(rating=900, streak=0, best_streak=0, tried=0, solved=0)
NEAREST = 20  # puzzles, of which a person gets one
FIRST_STEP, LAST_STEP = 64, 24  # Elo's K, which falls by one with each puzzle
DAYS_TO_RETURN = 3


class Marks(NamedTuple):
    """Where an answer has left a person."""

    solver: Solver
    change: int | None  # of the rating; None if this was not their first try


class Puzzles(PersonalData):
    """A person has one rating, wherever they play. `now` is Unix time."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now

    async def solver(self, user_id: int) -> Solver | None:
        """None until they have tried a puzzle."""
        return await queries.solver(self._database.read, user_id)

    async def next_for(self, user_id: int, game: str) -> Puzzle:
        """The same until it is answered: one near their rating, of this game while it has any that are new to them.

        When all are done, the one that they saw longest ago.
        """
        rating = (await self.solver(user_id) or NEWCOMER).rating
        tried = await queries.tries(self._database.read, user_id)
        new = [puzzle for puzzle in catalogue().values() if puzzle.id not in tried]
        if not new:
            return min(catalogue().values(), key=lambda puzzle: (puzzle.game != game, tried[puzzle.id]))
        fitting = [puzzle for puzzle in new if puzzle.game == game] or new
        near = heapq.nsmallest(NEAREST, fitting, key=lambda puzzle: abs(puzzle.rating - rating))
        return random.Random(f"{user_id} {len(tried)}").choice(near)

    async def answer(self, user_id: int, puzzle: Puzzle, *, is_right: bool) -> Marks:
        async with self._database.writing() as run:
            before = await queries.solver(run, user_id) or NEWCOMER
            if not await queries.note_try(run, user_id, puzzle.id, is_right, self._now()):
                return Marks(before, None)
            after = _after(before, puzzle.rating, is_right)
            await queries.save_solver(run, user_id, after)
        return Marks(after, after.rating - before.rating)

    async def bring_back(self, user_id: int, game_id: str, seat: int, mistakes: Iterable[Mistake]) -> None:
        """Have a seat's wrong cards come back in a few days, if that seat was this person's. Each is noted once."""
        moves = [(each.deal, each.choice.index) for each in mistakes if each.choice.phase is Phase.PLAY]
        if moves:
            await queries.add_mistakes(self._database.write, user_id, game_id, seat, moves, self._due())

    async def mistake_due(self, user_id: int) -> OwnMistake | None:
        return await queries.mistake_due(self._database.read, user_id, self._now())

    async def answer_mistake(self, user_id: int, mistake: OwnMistake, *, is_right: bool) -> bool:
        """Only the first try since it came back counts. Returns whether it is to come back again."""
        async with self._database.writing() as run:
            await queries.put_off_mistake(run, user_id, mistake, self._now(), None if is_right else self._due())
            return await queries.is_pending(run, user_id, mistake)

    async def about_person(self, user_id: int) -> Sheets:
        solver, read = await self.solver(user_id), self._database.read
        sheets: Sheets = {
            "your-puzzle-rating": [solver._asdict()] if solver else [],
            "your-puzzles": await queries.describe_tries(read, user_id),
            "your-mistakes": await queries.describe_mistakes(read, user_id),
        }
        return {name: rows for name, rows in sheets.items() if rows}

    async def erase(self, user_id: int) -> None:
        async with self._database.writing() as run:
            await queries.erase(run, user_id)

    def _due(self) -> float:
        return self._now() + DAYS_TO_RETURN * DAY


def _after(solver: Solver, difficulty: int, is_right: bool) -> Solver:
    """Elo's rule, with a change of at least 1."""
    expected = 1 / (1 + 10 ** ((difficulty - solver.rating) / 400))
    change = max(1, round(max(LAST_STEP, FIRST_STEP - solver.tried) * abs(is_right - expected)))
    streak = solver.streak + 1 if is_right else 0
    return Solver(
        rating=solver.rating + (change if is_right else -change),
        streak=streak,
        best_streak=max(streak, solver.best_streak),
        tried=solver.tried + 1,
        solved=solver.solved + is_right,
    )
