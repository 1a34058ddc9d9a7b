"""A deal in words, for the table, the hand and the lesson."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import Count, Phase, Signal, Trick, View
from bot.translations import N_, Language
from bot.words import bid_name, declaration_name, win_name
from cogs.ui.blocks import lines
from cogs.ui.text import SIDE_MARKS, Faces, long_card, short_cards

SIGNAL_MEANINGS = {
    Signal.BUSSO: N_("play your highest card of this suit"),
    Signal.VOLO: N_("that was my last card of this suit"),
    Signal.STRISCIO: N_("I still hold a low card of this suit"),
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
    t: Language
    faces: Faces
    view: View
    names: Sequence[str]  # by seat, already escaped

    def mark(self, seat: int) -> str:
        """The colour of a seat's side, in a game with partners."""
        return f"{SIDE_MARKS[self.view.side_of(seat)]} " if len(self.view.sides) < self.view.seats else ""

    def side(self, seats: Sequence[int]) -> str:
        return self.mark(seats[0]) + " & ".join(self.names[seat] for seat in seats)

    def progress(self) -> str:
        t, view = self.t, self.view
        if length := view.variant.length(view.rules):
            return t("Deal {number} of {deals}", number=view.deals_played + 1, deals=length)
        return t("Deal {number}, playing to {target}", number=view.deal, target=view.rules.target)

    def score(self) -> str:
        """One line a side."""
        totals = zip(self.view.sides, self.view.score, strict=True)
        return lines(*(f"{self.side(seats)} · **{total}**" for seats, total in totals))

    def waiting(self) -> str | None:
        t, turn = self.t, self.view.turn
        return None if turn is None else t(_WAITING[self.view.phase], name=f"**{self.names[turn]}**")

    def finished_trick(self, trick: Trick) -> str:
        signal = f" *{trick.signal.capitalize()}*" if trick.signal else ""
        winner = f"{self.mark(trick.winner) or '→ '}{self.names[trick.winner]}"
        return f"{short_cards(self.faces, trick.cards)}{signal} {winner}"

    def last_trick(self) -> str | None:
        t, tricks = self.t, self.view.tricks
        return t("Last: {trick}", trick=self.finished_trick(tricks[-1])) if tricks else None

    def all_tricks(self) -> str:
        size = "" if self.faces else "-# "  # with codes beside the emoji, only small print fits a phone
        return lines(*(size + self.finished_trick(trick) for trick in self.view.tricks))

    def this_trick(self) -> str:
        t, trick = self.t, self.view.trick
        plays = [f"{self.mark(s)}{self.names[s]}: **{long_card(t, self.faces, card)}**" for s, card in trick.plays()]
        if trick.signal:
            plays.insert(1, f"💬 **{trick.signal.capitalize()}!** *{t(SIGNAL_MEANINGS[trick.signal])}*")
        return lines(*plays)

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
        just_drawn = view.drawn[-view.seats :] if len(view.drawn) == len(view.tricks) * view.seats else ()
        draws = (t("{name} drew {card}", name=self.names[s], card=long_card(t, self.faces, c)) for s, c in just_drawn)
        left = t.plural("{count} card in the stock", "{count} cards in the stock", view.stock_size)
        return lines(*draws, left if view.stock_size else None)

    def auction(self) -> str | None:
        t, auction = self.t, self.view.auction
        if auction is None:
            return None
        if auction.soloist is None or self.view.phase is Phase.BID:
            return " · ".join(f"{self.names[seat]}: **{bid_name(t, bid)}**" for seat, bid in auction.bids)
        soloist = self.names[auction.soloist]
        told = [t("{name} plays alone: **{bid}**", name=soloist, bid=bid_name(t, auction.contract))]
        if auction.called:
            card = long_card(t, self.faces, auction.called)
            if auction.called_from is None:
                told.append(t("Called {card}, which was in the monte", card=card))
            else:
                told.append(t("Called {card} from {name}", card=card, name=self.names[auction.called_from]))
        if auction.monte:
            told.append(t("Monte: {cards}", cards=short_cards(self.faces, auction.monte)))
        if auction.given:
            told.append(t("Gave back {card}", card=long_card(t, self.faces, auction.given)))
        return lines(*told)

    def count(self) -> str | None:
        """How a finished deal was scored."""
        t, view, settlement = self.t, self.view, self.view.settlement
        if view.called_out is not None:
            return t("{name} called out.", name=self.names[view.called_out])
        if settlement is None:
            return None
        if not settlement.counts:
            return t("Everyone passed, so the deal is thrown in.")
        sweep = f"🎉 **{win_name(settlement.sweep)}!**" if settlement.sweep else None
        return lines(*(f"{self.side(taken.seats)}\n-# {self._sum(taken)}" for taken in settlement.counts), sweep)

    def gains(self) -> str | None:
        """What a finished deal added to each side's score."""
        t, view = self.t, self.view
        if view.settlement is None or not view.settlement.counts:
            return None
        told = []
        for seats, points in zip(view.sides, view.settlement.points, strict=True):
            declared = sum(each.points for each in view.declarations if each.seat in seats)
            extra = t("and {points} declared", points=declared) if declared else ""
            told.append(f"{self.mark(seats[0]) or self.names[seats[0]] + ' '}**{points:+}** {extra}".rstrip())
        return t("This deal: {points}", points="\n" + lines(*told))

    def _sum(self, taken: Count) -> str:
        t = self.t
        parts = [
            t.plural("{count} ace", "{count} aces", taken.aces),
            t.plural("{count} third", "{count} thirds", taken.figures),
        ]
        if taken.last_trick:
            parts.append(t("the last trick"))
        return f"{' + '.join(parts)} = {taken.points}{('', '⅓', '⅔')[taken.thirds % 3]}"
