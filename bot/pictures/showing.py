"""What of a view is on show, so that the table's picture and its alt text agree."""

from bot.engine import Card, Trick, View
from bot.translations import Language


def has_partners(view: View) -> bool:
    return len(view.sides) < view.seats


def is_before_play(view: View) -> bool:
    return not view.tricks and not view.trick.cards


def main_trick(view: View) -> Trick:
    """The trick in the middle of the table. A finished one stays until the next lead."""
    return view.trick if view.trick.cards or not view.tricks else view.tricks[-1]


def last_drawn(view: View) -> tuple[tuple[int, Card], ...]:
    """The cards drawn after the last trick; none once the stock has run out."""
    return view.drawn[-view.seats :] if len(view.drawn) == view.seats * len(view.tricks) else ()


def speeches(t: Language, view: View) -> dict[int, str]:
    """What each seat has said that still matters. Signals and bids keep their Italian names."""
    said = {}
    if view.auction:
        for seat, bid in view.auction.bids:
            if is_before_play(view) or seat == view.auction.soloist:
                said[seat] = str(bid).capitalize() if bid.value else t("Pass")
    trick = main_trick(view)
    if trick.signal:
        said[trick.leader] = f"{trick.signal.capitalize()}!"
    if view.called_out is not None:
        said[view.called_out] = t("Out!")
    return said
