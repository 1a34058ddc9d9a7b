"""A reader's place in the review of a game, and the buttons that lead from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from discord import ButtonStyle

from bot.cellar import StoredGame
from bot.computer import DealReview
from bot.engine import Game
from bot.learn.coach import Mistake, finished_deals, mistakes_of
from bot.text.translations import Language
from cogs.ui.blocks import Button, custom_id
from cogs.ui.exercise import Cast


@dataclass(frozen=True)
class Walk:
    """One game from one seat. Buttons number its pages: two a deal, the hands and the chart, and then the verdict."""

    cast: Cast
    stored: StoredGame
    seat: int
    reviews: Mapping[int, DealReview]  # of the deals that have been studied

    @property
    def t(self) -> Language:
        return self.cast.t

    @property
    def game(self) -> Game:
        return self.stored.record.game

    @property
    def open_seats(self) -> range:
        """While others have yet to play these cards, no other seat's hand is laid open."""
        return range(self.seat, self.seat + 1) if self.stored.sealed else range(self.game.seats)

    @property
    def deals(self) -> range:
        return finished_deals(self.game)

    @property
    def unstudied(self) -> list[int]:
        return [deal for deal in self.deals if deal not in self.reviews]

    @property
    def verdict_page(self) -> int:
        return 2 * len(self.deals)

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        return mistakes_of(self.game, self.seat, self.reviews)

    def number(self, mistake: Mistake) -> int:
        """The same on every page: 1 is the costliest of the game."""
        return self.mistakes.index(mistake) + 1

    def mistake_at(self, deal: int, index: int) -> Mistake | None:
        return next((each for each in self.mistakes if (each.deal, each.choice.index) == (deal, index)), None)

    def page_of(self, deal: int) -> int:
        """Its chart, or until it has been studied its hands."""
        return 2 * deal - (1 if deal in self.reviews else 2)

    def to_page(self, label: str, page: int) -> Button:
        return Button(label, custom_id("reviewpage", self.stored.id, page, self.seat))

    def to_verdict(self) -> Button:
        return self.to_page(self.t("Verdict"), self.verdict_page)

    def to_deal(self, deal: int) -> Button:
        return self.to_page(self.t("Deal {number}", number=deal), self.page_of(deal))

    def to_tricks(self, deal: int, trick: int = 1) -> Button | None:
        has_tricks = self.game.deals[deal - 1].tricks
        return Button(self.t("Trick by trick"), self.trick_id(deal, trick)) if has_tricks else None

    def trick_id(self, deal: int, trick: int) -> str:
        return custom_id("reviewtrick", self.stored.id, deal, self.seat, trick)

    def to_mistake(self, mistake: Mistake, label: str | None = None) -> Button:
        return Button(label or str(self.number(mistake)), self.mistake_id(mistake), ButtonStyle.danger)

    def mistake_id(self, mistake: Mistake, *answer: object) -> str:
        return custom_id("reviewmove", self.stored.id, mistake.deal, self.seat, mistake.choice.index, *answer)

    def try_again(self, deal: int, index: int) -> Button:
        """Play on from the position before a deal's move number `index`, counted from 0."""
        return Button(self.t("Try again"), custom_id("tryagain", self.stored.id, deal, index), ButtonStyle.success)
