"""Remember what the solver has proved, for every position that differs only in cards whose rank did not matter.

A suit has two tiers: the cards that score, and the low cards. Two positions have the same shape if each hand has as
many cards in each tier. A proof carries over to any position of its shape in which the same seats hold the cards that
mattered, counted from the top of each tier.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner
from bot.computer.kernels.bits import ACE, FOURS, lowest, size

LOW_TIER, HIGH_TIER = 0b00_0000_1111, 0b11_1111_0000
WAYS = 16  # entries that may share a shape
BUCKETS = 1 << 15

Entry = Any
ENTRY = np.dtype(
    [
        ("shape", np.int64, 2),
        ("odd", np.int64),  # of the cards left, in order, those held by seats 1 and 3
        ("far", np.int64),  # and by seats 2 and 3
        ("mattered", np.int64),
        ("detail", np.int32),  # the place of each ace in its suit, and the setting
        ("least", np.int16),  # bounds on the thirds that our side takes from here on
        ("most", np.int16),
    ],
    align=True,
)


@inner
def tier(card: int) -> int:
    return (LOW_TIER if card & 15 < 4 else HIGH_TIER) << (card & 48)


@inner
def with_those_above(cards: int) -> int:
    """Add every higher card of the same tier."""
    for _ in range(5):
        cards |= cards << 1 & FOURS * 0b11_1110_1110
    return cards


@inner
def identify(hands: Any, setting: int, key: Entry) -> None:
    """`setting` stands for all else that a proof depends on, such as who leads."""
    live = hands[0] | hands[1] | hands[2] | hands[3]
    aces = 0
    for suit in range(4):
        aces = 4 * aces + (live >> 16 * suit + ACE & 1) * size(live >> 16 * suit + ACE & 7)
    key.shape[0] = _tier_sizes(hands[0]) | _tier_sizes(hands[1]) << 8
    key.shape[1] = _tier_sizes(hands[2]) | _tier_sizes(hands[3]) << 8
    key.detail = aces + 256 * setting
    key.odd, key.far = _squeeze(hands[1] | hands[3], live), _squeeze(hands[2] | hands[3], live)


@inner
def _tier_sizes(hand: int) -> int:
    """Count both tiers of all four suits at once, into four bits each."""
    pairs = hand - (hand >> 1 & FOURS * 0x155)
    fours = (pairs & FOURS * 0x333) + (pairs >> 2 & FOURS * 0x033)
    return (fours & FOURS * 0xFF) + (fours >> 4 & FOURS * 0xF0)


@inner
def _squeeze(cards: int, live: int) -> int:
    """Renumber cards by their place among those still in play."""
    squeezed = 0
    while cards:
        squeezed |= 1 << size(live & (1 << lowest(cards)) - 1)
        cards &= cards - 1
    return squeezed


@inner
def spread(squeezed: int, live: int) -> int:
    cards = 0
    while squeezed:
        cards |= live & -live & -(squeezed & 1)
        live &= live - 1
        squeezed >>= 1
    return cards


@inner
def _bucket(key: Entry) -> int:
    mixed = (key.shape[0] + (key.detail << 40)) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 31 ^ key.shape[1]) * 0x5851F42D4C957F2D
    return int(mixed >> 40 & BUCKETS - 1) * WAYS


@inner
def recall(entries: Any, key: Entry, need: int) -> int:
    """The index of an entry that settles whether our side takes `need` thirds, or -1."""
    first = _bucket(key)
    for index in range(first, first + WAYS):
        entry = entries[index]
        if not entry.shape[0]:
            break
        is_alike = entry.shape[0] == key.shape[0] and entry.shape[1] == key.shape[1] and entry.detail == key.detail
        differences = (entry.odd ^ key.odd | entry.far ^ key.far) & entry.mattered
        if is_alike and not differences and not entry.least < need <= entry.most:
            return index
    return -1


@inner
def remember(entries: Any, key: Entry, mattered: int, live: int, need: int, is_reached: bool) -> None:
    """Put a proof at the front of its bucket, and let the oldest drop out."""
    key.mattered = _squeeze(with_those_above(mattered | live & FOURS << ACE) & live, live)
    key.least, key.most = (need, 99) if is_reached else (0, need - 1)
    first = last = _bucket(key)
    while last < first + WAYS - 1 and entries[last].shape[0]:
        last += 1
    for index in range(last, first, -1):
        entries[index] = entries[index - 1]
    entries[first] = key
