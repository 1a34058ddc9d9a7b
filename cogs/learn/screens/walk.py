"""A reader's place in the review of a game, and the buttons that lead from it."""

from __future__ import annotations

from dataclasses import dataclass

from discord import ButtonStyle

from bot.computer import Choice
from bot.engine import Bid, Card, Game, Phase, View
from bot.text.translations import Language
from bot.text.words import bid_name, computer_label, told_apart
from cogs.ui.blocks import Button, custom_id
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces, escaped, short_cards


@dataclass(frozen=True, slots=True)
class Walk:
    """One game from one seat: two pages a deal, the hands and then the chart, and a last one for the verdict."""

    t: Language
    faces: Faces
    game_id: str
    game: Game
    people: tuple[str | None, ...]  # by seat; None is a computer
    seat: int
    sealed: bool = False  # others have yet to play these cards, so no other seat's hand is laid open

    @property
    def labels(self) -> tuple[str, ...]:
        """For pictures and lists."""
        apart = enumerate(told_apart(self.t, self.people))
        return tuple(computer_label(self.t, seat) if self.people[seat] is None else name for seat, name in apart)

    @property
    def names(self) -> tuple[str, ...]:
        """For text."""
        apart = zip(told_apart(self.t, self.people), self.people, strict=True)
        return tuple(escaped(name) + (" 🤖" if person is None else "") for name, person in apart)

    @property
    def open_seats(self) -> range:
        return range(self.seat, self.seat + 1) if self.sealed else range(self.game.seats)

    @property
    def deals(self) -> range:
        return range(1, sum(deal.phase is Phase.OVER for deal in self.game.deals) + 1)

    @property
    def last_page(self) -> int:
        """A game of one deal needs no verdict."""
        return 2 * len(self.deals) - (len(self.deals) == 1)

    def needs(self, page: int) -> range:
        """The deals whose reviews a page shows."""
        return self.deals if page == 2 * len(self.deals) else self.deals[page // 2 :][: page % 2]

    def narrator(self, view: View) -> Narrator:
        return Narrator(self.t, self.faces, view, self.names)

    def short(self, option: Card | Bid | None) -> str:
        assert option is not None
        return bid_name(self.t, option) if isinstance(option, Bid) else short_cards(self.t, self.faces, [option])

    def to_page(self, label: str, page: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, custom_id("reviewpage", self.game_id, page, self.seat), style)

    def to_trick(self, label: str, deal: int, trick: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, custom_id("reviewtrick", self.game_id, deal, self.seat, trick), style)

    def to_mistake(self, label: str, deal: int, choice: Choice, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, custom_id("reviewmove", self.game_id, deal, self.seat, choice.index), style)

    def try_again(self, deal: int, index: int) -> Button:
        """Play on from the position before a deal's move number `index`, counted from 0."""
        return Button(self.t("Try again"), custom_id("tryagain", self.game_id, deal, index), ButtonStyle.success)
