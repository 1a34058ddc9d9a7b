"""A deal in words, for the table, the hand and the lesson."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from bot.engine import PACK, Card, Phase, Settlement, Signal, Trick, Trumps, View
from bot.engine.cards import POINTS_IN_A_DEAL
from bot.engine.games.calabresella import POINTS_TO_MAKE
from bot.pictures.alt import count_sum
from bot.pictures.tableau import best_first, has_partners, last_drawn
from bot.table.scene import Counted, Scene
from bot.text.translations import N_, Language
from bot.text.words import MAX_NAME_LENGTH, bid_name, card_name, declaration_name, in_points, signal_name, win_name
from cogs.ui.blocks import lines
from cogs.ui.controls import move_name
from cogs.ui.fitting import packed_lines, small
from cogs.ui.text import SIDE_MARKS, Faces, escaped, long_card, name_in, short_cards, short_names, signed

CROWN = "👑"
BRIEF_NAME_LENGTH = 9


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells one view. Its viewer is called "You" in lists, and by name in sentences."""

    t: Language
    faces: Faces
    view: View
    names: Sequence[str]  # by seat, already escaped
    spelled_out: bool = False  # name each card, for a reader who sees no pictures
    former: tuple[tuple[int, int, str], ...] = ()  # a seat, its cards that somebody else played, and their name

    @classmethod
    def of(cls, t: Language, faces: Faces, scene: Scene, *, spelled_out: bool = False) -> Narrator:
        """With names so short that they share a line with a trick."""
        assert scene.view is not None
        chairs, limit = scene.chairs, MAX_NAME_LENGTH if spelled_out else BRIEF_NAME_LENGTH
        former = tuple(
            (each.seat, each.cards, name_in(t, chairs, each.seat, each.went, limit)) for each in scene.handovers
        )
        return cls(t, faces, scene.view, tuple(map(escaped, short_names(t, chairs, limit))), spelled_out, former)

    def mark(self, seat: int) -> str:
        """The colour of a seat's side, in a game with partners. Read aloud, it would only be in the way."""
        return f"{SIDE_MARKS[self.view.side_of(seat)]} " if has_partners(self.view) and not self.spelled_out else ""

    def who(self, seat: int) -> str:
        return self.t("You") if seat == self.view.seat else self.names[seat]

    def former_holder(self, seat: int, trick_number: int) -> str | None:
        """Who played a seat's card to this trick, if they have gone since."""
        return next((name for each, cards, name in self.former if each == seat and trick_number <= cards), None)

    def player(self, seat: int, trick_number: int) -> str:
        return self.former_holder(seat, trick_number) or self.who(seat)

    def side_name(self, side: int) -> str:
        """As short as it can be. An onlooker knows partnerships by their colours."""
        t, view, seats = self.t, self.view, self.view.sides[side]
        if not has_partners(view):
            return self.who(seats[0])
        if view.seat is None:
            return self.mark(seats[0]).strip()
        return self.mark(seats[0]) + (t("Us") if view.seat in seats else t("Them"))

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

    def named(self, card: Card) -> str:
        return card_name(self.t, card) if self.spelled_out else long_card(self.t, self.faces, card)

    def progress(self, *, brief: bool = False) -> str:
        t, view, length = self.t, self.view, self.view.variant.length(self.view.rules)
        if brief:
            return f"{view.deals_played + 1}/{length}" if length else t("to {target}", target=view.rules.target)
        if length:
            return t("Deal {number} of {deals}", number=view.deals_played + 1, deals=length)
        told = (
            N_("Deal {number}, ends at {target}") if view.variant.points_are_bad else N_("Deal {number}, to {target}")
        )
        return t(told, number=view.deal, target=view.rules.target)

    def score(self) -> str:
        """One line a side, and once the game is over the best first."""
        view = self.view
        order = best_first(view) if view.result else range(len(view.sides))
        return lines(*(f"{self.side(view.sides[side])} · **{view.score[side]}**" for side in order))

    def taken(self, thirds: Sequence[int] | None) -> str | None:
        """The points in each side's tricks so far."""
        t, view = self.t, self.view
        if thirds is None or view.phase is not Phase.PLAY:
            return None
        if has_partners(view):
            marks = [self.mark(seats[0]) if view.seat is None else "" for seats in view.sides]
            points = " – ".join(marks[side] + in_points(thirds[side]) for side in self.sides_in_order())
        elif view.auction and (soloist := view.auction.soloist) is not None:
            own, others = in_points(thirds[soloist]), in_points(sum(thirds) - thirds[soloist])
            points = t("{name} {points}, the other two {others}", name=self.who(soloist), points=own, others=others)
        else:
            each = (f"{self.who(seat)}\N{NO-BREAK SPACE}{in_points(thirds[seat])}" for seat in self.sides_in_order())
            points = " · ".join(each)
        return t("Taken: {points}", points=points)

    def trumps(self) -> str | None:
        suit = self.view.trumps
        return None if suit is None else f"**{move_name(self.t, Trumps(suit))}**"

    def finished_trick(self, trick: Trick) -> str:
        """The last trick, or one that might follow it."""
        cards, number = self.cards(trick.cards), self.view.trick_number - 1
        if self.spelled_out:
            name = self.former_holder(trick.winner, number) or self.names[trick.winner]
            return self.t("{cards}; {name} takes it", cards=cards, name=name)
        return f"{cards} → {self.player(trick.winner, number)}"

    def last_trick(self) -> str | None:
        view = self.view
        if not view.tricks:
            return None
        trick, told = view.tricks[-1], N_("Last trick: {cards}") if view.settlement else N_("Last: {cards}")
        return self.t(told, cards=self.finished_trick(trick))

    def all_tricks(self) -> str:
        """In small print, each with its winner, and any signal after the lead."""
        told = []
        for number, trick in enumerate(self.view.tricks, self.view.earlier_tricks + 1):
            signal = f" {self.signal(trick.signal)} " if trick.signal else " "
            lead, rest = self.cards(trick.cards[:1]), self.cards(trick.cards[1:])
            told.append(f"{lead}{signal}{rest} → {self.player(trick.winner, number)}")
        return lines(*small(*told))

    def signal(self, signal: Signal) -> str:
        """Busso is loud, and the others are quiet."""
        name = signal_name(self.t, signal)
        return f"**{name}!**" if signal is Signal.BUSSO else f"*{name}*"

    def cards_down(self) -> list[str]:
        """The trick in play. The crown touches the card that is winning, and no other."""
        trick = self.view.trick
        best = trick.best if len(trick.cards) > 1 else None
        return [self.cards([card]) + (CROWN if card == best else "") for card in trick.cards]

    def this_trick(self) -> str:
        """A line for each card that has been played."""
        t, trick, told = self.t, self.view.trick, []
        for seat, card in trick.plays():
            crown = "" if card != trick.best else f" ({t('winning')})" if self.spelled_out else f" {CROWN}"
            signal = f" · {self.signal(trick.signal)}" if trick.signal and seat == trick.leader else ""
            told.append(f"{self._at_table(seat)}: {self.named(card)}{crown}{signal}")
        return lines(*told)

    def every_player(self) -> str | None:
        """A line for each player, in the order in which they play to this trick."""
        view, trick = self.view, self.view.trick
        if view.phase is not Phase.PLAY:
            return None
        to_come = ((trick.leader + place) % view.seats for place in range(len(trick.cards), view.seats))
        return lines(self.this_trick(), *(f"{self._at_table(seat)}: *{self.t('yet to play')}*" for seat in to_come))

    def _at_table(self, seat: int) -> str:
        view, name = self.view, self.player(seat, self.view.trick_number)
        is_partner = view.seat not in (None, seat) and view.seat in view.sides[view.side_of(seat)]
        return self.t("{name} (partner)", name=name) if is_partner and self.spelled_out else self.mark(seat) + name

    def knock(self) -> str | None:
        """A Busso in the trick in play: who asks whom."""
        t, view, leader = self.t, self.view, self.view.trick.leader
        if view.trick.signal is not Signal.BUSSO or leader == view.seat:
            return None
        partner = (leader + 2) % view.seats
        told = N_("{name} asks for your best") if partner == view.seat else N_("{name} asks for {partner}'s best")
        name = self.former_holder(leader, view.trick_number) or self.names[leader]
        return f"✊ {self.signal(Signal.BUSSO)} " + t(told, name=name, partner=self.names[partner])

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
                name=self.former_holder(each.seat, 1) or self.names[each.seat],
                combination=declaration_name(t, each),
                points=each.points,
            )
            for each in self.view.declarations
        ]

    def stock(self) -> str | None:
        """The cards drawn after the last trick, and how many are left."""
        t, view = self.t, self.view
        if view.phase is not Phase.PLAY or view.variant.is_for_stakes:
            return None
        drawn = " · ".join(f"{self.who(seat)} {self.cards([card])}" for seat, card in last_drawn(view))
        left = t.plural("{count} card in the stock", "{count} cards in the stock", view.stock_size)
        return lines(drawn and t("Drawn: {cards}", cards=drawn), left if view.stock_size else None)

    def count(self) -> str:
        """What a finished deal gave each side, and in small print how that was reached."""
        view = self.view
        if view.called_out is not None:
            return self.t("{name} called out.", name=self.names[view.called_out])
        return lines(self._sweep(), self.gains(), *small(*self.sums(), self.set_aside(), self.reason()))

    def arithmetic(self) -> str:
        """How a finished deal ended, all in small print."""
        return lines(*small(self.last_trick(), *self.sums(), self.set_aside(), self.reason()))

    def sums(self) -> list[str]:
        """What was in each side's tricks."""
        view, told = self.view, []
        for each in view.settlement.counts if view.settlement else ():
            name = self.side_name(view.side_of(each.seats[0])) if self.mark(each.seats[0]) else self.side(each.seats)
            told.append(f"{name}: {count_sum(self.t, each)}")
        return told

    def gains(self) -> str | None:
        """What the count of a finished deal added to each side's score."""
        settlement = self.view.settlement
        if settlement is None or not settlement.counts:
            return None
        return lines(*packed_lines(self._gain(side, settlement.points[side]) for side in self.sides_in_order()))

    def deal_line(self, number: int, deal: Counted) -> str:
        """A deal that is over on one line, declarations included."""
        t, points = self.t, deal.points
        if points is None:
            return t("Deal {number}: thrown in", number=number)
        gains = (self._gain(side, points[side] + deal.declared[side]) for side in self.sides_in_order())
        return t("Deal {number}", number=number) + ": " + " · ".join(gains)

    def _gain(self, side: int, points: int) -> str:
        return f"{self.side_name(side)}\N{NO-BREAK SPACE}**{signed(points)}**"

    def _sweep(self) -> str | None:
        settlement = self.view.settlement
        return f"🎉 **{win_name(settlement.sweep)}!**" if settlement and settlement.sweep else None

    def set_aside(self) -> str | None:
        """The cards that were in no trick, which everybody can tell once all the rest have been played."""
        view = self.view
        if not (view.settlement and view.tricks and (view.discard_count or view.stock_size)):
            return None
        played = {card for trick in view.tricks for card in trick.cards}
        cards = self.cards(card for card in PACK if card not in played)
        if view.variant.is_for_stakes:
            return self.t("The cards set aside, {cards}, go with the last trick.", cards=cards)
        return self.t("The dealer's discard, {card}, goes with the last trick.", card=cards)

    def reason(self) -> str | None:
        """Why the points scored are not simply those taken."""
        t, view, settlement = self.t, self.view, self.view.settlement
        if settlement is None:
            return None
        if not settlement.counts:
            return t("Everyone passed, so the deal is thrown in.")
        if view.variant.is_for_stakes:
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
        )
