"""Turn a view into the kernels' records, and draw the worlds that its seat should believe in."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from bot.computer.kernels.bits import encode, encode_all
from bot.computer.kernels.features import THOUGHT
from bot.computer.kernels.network import trained_weights
from bot.computer.kernels.playouts import instincts, play_out
from bot.computer.kernels.position import BUSSO, POSITION, SILENT, STRISCIO, VOLO
from bot.computer.kernels.rows import aligned
from bot.computer.kernels.worlds import ANNOUNCED, EVIDENCE, IMMINENT, UNANNOUNCED, imagine, tilt
from bot.computer.knowledge import possible_holders, promised_low_cards
from bot.engine import Card, Cards, Signal, View

Array = Any
SIGNALS = {None: SILENT, Signal.BUSSO: BUSSO, Signal.VOLO: VOLO, Signal.STRISCIO: STRISCIO}
STAGES = (0.15, 0.15, 0.2, 0.5)
LAST_RESORT = 1e-12  # the weight of a world that contradicts a signal, in case no other was dealt


class Beliefs:
    """What one seat makes of the hidden hands. Without `infers` it knows only which cards are gone and who is void."""

    def __init__(self, view: View, rng: np.random.Generator, *, infers: bool = True) -> None:
        view = view if infers else _unheard(view)
        self._rng = rng
        self._thought = aligned(1, THOUGHT)[0]
        self._start = _start(view, infers)
        self._evidence = _evidence(view, infers)
        self._odds = _odds(view)

    def worlds(self, proposals: int, count: int) -> tuple[Array, Array]:
        """Deal about `proposals` worlds, in stages that learn where to look, and draw `count` by their likelihood.

        Returns them in random order, and the number of the proposal that each is a copy of.
        """
        odds, stages, weights = self._odds.copy(), [], []
        for share in STAGES:
            worlds, likelihoods = self._imagine(self._evidence, odds, 1 + int(share * proposals))
            if likelihoods.any():
                likelihoods /= likelihoods.sum()
                likelihoods /= np.square(likelihoods).sum()  # the stage counts for as many even worlds as it is worth
                tilt(odds, worlds, likelihoods)
            stages.append(worlds)
            weights.append(likelihoods + LAST_RESORT)
        edges = np.cumsum(np.concatenate(weights))
        marks = (self._rng.permutation(count) + self._rng.random()) * edges[-1] / count
        drawn = np.searchsorted(edges, marks).clip(max=len(edges) - 1)
        return np.concatenate(stages, dtype=POSITION)[drawn], drawn

    def actual(self, hands: tuple[Cards, ...]) -> Array:
        """The one world in which the seats hold these hands, for the coach's hindsight."""
        evidence = self._evidence.copy()
        evidence["certain"] |= [encode_all(hand) for hand in hands]
        evidence["hidden"] = evidence["infers"] = 0
        return self._imagine(evidence, self._odds, 1)[0]

    def instincts(self) -> tuple[Array, Array]:
        """The seat's options and the policy's chance of each, which are the same in every world."""
        return instincts(self._imagine(self._evidence, self._odds, 1)[0][0], trained_weights(), self._thought)

    def play_out(self, worlds: Array, options: Array, call_at: Array) -> Array:
        luck = self._rng.random((len(worlds), 40))
        return play_out(worlds, options, call_at, trained_weights(), self._thought, luck)

    def _imagine(self, evidence: Array, odds: Array, count: int) -> tuple[Array, Array]:
        luck = self._rng.random((count, 30))
        return imagine(self._start, evidence[0], odds, trained_weights(), self._thought, luck)


def _unheard(view: View) -> View:
    return replace(
        view,
        rules=replace(view.rules, signals=False, declarations=False),
        tricks=tuple(replace(trick, signal=None) for trick in view.tricks),
        trick=replace(view.trick, signal=None),
        declarations=(),
    )


def _start(view: View, infers: bool) -> Array:
    """The position before the first card, with the hands left empty."""
    start = np.zeros(1, POSITION)
    tricks = [trick for trick in (*view.tricks, view.trick) if trick.cards]
    start["turn"], start["owed"], start["attends"] = (view.dealer + 1) % 4, -1, infers
    # Somebody who has led and never signalled is not expected to start now.
    quiet = {trick.leader for trick in tricks} - {trick.leader for trick in tricks if trick.signal} - {view.seat}
    start["speaks"] = [view.rules.signals and seat not in quiet for seat in range(4)]
    for declaration in view.declarations:
        start["declared"][0, declaration.seat] |= encode_all(declaration.cards)
        if declaration.missing_suit is not None:
            start["denied"][0, declaration.seat] |= 1 << encode(
                Card(declaration.missing_suit, declaration.cards[0].rank)
            )
    return start


def _odds(view: View) -> Array:
    odds = np.zeros((4, 64))
    for card, seats in possible_holders(view).items():
        odds[list(seats), encode(card)] = 1.0
    return odds


def _evidence(view: View, infers: bool) -> Array:
    evidence = np.zeros(1, EVIDENCE)
    record = evidence[0]
    record["seat"], record["infers"] = view.seat, infers
    record["declarations"] = UNANNOUNCED if not view.rules.declarations else ANNOUNCED if view.tricks else IMMINENT
    record["certain"][view.seat] = encode_all(view.hand)
    for trick in (*view.tricks, view.trick):
        for seat, card in trick.plays():
            record["cards"][record["count"]] = encode(card)
            record["signals"][record["count"]] = SIGNALS[trick.signal if seat == trick.leader else None]
            record["certain"][seat] |= 1 << encode(card)
            record["count"] += 1
    record["hidden"] = encode_all(view.unseen)
    for seat, suit in promised_low_cards(view):
        record["promised"][seat] |= (seat != view.seat) << suit
    return evidence
