"""The one interface behind which each game of the family sits."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.engine.cards import Cards
from bot.engine.deal import Deal, Phase, Settlement
from bot.engine.moves import CallOut, Discard, Move, Play, Signal
from bot.engine.rules import RULE_KEYS, Rules
from bot.engine.tricks import Sides, Win


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]  # seats
    win: Win = Win.GAME

    @property
    def bottles(self) -> int:
        """What each winner gets."""
        return self.win.multiplier


class Variant(ABC):
    """The rules of one game. The base plays plain tricks, with every seat for itself."""

    name: ClassVar[str]
    seat_counts: ClassVar[tuple[int, ...]]  # the usual number first
    rule_keys: ClassVar[tuple[str, ...]]
    deals_in_a_game: ClassVar[int | None] = None  # for a game that is not played to a target

    def sides(self, seats: int) -> Sides:
        """The seats that share each entry of the score."""
        return tuple((seat,) for seat in range(seats))

    def in_force(self, rules: Rules) -> Rules:
        """Switch off whatever this game does not use."""
        unused = {key: False if key != "target" else Rules().target for key in RULE_KEYS if key not in self.rule_keys}
        return Rules.parse({key: getattr(rules, key) for key in self.rule_keys} | unused)

    @abstractmethod
    def deal(self, pack: Cards, seats: int, dealer: int) -> Deal:
        """Hand out a shuffled pack."""

    def legal_moves(self, deal: Deal, rules: Rules) -> tuple[Move, ...]:
        if deal.phase is Phase.DISCARD:
            return tuple(map(Discard, deal.hand))
        moves: list[Move] = [Play(card) for card in deal.trick.playable(deal.hand)]
        if not deal.trick.cards and rules.signals:
            moves += [Play(card, signal) for card in deal.hand for signal in Signal if signal.is_true(card, deal.hand)]
        if not deal.trick.cards and rules.call_out:
            moves.append(CallOut())
        return tuple(moves)

    def apply(self, deal: Deal, move: Move) -> Deal:
        """Make a move that is known to be legal."""
        if isinstance(move, Play):
            return deal.playing(move)
        return replace(deal, called_out=deal.turn)

    @abstractmethod
    def settle(self, deal: Deal, rules: Rules) -> Settlement:
        """Score a deal that was played out."""

    @abstractmethod
    def result(self, deals: tuple[Deal, ...], score: tuple[int, ...], rules: Rules) -> Result | None:
        """Who has won, if anyone, now that the last of `deals` has changed the score or ended."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.name)


def level_on(best: int, score: tuple[int, ...]) -> Result:
    """A win for every seat with this total."""
    return Result(tuple(seat for seat, total in enumerate(score) if total == best))
