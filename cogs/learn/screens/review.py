"""The coach's walk through a game: two pages a deal, and then the verdict."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from discord import ButtonStyle

from bot.computer import Choice, DealReview
from bot.engine import Game, Phase
from bot.engine.cards import POINTS_IN_A_DEAL
from bot.pictures import cards_picture, chart_picture
from bot.translations import Language
from cogs.ui.blocks import GREY, Art, Block, Button, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces, escaped, long_card, short_cards

COSTLIEST = 3
BAR_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Walk:
    """One reader's place in the review of one game."""

    t: Language
    faces: Faces
    game_id: str
    game: Game
    labels: tuple[str, ...]
    page: int
    seat: int

    @property
    def deals(self) -> range:
        return range(1, sum(deal.phase is Phase.OVER for deal in self.game.deals) + 1)

    @property
    def last_page(self) -> int:
        return 2 * len(self.deals)

    @property
    def needs(self) -> range:
        """The deals whose reviews this page shows."""
        if self.page == self.last_page:
            return self.deals
        return self.deals[self.page // 2 :][: self.page % 2]

    def screen(self, reviews: Mapping[int, DealReview]) -> Screen:
        t, deal = self.t, self.page // 2 + 1
        if self.page == self.last_page:
            body = self._verdict(reviews)
        else:
            body = self._chart(reviews[deal]) if self.page % 2 else self._hands(deal)
        seats = tuple(Option(label, str(seat), chosen=seat == self.seat) for seat, label in enumerate(self.labels))
        back = Button(t("Back"), custom_id("reviewpage", self.game_id, self.page - 1, self.seat))
        onward = Button(t("Next"), custom_id("reviewpage", self.game_id, self.page + 1, self.seat), ButtonStyle.primary)
        return Screen.of(
            *body,
            *rows([back if self.page else None, onward if self.page < self.last_page else None]),
            Select(custom_id("reviewpage", self.game_id, self.page), t("Whose cards to judge"), seats),
        )

    def progress(self, deal: int, done: float) -> Screen:
        t, filled = self.t, round(done * BAR_LENGTH)
        bar = "▰" * filled + "▱" * (BAR_LENGTH - filled)
        return Screen.of(lines(t("Studying deal {number}…", number=deal), bar), colour=GREY)

    def _hands(self, number: int) -> list[Block | None]:
        t, dealt = self.t, self.game.deals[number - 1].dealt
        narrator = Narrator(t, self.faces, self.game.view(None, number), tuple(map(escaped, self.labels)))
        hands = (
            f"-# {narrator.side((seat,))}\n-# {short_cards(self.t, self.faces, hand)}"
            for seat, hand in enumerate(dealt)
        )
        return [
            "### " + t("Deal {number}: the four hands", number=number),
            Art.of(cards_picture, t, tuple(zip(self.labels, dealt, strict=True))),
            lines(*hands),
            narrator.gains(),
        ]

    def _chart(self, review: DealReview) -> list[Block | None]:
        t, worst = self.t, review.costliest(self.seat)[:COSTLIEST]
        values = tuple(POINTS_IN_A_DEAL - value if self.seat % 2 else value for value in review.expected)
        marks = tuple(choice.index + 1 for choice in worst)
        title = t("Expected points, in hindsight")
        chart = Art.of(
            chart_picture, t, title, values, x_label=t("Cards played"), span=(0, POINTS_IN_A_DEAL), marks=marks
        )
        course = t(
            "In hindsight, with all hands open, this side could expect {first} of the 11 points at first, "
            "and {last} at the end.",
            first=t.decimal(values[0]),
            last=t.decimal(values[-1]),
        )
        return [
            "### " + t("Deal {number}: the play of {name}", number=review.deal, name=escaped(self.labels[self.seat])),
            chart,
            f"-# {course}",
            self._mistakes((review.deal, choice) for choice in worst),
        ]

    def _verdict(self, reviews: Mapping[int, DealReview]) -> list[Block | None]:
        t = self.t
        found = [(deal, choice) for deal in self.deals for choice in reviews[deal].costliest(self.seat)]
        return [
            "### " + t("The costliest cards of {name}", name=escaped(self.labels[self.seat])),
            self._mistakes(sorted(found, key=lambda each: -each[1].cost)[:COSTLIEST]),
        ]

    def _mistakes(self, found: Iterable[tuple[int, Choice]]) -> str:
        t = self.t
        told = "\n\n".join(self._mistake(deal, choice) for deal, choice in found)
        basis = "-# " + t("Each card is judged by what its player could know at the time.")
        return lines(told or "✅ " + t("No other card was clearly better."), basis)

    def _mistake(self, deal: int, choice: Choice) -> str:
        t = self.t
        assert choice.better is not None
        before = self.game.deals[deal - 1].tricks[choice.trick - 1].cards[: choice.index % 4]
        when = t("after {cards}", cards=short_cards(self.t, self.faces, before)) if before else t("on lead")
        hindsight = t.plural(
            "In hindsight it cost {count} point.", "In hindsight it cost {count} points.", choice.hindsight_cost
        )
        return lines(
            "**" + t("Deal {deal}, trick {trick}", deal=deal, trick=choice.trick) + f"**, {when}",
            t("Played: {card}", card=long_card(t, self.faces, choice.played)),
            t("Better: {card} (+{cost})", card=long_card(t, self.faces, choice.better), cost=t.decimal(choice.cost)),
            f"-# {hindsight}",
        )
