"""Cards as bits. A card is `16 * suit + rank`, a set of cards is one integer, and a holding is one suit of a set."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from bot.computer.jit import inner
from bot.engine import Card, Rank, Suit

FANTE, ACE = int(Rank.FANTE), int(Rank.ACE)
NO_SUIT = -1
WHOLE_SUIT = 0b11_1111_1111
BELOW_ACE = 0b00_0111_1111
HONOURS = WHOLE_SUIT ^ BELOW_ACE  # the 3, 2 and ace
FOURS = 1 | 1 << 16 | 1 << 32 | 1 << 48  # times a holding, gives that holding in every suit
WHOLE_PACK = FOURS * WHOLE_SUIT


def encode(card: Card) -> int:
    return 16 * card.suit + card.rank


def encode_all(cards: Iterable[Card]) -> int:
    return sum(1 << encode(card) for card in set(cards))


def decode(card: int) -> Card:
    return Card(Suit(card >> 4 & 3), Rank(card & 15))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typer(_context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _context, builder, _signature, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typer))


size = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
_leading_zeros = _instruction(lambda builder, bits: builder.ctlz(bits, cgutils.false_bit))


@inner
def highest(bits: int) -> int:
    """The place of the top bit, or -1 if there is none."""
    return 63 - _leading_zeros(bits)


@inner
def holding(cards: int, suit: int) -> int:
    return cards >> 16 * suit & WHOLE_SUIT


@inner
def thirds(card: int) -> int:
    return 0x1131110000 >> 4 * (card & 15) & 15


@inner
def thirds_in(cards: int) -> int:
    return size(cards & FOURS * (WHOLE_SUIT >> FANTE << FANTE)) + 2 * size(cards & FOURS << ACE)


@inner
def kind(card: int) -> int:
    """Low card, figure, ace, 2 or 3, from 0 to 4."""
    rank = card & 15
    return 0 if rank < FANTE else 1 if rank < ACE else rank - ACE + 2


@inner
def beats(card: int, best: int, trumps: int) -> bool:
    """Whether a card takes a trick from the one that is winning it."""
    return card > best if card >> 4 == best >> 4 else card >> 4 == trumps


@inner
def strongest(hand: int, led: int, trumps: int) -> int:
    """The card of a hand that would do best in a trick, or -1 if it can neither follow nor trump."""
    suit = led if trumps == NO_SUIT or holding(hand, led) else trumps
    return highest(hand & WHOLE_SUIT << 16 * suit)


@inner
def playable(hand: int, led: int) -> int:
    return (hand & WHOLE_SUIT << 16 * led) or hand


@inner
def lowest_equal(card: int, hand: int, others: int) -> int:
    """The lowest card of `hand` that has the same value as `card`, with none of `others` between them."""
    while True:
        below = highest((hand | others) & (1 << card) - 1)
        if below >> 4 != card >> 4 or others >> below & 1 or thirds(below) != thirds(card):
            return card
        card = below
