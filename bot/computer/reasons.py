"""Say why one move is better than another, from what differs between their playouts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.computer.findings import Difference, Why
from bot.computer.kernels.bits import encode
from bot.computer.knowledge import partners
from bot.computer.states import Array
from bot.engine import Bid, Card, Move, Phase, Play, Rank, Signal, Suit, View
from bot.engine.cards import THIRDS_IN_A_POINT, thirds_of

CERTAINTY = 3.0  # standard errors by which two moves must differ
LEAST_CHANGE = 0.15  # in the share of the playouts
LEAST_PART = 0.4  # of the whole gain, that a reason must account for
LEAST_TRICKS = 0.3
LIKELY = 0.4  # a share of the playouts


def is_clear(gains: Array, sources: Array, least: float) -> bool:
    """Whether the mean gain is no accident. A world that was drawn several times counts as one piece of evidence."""
    error = np.linalg.norm(np.bincount(sources, gains - gains.mean())) / len(gains)
    return bool(gains.mean() >= max(least, CERTAINTY * error))


@dataclass(frozen=True, slots=True)
class Contrast:
    """Two moves, played out in the same worlds. `ends` has a column for the better, and then one for the worse."""

    view: View
    better: Move
    worse: Move
    ends: Array
    sources: Array

    def reason(self) -> Difference | None:
        """The first that holds, in the order of how much each tells a player."""
        view, better, worse = self.view, self.better, self.worse
        found: list[Difference | None] = [] if view.phase is Phase.BID else [self._prize()]
        if isinstance(better, Play) and isinstance(worse, Play):
            cards = (better.card, worse.card)
            if view.variant.points_are_bad:
                found.append(self._high_card(*cards))
            else:
                found = [self._guard(*cards), self._partners_suit(*cards), *found]
                found += [self._lead(*cards), self._high_card(*cards)]
        if view.variant.is_for_stakes:
            points = self.ends["points"][..., view.seat]
            found += [self._change(Why.STAKE_WON, points > 0), self._change(Why.STAKE_SAVED, points < 0, sign=-1)]
            found.append(self._size_of_stake(points))
        return next(filter(None, found), None)

    def _size_of_stake(self, points: Array) -> Difference | None:
        """Between two bids that fare alike, it is the stake that differs."""
        if not isinstance(self.better, Bid) or not isinstance(self.worse, Bid) or Bid.PASS in (self.better, self.worse):
            return None
        is_higher = self.better.value > self.worse.value
        better, worse = (points > 0 if is_higher else points < 0).mean(axis=0).round(2).tolist()
        why, share = (Why.STAKE_RAISED, better) if is_higher else (Why.STAKE_LOWERED, worse)
        return Difference(why, better, worse) if share >= LIKELY else None

    def _guard(self, better: Card, worse: Card) -> Difference | None:
        """A high card needs a lower one to give to each card above it."""
        held = [card for card in self.view.hand if card.suit == worse.suit]
        top = max(held)
        above = sum(card.beats(top) for card in self.view.unseen)
        is_bared = top.rank >= Rank.RE and top != worse and better.suit != top.suit and len(held) - 1 == above
        return self._change(Why.GUARD, self._takes(top), top) if is_bared else None

    def _partners_suit(self, better: Card, worse: Card) -> Difference | None:
        for partner in () if self.view.trick.cards else partners(self.view):
            leads = {trick.led: trick.signal for trick in self.view.tricks if trick.leader == partner}
            suits = {suit for suit, signal in leads.items() if signal is not Signal.VOLO}
            if better.suit in suits and worse.suit not in suits:
                to_come = self.ends["won"][..., partner] - self._won_so_far({partner})
                return self._change(Why.PARTNERS_SUIT, to_come, least=LEAST_TRICKS)
        return None

    def _lead(self, better: Card, worse: Card) -> Difference | None:
        if self.view.trick.cards or not self._change(Why.LEAD, self._tricks(), least=LEAST_TRICKS):
            return None
        return self._change(Why.LEAD, self._this_trick(better, worse), least=LEAST_PART)

    def _high_card(self, better: Card, worse: Card) -> Difference | None:
        later = self._tricks() - self._this_trick(better, worse)
        if self.view.variant.points_are_bad and better.rank >= Rank.ACE > worse.rank:
            return self._change(Why.HIGH_CARD_SHED, later, better, sign=-1, least=LEAST_TRICKS)
        if not self.view.variant.points_are_bad and worse.rank > Rank.ACE >= better.rank:
            return self._change(Why.HIGH_CARD_KEPT, later, worse, least=LEAST_TRICKS)
        return None

    def _prize(self) -> Difference | None:
        """The ace or trick that accounts for the most card points, if that is a good part of the gain."""
        view, is_bad = self.view, self.view.variant.points_are_bad
        sign = -1 if is_bad else 1
        gain = sign * (self.ends["taken"][..., view.seat] @ [1, -1]).mean() / THIRDS_IN_A_POINT
        last = self.ends["sides"][..., view.seat] >> self.ends["holder"] & 1
        prizes = [(self._change(Why.LAST_TRICK_AVOIDED if is_bad else Why.LAST_TRICK, last, sign=sign), 1.0)]
        for ace in (Card(suit, Rank.ACE) for suit in Suit):
            why = Why.ACE_AVOIDED if is_bad else Why.ACE_SAVED if ace in view.hand else Why.ACE_WON
            prizes.append((self._change(why, self._takes(ace), ace, sign=sign), 1.0))
        if cards := view.trick.cards:
            trick = self._change(Why.TRICK_AVOIDED if is_bad else Why.TRICK, self._takes(cards[0]), sign=sign)
            prizes.append((trick, thirds_of(cards) / THIRDS_IN_A_POINT))
        parts = {reason: abs(reason.better - reason.worse) * points for reason, points in prizes if reason}
        stands_out = parts and max(parts.values()) >= LEAST_PART * gain > 0
        return max(parts, key=parts.__getitem__) if stands_out else None

    def _ours(self, field: str) -> Array:
        """A field's entry for each seat of the player's side, and 0 for the others."""
        seats = self.view.seats
        return self.ends[field][..., :seats] * (self.ends["sides"][..., self.view.seat, None] >> np.arange(seats) & 1)

    def _takes(self, card: Card) -> Array:
        return self._ours("captured").sum(axis=-1) >> encode(card) & 1

    def _tricks(self) -> Array:
        """Those that the side takes from this one on."""
        return self._ours("won").sum(axis=-1) - self._won_so_far({self.view.seat, *partners(self.view)})

    def _won_so_far(self, seats: set[int | None]) -> int:
        return sum(trick.winner in seats for trick in self.view.tricks)

    def _this_trick(self, better: Card, worse: Card) -> Array:
        return np.stack([self._takes(better)[:, 0], self._takes(worse)[:, 1]], axis=1)

    def _change(
        self, why: Why, figures: Array, card: Card | None = None, *, sign: int = 1, least: float = LEAST_CHANGE
    ) -> Difference | None:
        """The reason, if the better move clearly raises these figures, or with a `sign` of -1 lowers them."""
        if not is_clear(figures @ np.array([sign, -sign]), self.sources, least):
            return None
        better, worse = figures.mean(axis=0).round(2).tolist()
        return Difference(why, better, worse, card)
