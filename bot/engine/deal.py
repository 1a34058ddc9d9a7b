"""One deal, with nothing hidden. Only the engine reads it; everyone else gets a view."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.engine.cards import Card, Cards, in_hand_order
from bot.engine.declarations import Declaration
from bot.engine.moves import Bid, Move, Play
from bot.engine.tricks import Count, Trick, Win


class Phase(StrEnum):
    """What a deal is waiting for."""

    BID = "bid"
    CALL = "call"
    GIVE = "give"
    DISCARD = "discard"
    TRUMPS = "trumps"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Auction:
    """The bidding and the exchange in Calabresella. All of it is public."""

    bids: tuple[tuple[int, Bid], ...] = ()
    soloist: int | None = None
    contract: Bid = Bid.PASS
    called: Card | None = None
    called_from: int | None = None  # stays None when the called card was in the monte
    monte: Cards = ()  # empty until it is shown
    given: Card | None = None


@dataclass(frozen=True, slots=True)
class Settlement:
    """How a deal that was played out, or thrown in, was scored."""

    points: tuple[int, ...]
    counts: tuple[Count, ...] = ()
    sweep: Win | None = None


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards of one deal, and all that has been done with them."""

    pack: Cards
    dealer: int
    dealt: tuple[Cards, ...]
    hands: tuple[Cards, ...]
    turn: int
    trick: Trick
    phase: Phase = Phase.PLAY
    tricks: tuple[Trick, ...] = ()
    moves: tuple[Move, ...] = ()
    stock: Cards = ()  # face down and known to nobody: the stock, or the monte
    discards: tuple[tuple[int, Card], ...] = ()  # face down and known to the seat that put them there
    drawn: tuple[tuple[int, Card], ...] = ()  # taken from the stock and shown
    auction: Auction | None = None
    namer: int | None = None  # the seat that names trumps
    namers_card: Card | None = None  # the card whose holder that is, where a card decides it
    silent: frozenset[int] = frozenset()
    declarations: tuple[Declaration, ...] = ()
    called_out: int | None = None
    settlement: Settlement | None = None

    @classmethod
    def off_the_top(cls, pack: Cards, seats: int, dealer: int, *, each: int, at_a_time: int) -> Deal:
        """Deal from the dealer's right. What is left over is the stock."""
        eldest = (dealer + 1) % seats
        hands: list[list[Card]] = [[] for _ in range(seats)]
        for place, card in enumerate(pack[: seats * each]):
            hands[(eldest + place // at_a_time) % seats].append(card)
        dealt = tuple(map(in_hand_order, hands))
        return cls(pack, dealer, dealt, dealt, eldest, Trick(seats, eldest), stock=pack[seats * each :])

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def hand(self) -> Cards:
        """The hand of the seat on turn."""
        return self.hands[self.turn]

    @property
    def aside(self) -> Cards:
        """The cards that nobody holds and no trick contains."""
        return self.stock + tuple(card for _, card in self.discards)

    @property
    def is_played_out(self) -> bool:
        return not any(self.hands)

    def cards_played(self, seat: int) -> int:
        return len(self.tricks) + any(player == seat for player, _ in self.trick.plays())

    def has_moved(self, seat: int) -> bool:
        others = (*self.discards, *(self.auction.bids if self.auction else ()))
        has_named = seat == self.namer and self.trick.trumps is not None
        return has_named or self.cards_played(seat) > 0 or any(mover == seat for mover, _ in others)

    def after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def taking(self, seat: int, *cards: Card) -> Deal:
        return replace(self, hands=self._hands_with(seat, in_hand_order(self.hands[seat] + cards)))

    def losing(self, seat: int, card: Card) -> Deal:
        return replace(self, hands=self._hands_without(seat, card))

    def discarding(self, card: Card) -> Deal:
        return replace(self.losing(self.turn, card), discards=(*self.discards, (self.turn, card)))

    def led_by(self, seat: int) -> Deal:
        return replace(self, phase=Phase.PLAY, turn=seat, trick=Trick(self.seats, seat, trumps=self.trick.trumps))

    def playing(self, play: Play) -> Deal:
        hands = self._hands_without(self.turn, play.card)
        old = self.trick
        trick = Trick(self.seats, old.leader, (*old.cards, play.card), old.signal or play.signal, old.trumps)
        if not trick.is_complete:
            return replace(self, hands=hands, trick=trick, turn=self.after(self.turn))
        following = Trick(self.seats, trick.winner, trumps=trick.trumps)
        return replace(self, hands=hands, tricks=(*self.tricks, trick), trick=following, turn=following.leader)

    def _hands_with(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def _hands_without(self, seat: int, card: Card) -> tuple[Cards, ...]:
        return self._hands_with(seat, tuple(held for held in self.hands[seat] if held != card))
