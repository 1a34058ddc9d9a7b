"""The one interface behind which each game of the family sits."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from bot.engine.cards import Cards
from bot.engine.deal import Deal, Phase, Settlement
from bot.engine.declarations import Declaration, combinations
from bot.engine.moves import CallOut, Discard, Move, Play, Signal
from bot.engine.rules import HOUSE_RULES, Rules
from bot.engine.tricks import Sides, Win


@dataclass(frozen=True, slots=True)
class Result:
    """Who won a game, and how."""

    winners: tuple[int, ...]  # seats
    win: Win = Win.GAME
    pays: bool = True  # a game with the house rule `deals` pays no bottle

    @property
    def bottles(self) -> int:
        """What each winner gets."""
        return self.win.multiplier if self.pays else 0


class Variant(ABC):
    """The rules of one game. The base plays plain tricks, with every seat for itself."""

    name: ClassVar[str]
    seat_counts: ClassVar[tuple[int, ...]]  # the usual number first
    rule_keys: ClassVar[tuple[str, ...]]  # the house rules that it uses
    usual_rules: ClassVar[Rules] = Rules()  # where a table chooses none
    deals_in_a_game: ClassVar[int | None] = None  # for a game that is not played to a target
    points_are_bad: ClassVar[bool] = False
    is_for_stakes: ClassVar[bool] = False  # the score is stakes won and paid, and not card points
    has_trumps: ClassVar[bool] = False
    may_keep_silent: ClassVar[bool] = True  # about combinations, where it has any

    def sides(self, seats: int) -> Sides:
        """The seats that share each entry of the score."""
        return tuple((seat,) for seat in range(seats))

    def in_force(self, rules: Rules) -> Rules:
        """Switch off whatever plays no part in this game."""
        stated = self.usual_rules.amended(rules.stated(self.rule_keys)).stated(self.rule_keys)
        used = {key: value for key, value in stated.items() if not (rules.deals and HOUSE_RULES[key].needs_target)}
        off: dict[str, Any] = {key: False for key, rule in HOUSE_RULES.items() if rule.kind is bool}
        return replace(self.usual_rules, **off | used)

    def length(self, rules: Rules) -> int | None:
        """How many deals a game has, unless it is played to a target."""
        return rules.deals or self.deals_in_a_game

    @abstractmethod
    def deal(self, pack: Cards, seats: int, dealer: int, number: int) -> Deal:
        """Hand out a shuffled pack for a game's deal of this number, counted from 1."""

    def next_dealer(self, deal: Deal) -> int:
        return deal.after(deal.dealer)

    def combinations(self, deal: Deal, seat: int) -> tuple[Declaration, ...]:
        """What a seat has to declare when the first trick ends."""
        return combinations(seat, deal.dealt[seat])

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

    def result(self, deals: tuple[Deal, ...], score: tuple[int, ...], rules: Rules) -> Result | None:
        """Who has won, if anyone, now that the last of `deals` has changed the score or ended."""
        length = self.length(rules)
        is_over = sum(deal.is_played_out for deal in deals) == length if length else max(score) >= rules.target
        if not is_over:
            return None
        best, sides = (min if self.points_are_bad else max)(score), self.sides(deals[-1].seats)
        winners = sorted(seat for side, total in zip(sides, score, strict=True) if total == best for seat in side)
        return Result(tuple(winners), pays=rules.deals is None)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.name)
