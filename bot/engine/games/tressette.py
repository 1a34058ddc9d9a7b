"""Tressette: four players in two partnerships."""

from typing import ClassVar

from bot.engine.cards import Cards
from bot.engine.deal import Deal, Settlement
from bot.engine.rules import Rules
from bot.engine.tricks import Count, Sides, Win, count, sweep
from bot.engine.variant import Result, Variant


class Tressette(Variant):
    """Two partnerships, to a target."""

    name = "tressette"
    seat_counts: ClassVar[tuple[int, ...]] = (4,)
    rule_keys: ClassVar[tuple[str, ...]] = ("target", "declarations", "signals", "special_wins", "call_out", "deals")

    def sides(self, seats: int) -> Sides:
        return tuple(tuple(range(side, seats, 2)) for side in (0, 1))

    def deal(self, pack: Cards, seats: int, dealer: int, number: int) -> Deal:
        return Deal.off_the_top(pack, seats, dealer, each=10, at_a_time=5)

    def settle(self, deal: Deal, rules: Rules) -> Settlement:
        counts = tuple(count(side, deal.tricks, played_out=True) for side in self.sides(deal.seats))
        special = _special_win(max(counts, key=lambda taken: taken.points), deal) if rules.special_wins else None
        return Settlement(tuple(taken.points for taken in counts), counts, special)

    def result(self, deals: tuple[Deal, ...], score: tuple[int, ...], rules: Rules) -> Result | None:
        if rules.deals:
            return super().result(deals, score, rules)
        deal = deals[-1]
        sides = self.sides(deal.seats)
        if deal.called_out is not None:
            side = deal.called_out % 2
            is_right = score[side] + count(sides[side], deal.tricks, played_out=False).points >= rules.target
            return Result(sides[side if is_right else 1 - side])
        if deal.settlement and deal.settlement.sweep:
            return Result(sides[deal.tricks[-1].winner % 2], deal.settlement.sweep)
        if max(score) >= rules.target and score[0] != score[1]:
            return Result(sides[score.index(max(score))])
        return None


def _special_win(taken: Count, deal: Deal) -> Win | None:
    alone = len(taken.seats) > 1 and len({trick.winner for trick in deal.tricks}) == 1
    return Win.CAPPOTTONE if alone else sweep(taken, deal.tricks)
