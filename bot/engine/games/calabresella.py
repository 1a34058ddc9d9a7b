"""Calabresella: three players bid to play alone against the other two."""

from dataclasses import replace

from bot.engine.cards import PACK, Card, Cards
from bot.engine.deal import Auction, Deal, Phase, Settlement
from bot.engine.moves import Bid, Call, Discard, Give, Move
from bot.engine.rules import Rules
from bot.engine.tricks import count, sweep
from bot.engine.variant import Variant

MONTE_SIZE = 4
POINTS_TO_MAKE = 6


class Calabresella(Variant):
    """One against two, for stakes."""

    name = "calabresella"
    seat_counts = (3,)
    rule_keys = ("deals",)
    deals_in_a_game = 6
    is_for_stakes = True

    def deal(self, pack: Cards, seats: int, dealer: int, number: int) -> Deal:
        return replace(Deal.off_the_top(pack, seats, dealer, each=12, at_a_time=4), phase=Phase.BID, auction=Auction())

    def legal_moves(self, deal: Deal, rules: Rules) -> tuple[Move, ...]:
        match deal.phase:
            case Phase.BID:
                return tuple(bid for bid in Bid if bid is Bid.PASS or bid.value > _auction(deal).contract.value)
            case Phase.CALL:
                return tuple(Call(card) for card in PACK if card not in deal.hand)
            case Phase.GIVE:
                return tuple(map(Give, deal.hand))
        return super().legal_moves(deal, rules)

    def apply(self, deal: Deal, move: Move) -> Deal:
        match move:
            case Bid():
                return _bid(deal, move)
            case Call(card):
                return _call(deal, card)
            case Give(card):
                return _give(deal, card)
            case Discard(card):
                deal = deal.discarding(card)
                return deal.led_by(deal.after(deal.dealer)) if len(deal.discards) == MONTE_SIZE else deal
        return super().apply(deal, move)

    def settle(self, deal: Deal, rules: Rules) -> Settlement:
        auction, seats = _auction(deal), range(deal.seats)
        sides = (tuple(s for s in seats if s == auction.soloist), tuple(s for s in seats if s != auction.soloist))
        soloist, opponents = (count(side, deal.tricks, played_out=True, aside=deal.aside) for side in sides)
        special = sweep(soloist, deal.tricks) or sweep(opponents, deal.tricks)
        stake = auction.contract.value * (special.multiplier if special else 1)
        won = stake if soloist.points >= POINTS_TO_MAKE else -stake
        return Settlement(
            tuple(2 * won if s == auction.soloist else -won for s in seats), (soloist, opponents), special
        )


def _auction(deal: Deal) -> Auction:
    assert deal.auction is not None
    return deal.auction


def _bid(deal: Deal, bid: Bid) -> Deal:
    auction = replace(_auction(deal), bids=(*_auction(deal).bids, (deal.turn, bid)))
    if bid is not Bid.PASS:
        auction = replace(auction, soloist=deal.turn, contract=bid)
    deal = replace(deal, auction=auction)
    if bid is Bid.SOLISSIMO:
        return deal.led_by(deal.turn)
    if len(auction.bids) < deal.seats:
        return replace(deal, turn=deal.after(deal.turn))
    if auction.soloist is None:
        return replace(deal, settlement=Settlement((0,) * deal.seats))
    deal = replace(deal, turn=auction.soloist)
    return replace(deal, phase=Phase.CALL) if auction.contract is Bid.CHIAMO else _take_monte(deal)


def _take_monte(deal: Deal) -> Deal:
    auction = replace(_auction(deal), monte=deal.stock)
    return replace(deal.taking(deal.turn, *deal.stock), stock=(), auction=auction, phase=Phase.DISCARD)


def _call(deal: Deal, card: Card) -> Deal:
    holder = next((seat for seat, hand in enumerate(deal.hands) if card in hand), None)
    deal = _take_monte(replace(deal, auction=replace(_auction(deal), called=card, called_from=holder)))
    if holder is None:
        return deal
    return replace(deal.losing(holder, card).taking(deal.turn, card), phase=Phase.GIVE)


def _give(deal: Deal, card: Card) -> Deal:
    auction = replace(_auction(deal), given=card)
    assert auction.called_from is not None
    return replace(deal.losing(deal.turn, card).taking(auction.called_from, card), auction=auction, phase=Phase.DISCARD)
