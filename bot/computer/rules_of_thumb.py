"""The easy and medium players of the four-player game, in plain Python."""

from __future__ import annotations

import random
from math import prod

from bot.computer.knowledge import can_call_out, possible_holders, promised_low_cards
from bot.engine import CallOut, Card, Move, Play, Rank, Signal, Suit, View


def easy(view: View, rng: random.Random) -> Move:
    """Play like a beginner, who sees this trick and remembers nothing."""
    trick = view.trick
    cards = list(trick.playable(view.hand))
    rng.shuffle(cards)
    if not trick.cards:
        return Play(next((card for card in cards if card.rank is not Rank.ACE), cards[0]))
    best = max(card for card in trick.cards if card.suit == trick.led)
    if (trick.winner - len(trick.cards) - trick.leader) % 2 == 0:
        is_safe = len(trick.cards) == 3 or best.rank is Rank.THREE
        gifts = [card for card in cards if is_safe and card.rank <= Rank.ACE]
        if gifts:
            return Play(max(gifts, key=lambda card: card.thirds))
    elif winners := [card for card in cards if card.suit == best.suit and card > best]:
        return Play(max(winners))
    return Play(min(cards, key=lambda card: (card.thirds, card.rank)))


def medium(view: View, rng: random.Random) -> Move:
    """Weigh what each card should bring in this trick against what it is worth in hand."""
    if can_call_out(view):
        return CallOut()
    outlook = _Outlook(view)
    cards = outlook.asked_for() or list(view.trick.playable(view.hand))
    rng.shuffle(cards)
    card = max(cards, key=outlook.merit)
    return Play(card, outlook.signal(card) if view.rules.signals and not view.trick.cards else None)


# Worths, in thirds of a point.
P = dict(
    lead=1.0,
    master=2.0,
    second=1.0,
    guard=0.8,
    ace_guard=1.2,
    catch=1.0,
    last=2.5,
    length=0.3,
    back=0.7,
    theirs=0.3,
    spend=0.8,
    plain=0.3,
    ace=0.4,
    rank=0.03,
    knock=3.0,
    setup=0.5,
    long=0.15,
    fill=0.4,
    runner=1.0,
    lone=0.0,
)


class _Outlook:
    """One seat's estimate of where the unseen cards lie."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.seat = (view.trick.leader + len(view.trick.cards)) % 4
        self.partner = (self.seat + 2) % 4
        self.chances = self._chances()
        self.held = {suit: [card for card in view.hand if card.suit == suit] for suit in Suit}
        self.out = {suit: [card for card in self.chances if card.suit == suit] for suit in Suit}

    def _chances(self) -> dict[Card, list[float]]:
        """For each unseen card, the chance that each seat holds it."""
        view = self.view
        knocked = {(t.leader, t.led) for t in (*view.tricks, view.trick) if t.signal is Signal.BUSSO}
        promised = promised_low_cards(view)
        chances = {}
        for card, holders in possible_holders(view).items():
            hinted, odds = (knocked, P["knock"]) if card.rank >= Rank.ACE else (promised, 1.5)
            weights = [
                (seat in holders) * view.hand_sizes[seat] * (odds if (seat, card.suit) in hinted else 1)
                for seat in range(4)
            ]
            total = sum(weights)
            chances[card] = [weight / total for weight in weights]
        return chances

    def asked_for(self) -> list[Card]:
        """The cards that answer partner's Busso: the highest of the suit, and then the suit led back."""
        view = self.view
        trick = view.trick if view.trick.cards or not view.tricks else view.tricks[-1]
        if trick.signal is not Signal.BUSSO or trick.leader != self.partner:
            return []
        held = self.held[trick.cards[0].suit]
        if trick.is_complete or not held:
            return held
        is_beaten = trick.winner != self.partner and trick.cards[1] > held[0]
        return [] if is_beaten else held[:1]

    def signal(self, card: Card) -> Signal | None:
        rest = [other for other in self.held[card.suit] if other != card]
        if not rest:
            return Signal.VOLO
        if self._above(card) and self._above(rest[0]) <= 1 and rest[0].rank >= Rank.TWO and len(rest) >= 2:
            return Signal.BUSSO
        return Signal.STRISCIO if rest[-1].rank <= Rank.RE else None

    def merit(self, card: Card) -> float:
        kept = [other for other in self.held[card.suit] if other != card]
        loss = self._worth(self.held[card.suit]) - self._worth(kept) + self._last_trick_loss(card)
        plan = 0.0 if self.view.trick.cards else self._plan(card)
        return self._trick_gain(card) + plan - loss

    def _above(self, card: Card) -> int:
        return sum(other > card for other in self.out[card.suit])

    def _trick_gain(self, card: Card) -> float:
        """The thirds that this trick should bring our side, less those that it should bring theirs."""
        trick = self.view.trick
        cards = (*trick.cards, card)
        best = max(each for each in cards if each.suit == cards[0].suit)
        is_ours = (len(trick.cards) - cards.index(best)) % 2 == 0
        waiting = [(trick.leader + place) % 4 for place in range(len(cards), 4)]
        ours, undecided = 0.0, 1.0
        for higher in (other for other in self.out[best.suit] if other > best):
            chance = self.chances[higher]
            ours += undecided * (chance[self.partner] if self.partner in waiting else 0)
            undecided *= 1 - sum(chance[seat] for seat in waiting)
        ours += undecided * is_ours
        stake = sum(each.thirds for each in cards) + P["fill"] * len(waiting) + P["lead"]
        return (2 * ours - 1) * stake

    def _worth(self, held: list[Card]) -> float:
        """What a holding in one suit, strongest first, should bring in later tricks."""
        if not held:
            return 0.0
        out = self.out[held[0].suit]
        ace_is_out = any(card.rank is Rank.ACE for card in out)
        worth = 0.0
        for place, card in enumerate(held):
            above, guards = self._above(card), len(held) - place - 1
            worth += P["rank"] * card.rank
            if not above:
                worth += (
                    (P["master"] if out else P["runner"])
                    + P["spend"] * card.thirds
                    + P["catch"] * (ace_is_out and not place)
                )
            elif guards + place >= above:
                worth += (
                    P["ace_guard"] if card.rank is Rank.ACE else P["second"] if above == 1 else P["guard"] / above
                ) + P["plain"] * card.thirds
            else:
                worth -= P["ace"] * card.thirds
            worth += P["length"] * (place >= len(out) / 2)
        return worth * min(1.0, (len(self.view.hand) + P["lone"]) / 4)

    def _last_trick_loss(self, card: Card) -> float:
        """Near the end, the last sure winner is worth keeping for the point of the last trick."""
        hand = self.view.hand
        winners = [each for each in hand if self.out[each.suit] and not self._above(each)]
        return P["last"] / (len(hand) - 1) if winners == [card] and len(hand) > 1 else 0.0

    def _plan(self, card: Card) -> float:
        """Favour leading our own long suit or partner's, and not the suit that the other side is working on."""
        held = self.held[card.suit]
        plan = P["long"] * len(held) + P["setup"] * (len(held) >= 3 and held[0] != card and self._above(held[0]) <= 1)
        opener = next((trick for trick in self.view.tricks if trick.led == card.suit), None)
        if opener is None or opener.leader == self.seat or opener.signal is Signal.VOLO:
            return plan
        if opener.leader != self.partner:
            return plan - P["theirs"]
        partner_is_void = prod(1 - self.chances[other][self.partner] for other in self.out[card.suit])
        return plan + P["back"] * (1 - partner_is_void)
