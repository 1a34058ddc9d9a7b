"""Check what the coach says of a mistake against what is possible in its position."""

from bot.computer.findings import Why, option_of
from bot.computer.knowledge import possible_places
from bot.engine import Phase, Play

IN_TRICKS = (Why.PARTNERS_SUIT, Why.HIGH_CARD_KEPT, Why.HIGH_CARD_SHED)


def impossible(view, played, mistake):
    """A sentence for each figure or line that cannot be so."""
    found = [*_figures(view, mistake.reason)] if mistake.reason else []
    for move, line in zip((mistake.rival, played), mistake.lines, strict=False):
        found += _line(view, move, line) if view.phase is Phase.PLAY else []
    if mistake.lines:
        better, worse = (-line.points if view.variant.points_are_bad else line.points for line in mistake.lines)
        found += ["the better line ends no better"] * (better <= worse)
    return found


def _figures(view, reason):
    left = len(view.hand) + view.stock_size // 2 * (view.seats == 2)
    most = 1 if reason.why not in IN_TRICKS else left if reason.why is Why.PARTNERS_SUIT else left - 1
    if not all(0 <= figure <= most for figure in (reason.better, reason.worse)):
        yield f"{reason} goes beyond {most}"
    if any(reason.card in trick.cards for trick in view.tricks):
        yield f"{reason} names a card that has gone"
    if reason.why in (Why.ACE_SAVED, Why.GUARD, *IN_TRICKS[1:]) and reason.card not in view.hand:
        yield f"{reason} names a card that is not in the hand"


def _line(view, move, line):
    assert isinstance(move, Play)
    plays = [(seat, card, trick) for trick in line.tricks for seat, card in trick.plays()][len(view.trick.cards) :]
    places = possible_places(view) | {card: {view.seat} for card in view.hand}
    if plays[0][:2] != (view.seat, option_of(move)) or len({card for _, card, _ in plays}) < len(plays):
        yield f"the line of {move} begins with another card, or has one twice"
    if view.stock_size and view.seats == 2:  # cards are drawn on the way
        return
    for place, (seat, card, trick) in enumerate(plays):
        if seat not in places.get(card, ()):
            yield f"seat {seat} cannot hold {card}"
        if card.suit != trick.led and any((s, c.suit) == (seat, trick.led) for s, c, _ in plays[place:]):
            yield f"seat {seat} does not follow suit with {card}"
