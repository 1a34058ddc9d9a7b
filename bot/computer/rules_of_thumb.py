"""The easy and medium players of the four-player game, in plain Python."""

from __future__ import annotations

import random
from math import prod

from bot.computer.knowledge import can_call_out, possible_holders, promised_low_cards
from bot.engine import CallOut, Card, Move, Play, Rank, Signal, Suit, View

# Worths, in thirds of a point.
THE_LEAD = 1.0
UNSEEN_CARD = 0.4  # that a later player adds to the trick
WINNER, LONG_WINNER = 2.0, 1.0  # the best card of a suit, while others can follow and once they cannot
ACE_CATCHER = 1.0  # the best card of a suit whose ace is out
GUARDED_ACE, GUARDED_CARD = 2.0, 0.9
LONG_CARD = 0.3
LAST_TRICK = 2.5
OVERTAKING = 3.0  # the harm in taking a trick that partner has already won
PARTNERS_SUIT, THEIR_SUIT, OWN_SUIT = 0.7, -0.3, 0.5
# How much a signal raises the odds that its giver holds a card.
BUSSO_ODDS, STRISCIO_ODDS = 3.0, 1.5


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
        stake = sum(each.thirds for each in cards) + UNSEEN_CARD * len(waiting) + THE_LEAD
        return (2 * ours - 1) * stake

    def _worth(self, held: list[Card]) -> float:
        """What a holding in one suit, strongest first, should bring in later tricks. It fades in the last three."""
        worth = sum(self._card_worth(card, place, len(held)) for place, card in enumerate(held))
        return worth * min(1.0, len(self.view.hand) / 4)

    def _card_worth(self, card: Card, place: int, length: int) -> float:
        out, above = self.out[card.suit], self._above(card)
        worth = 0.03 * card.rank + LONG_CARD * (place >= len(out) / 2)
        if not above:
            catches = place == 0 and any(other.rank is Rank.ACE for other in out)
            return worth + (WINNER if out else LONG_WINNER) + 0.8 * card.thirds + ACE_CATCHER * catches
        if length > above:
            return worth + (GUARDED_ACE if card.rank is Rank.ACE else GUARDED_CARD / above) + 0.3 * card.thirds
        return worth - 0.4 * card.thirds  # it will probably fall to the other side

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
        return LAST_TRICK / (len(hand) - 1) if winners == [card] and len(hand) > 1 else 0.0

    def _plan(self, card: Card) -> float:
        """Favour leading our own long suit or partner's, and not the suit that the other side is working on."""
        held = self.held[card.suit]
        plan = 0.15 * len(held) + OWN_SUIT * (len(held) >= 3 and held[0] != card and self._above(held[0]) <= 1)
        opener = next((trick for trick in self.view.tricks if trick.led == card.suit), None)
        if opener is None or opener.leader == self.seat or opener.signal is Signal.VOLO:
            return plan
        if opener.leader != self.partner:
            return plan + THEIR_SUIT
        partner_is_void = prod(1 - self.chances[other][self.partner] for other in self.out[card.suit])
        return plan + PARTNERS_SUIT * (1 - partner_is_void)
