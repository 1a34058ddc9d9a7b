"""Marafone: Tressette with trumps, from Romagna."""

from dataclasses import replace

from bot.engine.cards import Card, Cards, Rank, Suit
from bot.engine.deal import Deal, Phase
from bot.engine.declarations import HIGH_RANKS, Declaration
from bot.engine.games.tressette import Tressette
from bot.engine.moves import Move, Trumps
from bot.engine.rules import Rules
from bot.engine.variant import Result

FIRST_NAMERS_CARD = Card(Suit.DENARI, Rank.FOUR)


class Marafone(Tressette):
    """Two partnerships, and one player who names trumps."""

    name = "marafone"
    rule_keys = ("target", "declarations", "signals", "call_out", "deals")
    usual_rules = Rules(target=41)
    has_trumps = True
    may_keep_silent = False

    def deal(self, pack: Cards, seats: int, dealer: int, number: int) -> Deal:
        deal = super().deal(pack, seats, dealer, number)
        if number == 1:
            holder = next(seat for seat, hand in enumerate(deal.hands) if FIRST_NAMERS_CARD in hand)
            deal = replace(deal.led_by(holder), namers_card=FIRST_NAMERS_CARD)
        return replace(deal, phase=Phase.TRUMPS, namer=deal.turn)

    def next_dealer(self, deal: Deal) -> int:
        assert deal.namer is not None
        return deal.namer

    def legal_moves(self, deal: Deal, rules: Rules) -> tuple[Move, ...]:
        return tuple(map(Trumps, Suit)) if deal.phase is Phase.TRUMPS else super().legal_moves(deal, rules)

    def apply(self, deal: Deal, move: Move) -> Deal:
        if isinstance(move, Trumps):
            return replace(deal, phase=Phase.PLAY, trick=replace(deal.trick, trumps=move.suit))
        return super().apply(deal, move)

    def combinations(self, deal: Deal, seat: int) -> tuple[Declaration, ...]:
        """The namer's maraffa, unless a card other than its ace has been led."""
        first = deal.tricks[0] if deal.tricks else deal.trick
        if seat != deal.namer or first.trumps is None:
            return ()
        three, two, ace = maraffa = tuple(Card(first.trumps, rank) for rank in HIGH_RANKS)
        stands = {three, two, ace} <= set(deal.dealt[seat]) and first.cards[:1] in ((), (ace,))
        return (Declaration(seat, maraffa, is_maraffa=True),) if stands else ()

    def result(self, deals: tuple[Deal, ...], score: tuple[int, ...], rules: Rules) -> Result | None:
        has_ended = deals[-1].is_played_out or deals[-1].called_out is not None
        return super().result(deals, score, rules) if has_ended else None
