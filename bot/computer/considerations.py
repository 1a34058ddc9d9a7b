"""What a club player thinks about before a move, in any game. rules_of_thumb.py says how much each thing counts."""

from __future__ import annotations

from collections import Counter
from math import prod

from bot.computer.knowledge import partners, possible_places, room
from bot.engine import Bid, CallOut, Card, Move, Play, Rank, Signal, Suit, Trumps, View
from bot.engine.cards import THIRDS_IN_A_POINT, thirds_of

Considerations = dict[str, float]
# How much a signal changes the odds that its giver holds an honour of the suit. Neither is taken as certain.
HONOUR_ODDS = {Signal.BUSSO: 3.0, Signal.STRISCIO: 0.15}


class Outlook:
    """One seat's estimate of where the unseen cards lie, and of what each of its moves would do."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.partners = partners(view)
        self.chances = self._chances()
        self.held = {suit: [card for card in view.hand if card.suit == suit] for suit in Suit}
        self.out = {suit: [card for card in self.chances if card.suit == suit] for suit in Suit}
        self.waiting = [
            (view.trick.leader + place) % view.seats for place in range(len(view.trick.cards) + 1, view.seats)
        ]
        self.winners = [card for card in view.hand if not self.above(card)]
        self.losers = [card for card in view.hand if self.out[card.suit] and card < self.out[card.suit][-1]]
        self.taken = [sum(thirds_of(t.cards) for t in view.tricks if t.winner == seat) for seat in range(view.seats)]

    def above(self, card: Card) -> int:
        """How many unseen cards beat this one."""
        return sum(other > card for other in self.out[card.suit])

    def consider(self, move: Move) -> tuple[str, Considerations]:
        """The kind of move that this is, and how far each consideration applies to it."""
        assert not isinstance(move, CallOut)
        if isinstance(move, Bid):
            return str(move), {} if move is Bid.PASS else self._strength()
        if isinstance(move, Trumps):
            return self.view.phase.value, self._as_trumps(move.suit)
        card, led = move.card, self.view.trick.led
        if not isinstance(move, Play):
            return self.view.phase.value, self._hand(card)
        kind = "lead" if led is None else "follow" if card.suit == led else "renounce"
        considerations = self._hand(card) | self._trick(card) | (self._plan(card) if led is None else {})
        if self.view.trumps is None:
            return kind, considerations
        kind += " with a trump" * (card.suit == self.view.trumps)
        return kind, considerations | self._trumps(card, self.view.trumps)

    def _chances(self) -> dict[Card, list[float]]:
        """For each unseen card, the chance that it is in each place."""
        view, sizes = self.view, room(self.view)
        hints = {(t.leader, t.led): HONOUR_ODDS.get(t.signal, 1) for t in (*view.tricks, view.trick) if t.signal}
        chances = {}
        for card, places in possible_places(view).items():
            weights = [0.0] * len(sizes)
            for place in places:
                weights[place] = sizes[place] * (hints.get((place, card.suit), 1) if card.rank >= Rank.ACE else 1)
            total = sum(weights)
            chances[card] = [weight / total for weight in weights]
        return chances

    def _lacks(self, seat: int, cards: list[Card]) -> float:
        return prod(1 - self.chances[card][seat] for card in cards)

    def _strength(self) -> Considerations:
        view, ranks = self.view, Counter(card.rank for card in self.view.hand)
        return {
            "bid": 1,
            "threes": ranks[Rank.THREE],
            "twos": ranks[Rank.TWO],
            "aces": ranks[Rank.ACE],
            "winners": len(self.winners),
            "long cards": sum(max(0, len(held) - 3) for held in self.held.values() if held and held[0] in self.winners),
            "outbidding": view.auction is not None and view.auction.soloist is not None,
        }

    def _as_trumps(self, suit: Suit) -> Considerations:
        ranks = [card.rank for card in self.held[suit]]
        return {"length": len(ranks), "three": Rank.THREE in ranks, "two": Rank.TWO in ranks, "ace": Rank.ACE in ranks}

    def _trumps(self, card: Card, trumps: Suit) -> Considerations:
        """How the trumps lie, and what this card does about it."""
        view, mine, out = self.view, self.held[trumps], self.out[trumps]
        ours = sum(self.chances[other][seat] for other in out for seat in self.partners)
        theirs, is_side_suit = len(out) - ours, card.suit != trumps
        return {
            "any card": 1,
            "trumps held": len(mine) / 4,
            "their trumps": theirs / 4,
            "they have no trumps": theirs < 0.01,
            "partner's trumps": ours / 4,
            "we named them": view.namer == view.seat or view.namer in self.partners,
            "last trump": mine == [card],
            "to trump it later": is_side_suit * min(2, len(mine)) / len(self.held[card.suit]),
            "winner given up": (card in self.winners) / (1 + is_side_suit * theirs),
        }

    def _hand(self, card: Card) -> Considerations:
        """What the hand loses with this card, or gains if it is called for."""
        held, late = self.held[card.suit], 1 / len(self.view.hand)
        out = [other for other in self.out[card.suit] if other != card]
        before, after = _holding(held, out), _holding(sorted(set(held) ^ {card}, reverse=True), out)
        danger = sum(other < card for other in out) / len(out) if out else 0
        return {name: (after[name] - before[name]) * min(1, 0.25 / late) for name in before} | {
            "rank": card.rank / 10,
            "figure": card.thirds == 1,
            "ace": card.rank is Rank.ACE,
            "lowest": held[-1:] == [card],
            "highest": held[:1] == [card],
            "length": len(held) / 4,
            "shortness": 1 / max(1, len(held)),
            "cards out": len(out) / 4,
            "dead suit": not out,
            "danger": danger,
            "late danger": danger * late,
            "bare danger": danger * (not set(held) & set(self.losers)),
            "last winner": late * (self.winners == [card]),
            "last way out": self.losers == [card],
        }

    def _trick(self, card: Card) -> Considerations:
        """What is at stake in this trick, mostly times the chance that our side takes it."""
        view, late = self.view, 1 / len(self.view.hand)
        best = card if view.trick.would_head(card) else view.trick.best
        led = (*view.trick.cards, card)[0].suit
        takes = self._chance_to_take(led, best, best == card or view.trick.winner in self.partners)
        out, is_ace = self.out[led], card.rank is Rank.ACE
        aces = sum(self.chances[c][seat] for c in out if c.rank is Rank.ACE for seat in self.waiting)
        mine = self.taken[view.seat or 0]
        scorers = [taken for seat, taken in enumerate(self.taken) if seat != view.seat and taken >= THIRDS_IN_A_POINT]
        stakes = {
            "trick": 1,
            "thirds in it": thirds_of(view.trick.cards),
            "own figure": card.thirds == 1,
            "own ace": is_ace,
            "cards to come": len(self.waiting),
            "ace to come": aces,
            "renounces to come": sum(self._lacks(seat, out) for seat in self.waiting),
            "late lead": late,
            "winners to cash": len(self.winners) * late,
            "no way out": not set(self.losers) - {card},
            "all eleven in sight": 0 if scorers else len(self.winners) * late + mine / 12,
            "all eleven to stop": scorers[0] / 24 if len(scorers) == 1 and mine < THIRDS_IN_A_POINT else 0,
        }
        return {name: takes * stake for name, stake in stakes.items()} | {
            "safe ace": is_ace and takes > 0.95,
            "heads the trick": best == card,
            "over partner": best == card and bool(view.trick.cards) and view.trick.winner in self.partners,
        }

    def _chance_to_take(self, led: Suit, best: Card, is_ours: bool) -> float:
        trumps = self.view.trumps
        higher = [card for card in self.out[led] if card.beats(best, trumps)]
        if self.view.variant.points_are_bad:  # those who follow will duck if they can
            lower = self.out[led][len(higher) :]
            return is_ours * prod(
                1 - self._lacks(seat, lower) * (1 - self._lacks(seat, higher)) for seat in self.waiting
            )
        ours, undecided = 0.0, 1.0
        for card in higher:
            ours += undecided * sum(self.chances[card][seat] for seat in self.waiting if seat in self.partners)
            undecided *= 1 - sum(self.chances[card][seat] for seat in self.waiting)
        ours += undecided * is_ours
        if trumps is not None and trumps != led:
            ruffs = [card for card in self.out[trumps] if card.beats(best, trumps)]
            for seat in self.waiting:
                can_trump = self._lacks(seat, self.out[led]) * (1 - self._lacks(seat, ruffs))
                ours += can_trump * ((seat in self.partners) - ours)
        return ours

    def _plan(self, card: Card) -> Considerations:
        """Whose suit this lead would be."""
        held, out = self.held[card.suit], self.out[card.suit]
        opener = next((t.leader for t in self.view.tricks if t.led == card.suit), self.view.seat)
        help_ = sum(self.chances[other][seat] for other in out[:2] for seat in self.partners)
        return {
            "sets up": len(held) >= 3 and held[0] != card and self.above(held[0]) <= 1,
            "under a winner": card not in self.winners and held[0] in self.winners,
            "under the ace": any(other.rank is Rank.ACE and other > card for other in held),
            "from a sequence": sum(self.above(other) == self.above(card) for other in held) > 1
            and self.above(card) < 2,
            "partner's suit": opener in self.partners and 1 - self._lacks(opener or 0, out),
            "partner's top cards": help_,
            "their suit": opener != self.view.seat and opener not in self.partners,
        }


def _holding(held: list[Card], out: list[Card]) -> Considerations:
    """What a holding in one suit, strongest first, is good for in later tricks."""
    above = [sum(other > card for other in out) for card in held]
    guarded = [(card, over) for card, over in zip(held, above, strict=True) if 0 < over < len(held)]
    return {
        "winners kept": above.count(0) * bool(out),
        "ace catcher kept": above[:1] == [0] and any(card.rank is Rank.ACE for card in out),
        "guarded ace kept": any(card.rank is Rank.ACE for card, _ in guarded),
        "guarded cards kept": sum(1 / over for card, over in guarded if card.rank is not Rank.ACE),
        "long cards kept": max(0, len(held) - len(out) / 2),
        "ways out kept": min(2, above.count(len(out))) * bool(out),
    }
