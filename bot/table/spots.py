"""Where each of a seat's cards lies among its buttons. No card moves during a deal, and none takes another's spot."""

from bot.engine import Card, Cards, in_hand_order
from bot.engine.deal import Deal

SPOTS_IN_A_ROW = 4  # what a phone has room for

Spots = tuple[Card | None, ...]


def spots(deal: Deal, seat: int) -> Spots:
    """The seat's cards in suit order, with None wherever one has gone."""
    hand = deal.hands[seat]
    has_draws = deal.drawn or (deal.stock and not deal.auction)
    laid = _after_drawing(deal, seat) if has_draws else _before_play(deal, seat)
    return tuple(card if card in hand else None for card in laid)


def _before_play(deal: Deal, seat: int) -> Cards:
    auction, dealt = deal.auction, deal.dealt[seat]
    if auction and auction.monte and seat == auction.soloist:
        return in_hand_order({*dealt, *auction.monte, *([auction.called] if auction.called else [])})
    if auction and auction.given and seat == auction.called_from:
        return in_hand_order({*dealt} - {auction.called} | {auction.given})
    return dealt


def _after_drawing(deal: Deal, seat: int) -> list[Card | None]:
    """A card from the stock never goes where the last one was played from, or a double tap would play it too."""
    dealt = deal.dealt[seat]
    laid: list[Card | None] = [*dealt, *[None] * (SPOTS_IN_A_ROW - len(dealt) % SPOTS_IN_A_ROW)]
    drawn = (card for owner, card in deal.drawn if owner == seat)
    for trick, card in zip(deal.tricks, drawn, strict=False):
        suit_mates = [spot for spot, other in enumerate(laid) if other and other.suit == card.suit]
        free = (spot for spot, other in enumerate(laid) if other is None)
        laid[min(free, key=lambda spot: min((abs(spot - mate) for mate in suit_mates), default=0))] = card
        laid[laid.index(dict(trick.plays())[seat])] = None
    return laid
