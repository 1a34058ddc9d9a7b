"""Combinations that score from the cards dealt."""

from __future__ import annotations

from dataclasses import dataclass

from bot.engine.cards import Card, Cards, Rank, Suit

HIGH_RANKS = (Rank.THREE, Rank.TWO, Rank.ACE)


@dataclass(frozen=True, slots=True)
class Declaration:
    """Three or four of a rank, a Napoletana or a maraffa. What is announced gives every card away."""

    seat: int
    cards: Cards
    is_maraffa: bool = False

    @property
    def points(self) -> int:
        return len(self.cards)

    @property
    def is_napoletana(self) -> bool:
        return self.cards[0].suit == self.cards[1].suit and not self.is_maraffa

    @property
    def missing_suit(self) -> Suit | None:
        """The suit that three of a rank lack."""
        lacking = set(Suit) - {card.suit for card in self.cards}
        return lacking.pop() if len(lacking) == 1 else None


def combinations(seat: int, hand: Cards) -> tuple[Declaration, ...]:
    high = [card for card in hand if card.rank >= Rank.ACE]
    sets = [tuple(Card(suit, rank) for suit in Suit if (suit, rank) in high) for rank in HIGH_RANKS]
    runs = [tuple(Card(suit, rank) for rank in HIGH_RANKS if (suit, rank) in high) for suit in Suit]
    return tuple(Declaration(seat, cards) for cards in sets + runs if len(cards) >= 3)
