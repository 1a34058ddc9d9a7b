"""The easy and medium players of the four-player game, in plain Python."""

from __future__ import annotations

import random
from math import prod
from typing import NamedTuple

from bot.computer.knowledge import can_call_out, possible_holders, promised_low_cards
from bot.engine import CallOut, Card, Move, Play, Rank, Signal, Suit, View

# How much a signal raises the odds that its giver holds a card.
BUSSO_ODDS, STRISCIO_ODDS = 3.0, 1.5
OVERTAKING = 10.0  # the harm, in thirds, of taking a trick that partner has already won


class Worths(NamedTuple):
    """What medium cares about, in thirds of a point. The figures come from training/medium.py."""

    the_lead: float = 2.53
    unseen_card: float = 1.69  # that a later player adds to the trick
    loose_ace: float = 2.6  # the harm of playing an ace that an opponent may yet take
    # Cards kept in hand.
    rank_step: float = 0.04
    long_card: float = -0.33
    winner: float = 5.96  # the best card of a suit that others still hold
    long_winner: float = 0.48  # and of one that they do not
    ace_catcher: float = 3.39  # the best card of a suit whose ace is out
    guarded_ace: float = 0.48
    guarded_card: float = 2.26
    last_winner: float = 2.53  # for the last trick
    # Each third in a card that is kept: a winner, one with enough guards, and one that will probably fall.
    winners_third: float = 0.08
    guarded_third: float = 0.19
    doomed_third: float = 0.08
    # The suit led.
    suit_length: float = 1.8
    own_suit: float = 5.13
    partners_suit: float = 4.65
    their_suit: float = 0.67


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
    outlook = Outlook(view)
    cards = outlook.asked_for() or list(view.trick.playable(view.hand))
    rng.shuffle(cards)
    card = max(cards, key=outlook.merit)
    return Play(card, outlook.signal(card) if view.rules.signals and not view.trick.cards else None)


class Outlook:
    """One seat's estimate of where the unseen cards lie."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.worths = Worths()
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
            hinted, odds = (knocked, BUSSO_ODDS) if card.rank >= Rank.ACE else (promised, STRISCIO_ODDS)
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
        return self._trick_gain(card) + plan - loss - OVERTAKING * self._overtakes(card)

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
        stake = sum(each.thirds for each in cards) + self.worths.unseen_card * len(waiting) + self.worths.the_lead
        return (2 * ours - 1) * stake - self.worths.loose_ace * (card.rank is Rank.ACE and 0 < ours < 0.9)

    def _worth(self, held: list[Card]) -> float:
        """What a holding in one suit, strongest first, should bring in later tricks. It fades in the last three."""
        worth = sum(self._card_worth(card, place, len(held)) for place, card in enumerate(held))
        return worth * min(1.0, len(self.view.hand) / 4)

    def _card_worth(self, card: Card, place: int, length: int) -> float:
        out, above, worths = self.out[card.suit], self._above(card), self.worths
        worth = worths.rank_step * card.rank + worths.long_card * (place >= len(out) / 2)
        if not above:
            worth += worths.ace_catcher * (place == 0 and any(other.rank is Rank.ACE for other in out))
            return worth + (worths.winner if out else worths.long_winner) + worths.winners_third * card.thirds
        if length > above:
            worth += worths.guarded_ace if card.rank is Rank.ACE else worths.guarded_card / above
            return worth + worths.guarded_third * card.thirds
        return worth + worths.doomed_third * card.thirds

    def _overtakes(self, card: Card) -> bool:
        """Whether this would take partner's trick as its last card, other than to bring an ace home."""
        trick = self.view.trick
        if len(trick.cards) < 3 or trick.winner != self.partner or card.rank is Rank.ACE:
            return False
        return card.suit == trick.led and card > trick.cards[1]

    def _last_trick_loss(self, card: Card) -> float:
        """Near the end, the last sure winner is worth keeping for the point of the last trick."""
        hand = self.view.hand
        winners = [each for each in hand if self.out[each.suit] and not self._above(each)]
        return self.worths.last_winner / (len(hand) - 1) if winners == [card] and len(hand) > 1 else 0.0

    def _plan(self, card: Card) -> float:
        """Favour leading our own long suit, or the one that partner opened."""
        held = self.held[card.suit]
        sets_up = len(held) >= 3 and held[0] != card and self._above(held[0]) <= 1
        plan = self.worths.suit_length * len(held) + self.worths.own_suit * sets_up
        opener = next((trick for trick in self.view.tricks if trick.led == card.suit), None)
        if opener is None or opener.leader == self.seat or opener.signal is Signal.VOLO:
            return plan
        if opener.leader != self.partner:
            return plan + self.worths.their_suit
        partner_is_void = prod(1 - self.chances[other][self.partner] for other in self.out[card.suit])
        return plan + self.worths.partners_suit * (1 - partner_is_void)
