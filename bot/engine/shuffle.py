"""A shuffle that anyone can check, and the draw for seats. docs/shuffle.md gives the method."""

from __future__ import annotations

import hashlib
import hmac
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from bot.engine.cards import PACK, Cards, Rank


@dataclass(frozen=True, slots=True)
class Shuffle:
    """A secret and the players' cuts, from which every pack of a game follows."""

    secret: str
    cuts: tuple[str, ...] = ()

    @property
    def commitment(self) -> str:
        """The hash that players see before they cut."""
        return hashlib.sha256(self.secret.encode()).hexdigest()

    def digest(self, *labels: str) -> bytes:
        return hmac.digest(self.secret.encode(), "\n".join((*labels, *self.cuts)).encode(), "sha256")

    def pack(self, label: str) -> Cards:
        return tuple(sorted(PACK, key=lambda card: self.digest(label, str(card))))

    def deal(self, number: int) -> Cards:
        """The pack for a deal, counted from 1."""
        return self.pack(f"deal {number}")

    @lru_cache(maxsize=64)  # noqa: B019 - a shuffle is a small value, and a draw is forty hashes
    def draw(self, players: int) -> tuple[Cards, ...]:
        """The cards that each player draws, in lobby order. Players who tie draw again from a fresh pack."""
        drawn: list[Cards] = [()] * players
        for attempt in count(1):
            ranks = [_ranks(cards) for cards in drawn]
            tied = [player for player in range(players) if ranks.count(ranks[player]) > 1]
            if not tied:
                break
            for player, card in zip(tied, self.pack(f"draw {attempt}"), strict=False):
                drawn[player] += (card,)
        return tuple(drawn)


@dataclass(frozen=True, slots=True)
class Seating:
    """The outcome of a draw."""

    places: tuple[int, ...]  # for each seat, its player's place in the lobby
    dealer: int

    @classmethod
    def from_draw(cls, draw: tuple[Cards, ...], *, keep_places: bool) -> Seating:
        """The highest deals. Unless players keep their places, the two highest of four sit opposite."""
        ranking = sorted(range(len(draw)), key=lambda place: _ranks(draw[place]), reverse=True)
        if keep_places:
            return cls(tuple(range(len(draw))), ranking[0])
        return cls(tuple(ranking[0::2] + ranking[1::2] if len(draw) == 4 else ranking), dealer=0)


def as_cut(word: str) -> str:
    """A word as it enters the shuffle: letter case and spare spaces make no difference."""
    return " ".join(word.lower().split())


def _ranks(cards: Cards) -> tuple[Rank, ...]:
    return tuple(card.rank for card in cards)
