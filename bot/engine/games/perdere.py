"""Tressette a perdere: three to five players, each avoiding points."""

from dataclasses import replace

from bot.engine.cards import POINTS_IN_A_DEAL, Cards
from bot.engine.deal import Deal, Phase, Settlement
from bot.engine.moves import Discard, Move
from bot.engine.rules import Rules
from bot.engine.tricks import count
from bot.engine.variant import Variant


class Perdere(Variant):
    """Each for themselves, and points are bad."""

    name = "perdere"
    seat_counts = (4, 3, 5)
    rule_keys = ("target", "deals")
    points_are_bad = True

    def deal(self, pack: Cards, seats: int, dealer: int, number: int) -> Deal:
        deal = Deal.off_the_top(pack, seats, dealer, each=len(pack) // seats, at_a_time=1)
        if not deal.stock:
            return deal
        deal = deal.taking(dealer, *deal.stock)
        return replace(deal, dealt=deal.hands, stock=(), phase=Phase.DISCARD, turn=dealer)

    def apply(self, deal: Deal, move: Move) -> Deal:
        if isinstance(move, Discard):
            return deal.discarding(move.card).led_by(deal.after(deal.dealer))
        return super().apply(deal, move)

    def settle(self, deal: Deal, rules: Rules) -> Settlement:
        counts = tuple(count(side, deal.tricks, played_out=True, aside=deal.aside) for side in self.sides(deal.seats))
        rest = POINTS_IN_A_DEAL - sum(taken.points for taken in counts if not taken.last_trick)
        if rest == POINTS_IN_A_DEAL:
            return Settlement(tuple(0 if taken.last_trick else POINTS_IN_A_DEAL for taken in counts), counts)
        return Settlement(tuple(rest if taken.last_trick else taken.points for taken in counts), counts)
