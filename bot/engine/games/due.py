"""Tressette in due: two players, who draw from a stock after each trick."""

from dataclasses import replace

from bot.engine.deal import Deal
from bot.engine.games.tressette import Tressette
from bot.engine.moves import Move, Play


class Due(Tressette):
    """Two players and a stock."""

    name = "due"
    seat_counts = (2,)
    rule_keys = ("target", "declarations", "special_wins", "call_out", "deals")

    def apply(self, deal: Deal, move: Move) -> Deal:
        deal = super().apply(deal, move)
        if isinstance(move, Play) and not deal.trick.cards and deal.stock:
            for seat in (deal.turn, deal.after(deal.turn)):
                card = deal.stock[0]
                deal = replace(deal.taking(seat, card), stock=deal.stock[1:], drawn=(*deal.drawn, (seat, card)))
        return deal
