"""Cards as numbers, and sets of cards as bit masks, in plain Python that numba can also compile."""

from collections.abc import Iterable

from bot.engine import Card, Rank, Suit

EVERY_CARD = (1 << 40) - 1
FOURS = sum(1 << 10 * suit for suit in Suit)
ACES = FOURS << Rank.ACE
FIGURES = FOURS * 0b1101110000


def number_of(card: Card) -> int:
    return 10 * card.suit + card.rank


def card_of(number: int) -> Card:
    return Card(Suit(number // 10), Rank(number % 10))


def mask_of(cards: Iterable[Card]) -> int:
    return sum({1 << number_of(card) for card in cards})


def size(cards: int) -> int:
    """numba lacks `int.bit_count`, but turns this loop into the same instruction."""
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


def lowest(cards: int) -> int:
    return size((cards & -cards) - 1)


def suit_of(card: int) -> int:
    return 1023 << (card // 10 * 10)


def above(card: int) -> int:
    return suit_of(card) & -(2 << card)


def below(card: int) -> int:
    return suit_of(card) & ((1 << card) - 1)


def thirds(card: int) -> int:
    return 3 * (ACES >> card & 1) + (FIGURES >> card & 1)


def thirds_in(cards: int) -> int:
    return 3 * size(cards & ACES) + size(cards & FIGURES)


def masters(hand: int, out: int) -> int:
    """The cards of a hand that none of the cards still out can beat."""
    beaten = out
    for shift, within_suit in ((1, 511), (2, 255), (4, 63), (8, 3)):
        beaten |= beaten >> shift & within_suit * FOURS
    return hand & ~beaten
