"""What of a view lies on the table. A picture and its alt text are made from this alone, so they agree."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine import Bid, Card, Cards, Declaration, Phase, Play, Signal, Suit, Trick, View, Win
from bot.engine.tricks import Count
from bot.text.translations import Language
from bot.text.words import bid_name, signal_name


class Speech(NamedTuple):
    """A signal, a bid or a call out."""

    seat: int
    words: str
    is_loud: bool


class Tally(NamedTuple):
    """What some seats took in a deal, what each gains by it, and their score, if they share one."""

    taken: Count
    gain: int
    total: int | None


@dataclass(frozen=True, slots=True)
class Tableau:
    """Equal tableaux give the same picture. Everything is by seat."""

    names: tuple[str, ...]
    sides: tuple[int, ...] | None  # in a game with partners
    dealer: int
    turn: int | None
    awaits_card: bool
    plays: tuple[tuple[int, Card], ...]  # a finished trick stays until the next lead
    winner: int | None  # so far
    last_trick: Trick | None
    speeches: tuple[Speech, ...]

    trumps: Suit | None
    stock_size: int
    drawn: tuple[tuple[int, Card], ...]
    soloist: int | None
    contract: Bid | None
    called: Card | None
    monte: Cards

    declarations: tuple[Declaration, ...]  # from the end of the first trick until the viewer plays to the second
    tallies: tuple[Tally, ...]  # once the deal has been counted
    sweep: Win | None

    viewer: int | None
    hand: Cards
    playable: frozenset[Card]

    @classmethod
    def public(cls, t: Language, view: View, names: tuple[str, ...]) -> Tableau:
        """What everybody sees, whoever's view it is."""
        return cls._seen_by(None, t, view, names)

    @classmethod
    def from_seat(cls, t: Language, view: View, names: tuple[str, ...]) -> Tableau:
        """The same from the viewer's own seat, with their cards."""
        return cls._seen_by(view.seat, t, view, names)

    @classmethod
    def _seen_by(cls, viewer: int | None, t: Language, view: View, names: tuple[str, ...]) -> Tableau:
        last = view.tricks[-1] if view.tricks else None
        trick = last if last and not view.trick.cards else view.trick
        auction = view.auction
        is_news = view.trick_number == 2 and all(seat != viewer for seat, _ in view.trick.plays())
        moves = () if viewer is None else view.legal_moves
        return cls(
            names=names,
            sides=tuple(map(view.side_of, range(view.seats))) if has_partners(view) else None,
            dealer=view.dealer,
            turn=view.turn,
            awaits_card=view.phase is Phase.PLAY and not trick.is_complete,
            plays=tuple(trick.plays()),
            winner=trick.winner if trick.cards else None,
            last_trick=last,
            speeches=_speeches(t, view, trick),
            trumps=view.trumps,
            stock_size=0 if auction and trick.cards else view.stock_size,
            drawn=last_drawn(view),
            soloist=auction.soloist if auction else None,
            contract=auction.contract if auction and auction.soloist is not None else None,
            called=auction.called if auction else None,
            monte=auction.monte if auction and not trick.cards else (),
            declarations=view.declarations if is_news else (),
            tallies=_tallies(view, viewer),
            sweep=view.settlement.sweep if view.settlement else None,
            viewer=viewer,
            hand=() if viewer is None else view.hand,
            playable=frozenset(move.card for move in moves if isinstance(move, Play)),
        )

    @property
    def is_taken(self) -> bool:
        """Whether the cards in the middle are a finished trick."""
        return len(self.plays) == len(self.names)


def has_partners(view: View) -> bool:
    return len(view.sides) < view.seats


def best_first(view: View) -> list[int]:
    """The sides of a finished game: the winners, and then by their totals."""
    winners, worse = view.result.winners if view.result else (), 1 if view.variant.points_are_bad else -1
    return sorted(
        range(len(view.sides)), key=lambda side: (view.sides[side][0] not in winners, worse * view.score[side])
    )


def last_drawn(view: View) -> tuple[tuple[int, Card], ...]:
    """The cards drawn after the last trick; none once the stock has run out."""
    return view.drawn[-view.seats :] if len(view.drawn) == view.seats * len(view.tricks) else ()


def _speeches(t: Language, view: View, trick: Trick) -> tuple[Speech, ...]:
    bids = view.auction.bids if view.auction and not trick.cards else ()
    said = {seat: Speech(seat, bid_name(t, bid), bid is not Bid.PASS) for seat, bid in bids}
    if trick.signal:
        is_loud = trick.signal is Signal.BUSSO
        said[trick.leader] = Speech(trick.leader, signal_name(t, trick.signal) + "!" * is_loud, is_loud)
    if view.called_out is not None:
        said[view.called_out] = Speech(view.called_out, t("Out!"), is_loud=True)
    return tuple(said.values())


def _tallies(view: View, viewer: int | None) -> tuple[Tally, ...]:
    """The viewer's first."""
    if view.settlement is None:
        return ()
    tallies = []
    for taken in sorted(view.settlement.counts, key=lambda taken: viewer not in taken.seats):
        side = view.side_of(taken.seats[0])
        tallies.append(
            Tally(taken, view.settlement.points[side], view.score[side] if taken.seats in view.sides else None)
        )
    return tuple(tallies)
