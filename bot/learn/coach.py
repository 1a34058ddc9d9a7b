"""Studies finished games in the background, and keeps what it finds."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.computer import Choice, Computer, DealReview, ReviewUnavailable
from bot.computer.review import steps
from bot.core.tasks import Tasks
from bot.engine import Game, Move, Phase, View
from bot.learn.coaching import broken_by
from bot.learn.principles import Principle
from bot.text.refusal import Refusal
from bot.text.translations import N_
from data.database import Database, StorageError
from data.learn.reviews import load_reviews, save_review

log = logging.getLogger(__name__)

_STORED = TypeAdapter(DealReview)


class Mistake(NamedTuple):
    """A choice for which another was clearly better, with the position that it was made in."""

    deal: int
    choice: Choice
    view: View
    move: Move | None


def finished_deals(game: Game) -> range:
    return range(1, sum(deal.phase is Phase.OVER for deal in game.deals) + 1)


def mistakes_of(game: Game, seat: int, reviews: Mapping[int, DealReview]) -> tuple[Mistake, ...]:
    """A seat's mistakes in the deals that have been studied, the costliest first. Their place here is their number."""
    found = []
    for deal, review in sorted(reviews.items()):
        positions = steps(game, deal) if review.mistakes(seat) else []
        for choice in review.mistakes(seat):
            position, move = positions[choice.index]
            found.append(Mistake(deal, choice, position.view(seat), move))
    return tuple(sorted(found, key=lambda mistake: -mistake.choice.cost))


def most_broken(mistakes: Iterable[Mistake]) -> tuple[Principle, int] | None:
    """The principle that most of them break, and how many do. Of several, the one that is met first."""
    broken = Counter(filter(None, (broken_by(mistake.view, mistake.choice) for mistake in mistakes)))
    return next(iter(broken.most_common(1)), None)


@dataclass
class Study:
    """The work on one game."""

    asked_by: int
    deal: int  # that is being studied
    done: float = 0.0  # the share of that deal
    task: asyncio.Task[None] | None = None

    def note(self, done: float) -> None:
        self.done = done


class Coach:
    """Each deal is studied once and then kept. A person has one game studied at a time."""

    def __init__(self, database: Database, computer: Computer, tasks: Tasks) -> None:
        self._database = database
        self._computer = computer
        self._tasks = tasks
        self._studies: dict[str, Study] = {}  # by the game's id

    async def reviews(self, game_id: str) -> dict[int, DealReview]:
        """Those of a game's deals that have been studied."""
        kept = await load_reviews(self._database.read, game_id)
        return {deal: _STORED.validate_json(text) for deal, text in kept.items()}

    async def keep(self, game_id: str, review: DealReview) -> None:
        await save_review(self._database.write, game_id, review.deal, _STORED.dump_json(review).decode())

    def study(self, game_id: str, game: Game, deals: list[int], user_id: int) -> Study:
        """Begin on these deals, unless the game is being studied already."""
        if game_id not in self._studies:
            if any(study.asked_by == user_id for study in self._studies.values()):
                raise Refusal(N_("I am still studying another game for you, so wait until that is done."))
            study = self._studies[game_id] = Study(user_id, deals[0])
            study.task = self._tasks.start(self._work(study, game_id, game, deals))
        return self._studies[game_id]

    async def _work(self, study: Study, game_id: str, game: Game, deals: list[int]) -> None:
        try:
            for study.deal in deals:
                study.note(0)
                await self.keep(game_id, await self._computer.review(game, study.deal, study.note))
        except (ReviewUnavailable, StorageError) as error:
            log.warning("No review: game=%s: %s", game_id, error)
        finally:
            del self._studies[game_id]
