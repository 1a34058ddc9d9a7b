"""What one seat, or a spectator, may know of a deal."""

from __future__ import annotations

from dataclasses import dataclass

from bot.engine.cards import PACK, POINTS_IN_A_DEAL, Card, Cards, Suit
from bot.engine.deal import Auction, Phase, Settlement
from bot.engine.declarations import Declaration
from bot.engine.moves import CallOut, Move
from bot.engine.rules import Rules
from bot.engine.tricks import Sides, Trick
from bot.engine.variant import Result, Variant


@dataclass(frozen=True, slots=True)
class View:
    """Screens, pictures and computer players get this and never the game, so they cannot leak or peek."""

    variant: Variant
    rules: Rules
    sides: Sides
    score: tuple[int, ...]  # one entry a side, with this deal's declarations and points once they are in
    result: Result | None
    deal: int  # counted from 1
    deals_played: int  # earlier deals that were played out
    dealer: int
    phase: Phase
    turn: int | None
    hand_sizes: tuple[int, ...]
    stock_size: int
    discard_count: int
    tricks: tuple[Trick, ...]
    trick: Trick
    declarations: tuple[Declaration, ...]
    drawn: tuple[tuple[int, Card], ...]
    auction: Auction | None
    namer: int | None  # the seat that names trumps
    namers_card: Card | None  # the card whose holder that is, where a card decides it
    called_out: int | None
    settlement: Settlement | None

    # The seat's own. A spectator has none of it.
    seat: int | None = None
    hand: Cards = ()
    legal_moves: tuple[Move, ...] = ()  # empty unless it is this seat's turn
    discards: Cards = ()
    combinations: tuple[Declaration, ...] = ()  # held, and not yet announced
    silent: bool = False
    recent_deals: tuple[tuple[Trick, ...], ...] = ()  # on its turn: the tricks of the last few deals, oldest first

    earlier_tricks: int = 0  # finished, and left out of `tricks` because the table is purist

    @property
    def seats(self) -> int:
        return len(self.hand_sizes)

    @property
    def trumps(self) -> Suit | None:
        """None in a game without trumps, and until they are named."""
        return self.trick.trumps

    @property
    def offers_call_out(self) -> bool:
        """Whether this seat may call out now, with its side near enough to the target for that ever to be right."""
        if self.seat is None or CallOut() not in self.legal_moves:
            return False
        return self.score[self.side_of(self.seat)] + POINTS_IN_A_DEAL >= self.rules.target

    @property
    def trick_number(self) -> int:
        """The trick in play, counted from 1."""
        return self.earlier_tricks + len(self.tricks) + 1

    @property
    def unseen(self) -> Cards:
        """The cards that are neither played nor this seat's own."""
        seen = {*self.hand, *self.discards, *self.trick.cards, *(card for t in self.tricks for card in t.cards)}
        return tuple(card for card in PACK if card not in seen)

    def side_of(self, seat: int) -> int:
        return next(side for side, seats in enumerate(self.sides) if seat in seats)
