"""A deal in words, for the table, the hand and the lesson."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from bot.engine import Card, Phase, Settlement, Signal, Trick, View
from bot.engine.cards import POINTS_IN_A_DEAL
from bot.engine.games.calabresella import POINTS_TO_MAKE
from bot.pictures.tableau import has_partners, last_drawn
from bot.table import Chair
from bot.text.translations import N_, Language
from bot.text.words import bid_name, card_name, declaration_name, in_points, signal_name, win_name
from cogs.ui.blocks import lines
from cogs.ui.fitting import packed_lines, small
from cogs.ui.text import SIDE_MARKS, Faces, escaped, short_cards, short_names

CROWN = "👑"
_BRIEF_NAME = 9
_SIGNALS_HEARD = {
    Signal.BUSSO: N_("{name} asks {partner} to play high"),
    Signal.VOLO: N_("{name} has no more of the suit"),
    Signal.STRISCIO: N_("{name} still has a low one"),
}
_WAITING = {
    Phase.BID: N_("{name} to bid"),
    Phase.CALL: N_("{name} to call a card"),
    Phase.GIVE: N_("{name} to give a card back"),
    Phase.DISCARD: N_("{name} to discard"),
    Phase.PLAY: N_("{name} to play"),
}


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells one view. Its viewer is called "You" in lists, and by name in sentences."""

    t: Language
    faces: Faces
    view: View
    names: Sequence[str]  # by seat, already escaped
    spelled_out: bool = False  # name each card, for a reader who sees no pictures

    @classmethod
    def brief(
        cls, t: Language, faces: Faces, view: View, chairs: Sequence[Chair], *, spelled_out: bool = False
    ) -> Narrator:
        """With names so short that two plays share a line."""
        names = short_names(t, chairs) if spelled_out else short_names(t, chairs, _BRIEF_NAME)
        return cls(t, faces, view, tuple(map(escaped, names)), spelled_out)

    def mark(self, seat: int) -> str:
        """The colour of a seat's side, in a game with partners."""
        return f"{SIDE_MARKS[self.view.side_of(seat)]} " if has_partners(self.view) else ""

    def who(self, seat: int) -> str:
        return self.t("You") if seat == self.view.seat else self.names[seat]

    def side(self, seats: Sequence[int]) -> str:
        return self.mark(seats[0]) + " & ".join(map(self.who, seats))

    def sides_in_order(self) -> list[int]:
        """The viewer's first."""
        own, sides = self.view.side_of(self.view.seat or 0), len(self.view.sides)
        return [(own + step) % sides for step in range(sides)]

    def cards(self, cards: Iterable[Card]) -> str:
        if self.spelled_out:
            return ", ".join(card_name(self.t, card) for card in cards)
        return short_cards(self.t, self.faces, cards)

    def progress(self) -> str:
        t, view = self.t, self.view
        if length := view.variant.length(view.rules):
            return t("Deal {number} of {deals}", number=view.deals_played + 1, deals=length)
        told = (
            N_("Deal {number}, ends at {target}") if view.variant.points_are_bad else N_("Deal {number}, to {target}")
        )
        return t(told, number=view.deal, target=view.rules.target)

    def score(self) -> str:
        """One line a side."""
        totals = zip(self.view.sides, self.view.score, strict=True)
        return lines(*(f"{self.side(seats)} · **{total}**" for seats, total in totals))

    def taken(self, thirds: Sequence[int] | None) -> str | None:
        """The points in each side's tricks so far."""
        t, view = self.t, self.view
        if thirds is None or view.phase is not Phase.PLAY:
            return None
        if has_partners(view):
            points = " – ".join(in_points(thirds[side]) for side in self.sides_in_order())
        elif view.auction and (soloist := view.auction.soloist) is not None:
            own, others = in_points(thirds[soloist]), in_points(sum(thirds) - thirds[soloist])
            points = t("{name} {points}, the other two {others}", name=self.who(soloist), points=own, others=others)
        else:
            each = (f"{self.who(seat)}\N{NO-BREAK SPACE}{in_points(thirds[seat])}" for seat in self.sides_in_order())
            points = " · ".join(each)
        return t("Taken: {points}", points=points)

    def waiting(self) -> str | None:
        t, turn = self.t, self.view.turn
        return None if turn is None else t(_WAITING[self.view.phase], name=f"**{self.names[turn]}**")

    def finished_trick(self, trick: Trick) -> str:
        winner = self.who(trick.winner)
        return f"{self.cards(trick.cards)} " + (f"→ {winner}" if self.spelled_out else f"{CROWN} {winner}")

    def signal_given(self, trick: Trick) -> str | None:
        return trick.signal and f"💬 {self.who(trick.leader)}: *{signal_name(self.t, trick.signal)}*"

    def last_trick(self) -> str | None:
        t, tricks = self.t, self.view.tricks
        return t("Last: {cards}", cards=self.finished_trick(tricks[-1])) if tricks else None

    def all_tricks(self) -> str:
        told = (filter(None, (self.finished_trick(trick), self.signal_given(trick))) for trick in self.view.tricks)
        return lines(*small(*map(" ".join, told)))

    def this_trick(self) -> str:
        """Who has played what, with the signal at its speaker and the crown at the card that is winning."""
        t, trick = self.t, self.view.trick
        plays = []
        for seat, card in trick.plays():
            signal = f" 💬 **{signal_name(t, trick.signal)}**" if trick.signal and seat == trick.leader else ""
            crown = f" ({t('winning')})" if self.spelled_out else f" {CROWN}"
            crown = crown if seat == trick.winner else ""
            plays.append(
                f"{self.mark(seat)}{self.who(seat)}{':' * self.spelled_out} {self.cards([card])}{crown}{signal}"
            )
        return lines(*(plays if self.spelled_out else packed_lines(plays, " " if has_partners(self.view) else " · ")))

    def signal_meaning(self) -> str | None:
        """What the leader of this trick has said, and to whom."""
        t, view, leader = self.t, self.view, self.view.trick.leader
        if view.trick.signal is None or leader == view.seat:
            return None
        partner = (leader + 2) % view.seats
        if view.trick.signal is Signal.BUSSO and partner == view.seat:
            return t("{name} asks you for your highest", name=self.names[leader])
        return t(_SIGNALS_HEARD[view.trick.signal], name=self.names[leader], partner=self.names[partner])

    def late_plays(self, late: Container[Card]) -> list[str]:
        """The cards still in view that the computer played for others, whose time had run out."""
        t, view = self.t, self.view
        plays = (play for trick in (*view.tricks[-1:], view.trick) for play in trick.plays())
        return [
            "⏰ " + t("{name}: the computer played {card}", name=self.names[seat], card=self.cards([card]))
            for seat, card in plays
            if card in late and seat != view.seat
        ]

    def declarations(self) -> list[str]:
        t = self.t
        return [
            t(
                "{name} declares {combination}: +{points}",
                name=self.names[each.seat],
                combination=declaration_name(t, each),
                points=each.points,
            )
            for each in self.view.declarations
        ]

    def stock(self) -> str | None:
        """The cards drawn after the last trick, and how many are left."""
        t, view = self.t, self.view
        if view.phase is not Phase.PLAY or view.auction:
            return None
        drawn = " · ".join(f"{self.who(seat)} {self.cards([card])}" for seat, card in last_drawn(view))
        left = t.plural("{count} card in the stock", "{count} cards in the stock", view.stock_size)
        return lines(drawn and t("Drawn: {cards}", cards=drawn), left if view.stock_size else None)

    def count(self, label: str = "") -> str:
        """How a finished deal was scored, from the cards to the score."""
        view, settlement = self.view, self.view.settlement
        if view.called_out is not None:
            return self.t("{name} called out.", name=self.names[view.called_out])
        if settlement is None or has_partners(view) or view.auction:
            return lines(*small(*self.sums()), self.gains(label), *small(self.reason()))
        scored = (f"{told} → **{points:+}**" for told, points in zip(self.sums(), settlement.points, strict=True))
        return lines(*small(label, *scored, self.reason()), self._sweep())

    def sums(self) -> list[str]:
        """What was in each side's tricks."""
        t, settlement, told = self.t, self.view.settlement, []
        for taken in settlement.counts if settlement else ():
            parts = [
                t.plural("{count} ace", "{count} aces", taken.aces),
                t.plural("{count} third", "{count} thirds", taken.figures),
                *([t("last trick")] if taken.last_trick else []),
            ]
            side = self.mark(taken.seats[0]) or f"{self.side(taken.seats)}: "
            told.append(f"{side}{' + '.join(parts)} = {in_points(taken.thirds)}")
        return told

    def gains(self, label: str = "") -> str | None:
        """What a finished deal added to each side's score."""
        view, settlement = self.view, self.view.settlement
        if settlement is None or not settlement.counts:
            return None
        gains = []
        for side in self.sides_in_order():
            seat = view.sides[side][0]
            taken = "" if view.auction else f"{in_points(settlement.counts[side].thirds)} → "
            gains.append(f"{self.mark(seat) or self.who(seat) + ' '}{taken}**{settlement.points[side]:+}**")
        return lines(f"{label} {' · '.join(gains)}".lstrip(), self._sweep())

    def _sweep(self) -> str | None:
        settlement = self.view.settlement
        return f"🎉 **{win_name(settlement.sweep)}!**" if settlement and settlement.sweep else None

    def reason(self) -> str | None:
        """Why the points scored are not simply those taken."""
        t, view, settlement = self.t, self.view, self.view.settlement
        if settlement is None:
            return None
        if not settlement.counts:
            return t("Everyone passed, so the deal is thrown in.")
        if view.auction:
            return self._payment(settlement)
        if view.variant.points_are_bad:
            last = self.names[view.tricks[-1].winner]
            if sum(settlement.points) > POINTS_IN_A_DEAL:
                return t("{name} has all 11 points, so scores 0 and gives everyone else 11.", name=last)
            return t("Spare thirds are dropped. {name} has the last trick, and so the rest of the 11.", name=last)
        return t("Spare thirds are dropped.") if any(taken.thirds % 3 for taken in settlement.counts) else None

    def _payment(self, settlement: Settlement) -> str:
        t, auction, taken = self.t, self.view.auction, settlement.counts[0]
        assert auction is not None
        [soloist] = taken.seats
        each = abs(settlement.points[soloist]) // 2
        if settlement.points[soloist] > 0:
            told = N_("{name} makes {bid} ({points} taken, {needed} needed), so each opponent pays {each}.")
        else:
            told = N_("{name} fails {bid} ({points} taken, {needed} needed), so pays each opponent {each}.")
        bid, sweep = bid_name(t, auction.contract), settlement.sweep
        return lines(
            t(told, name=self.names[soloist], bid=bid, points=taken.points, needed=POINTS_TO_MAKE, each=each),
            sweep and t("One side has every point, so the stake counts {times} times.", times=sweep.multiplier),
            t("The cards set aside go with the last trick."),
        )
