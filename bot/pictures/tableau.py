"""What of a view lies on the table. A picture and its alt text are made from this alone, so they agree."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.engine import Card, Cards, Phase, Play, View
from bot.text.translations import Language
from bot.text.words import bid_name, signal_name


@dataclass(frozen=True, slots=True)
class Tableau:
    """Equal tableaux give the same picture. Everything is by seat."""

    names: tuple[str, ...]
    sides: tuple[int, ...] | None  # in a game with partners
    soloist: int | None
    dealer: int
    turn: int | None
    awaits_card: bool
    plays: tuple[tuple[int, Card], ...]  # a finished trick stays until the next lead
    winner: int | None  # so far
    speeches: tuple[tuple[int, str], ...]
    stock_size: int
    drawn: tuple[tuple[int, Card], ...]
    monte: Cards

    viewer: int | None = None
    hand: Cards = ()
    playable: frozenset[Card] = frozenset()

    @classmethod
    def public(cls, t: Language, view: View, names: tuple[str, ...]) -> Tableau:
        """What everybody sees, whoever's view it is."""
        trick = view.trick if view.trick.cards or not view.tricks else view.tricks[-1]
        auction = view.auction
        said = {seat: bid_name(t, bid) for seat, bid in auction.bids} if auction and not trick.cards else {}
        if trick.signal:
            said[trick.leader] = f"{signal_name(t, trick.signal)}!"
        if view.called_out is not None:
            said[view.called_out] = t("Out!")
        return cls(
            names=names,
            sides=tuple(map(view.side_of, range(view.seats))) if has_partners(view) else None,
            soloist=auction.soloist if auction else None,
            dealer=view.dealer,
            turn=view.turn,
            awaits_card=view.phase is Phase.PLAY and not trick.is_complete,
            plays=tuple(trick.plays()),
            winner=trick.winner if trick.cards else None,
            speeches=tuple(said.items()),
            stock_size=view.stock_size,
            drawn=last_drawn(view),
            monte=auction.monte if auction and not trick.cards else (),
        )

    @classmethod
    def from_seat(cls, t: Language, view: View, names: tuple[str, ...]) -> Tableau:
        """The same from the viewer's own seat, with their cards."""
        playable = frozenset(move.card for move in view.legal_moves if isinstance(move, Play))
        return replace(cls.public(t, view, names), viewer=view.seat, hand=view.hand, playable=playable)


def has_partners(view: View) -> bool:
    return len(view.sides) < view.seats


def last_drawn(view: View) -> tuple[tuple[int, Card], ...]:
    """The cards drawn after the last trick; none once the stock has run out."""
    return view.drawn[-view.seats :] if len(view.drawn) == view.seats * len(view.tricks) else ()
