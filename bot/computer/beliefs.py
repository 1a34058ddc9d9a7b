"""Draw the worlds that a seat should believe in, from its view alone, and play moves out in them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bot.computer.kernels.bits import encode, encode_all
from bot.computer.kernels.features import WORKSPACE
from bot.computer.kernels.network import has_strangers, trained_networks
from bot.computer.kernels.playouts import TURNS, instincts, play_out
from bot.computer.kernels.rows import aligned
from bot.computer.kernels.state import MOST_SEATS, STATE, State
from bot.computer.kernels.styles import SHARES, SHARES_AMONG_STRANGERS
from bot.computer.kernels.worlds import (
    ANNOUNCED,
    DRAWS,
    EVIDENCE,
    IMMINENT,
    MEMO,
    MEMOS,
    PLACES,
    UNANNOUNCED,
    UNSEEN,
    imagine,
    observe,
    tilt,
)
from bot.computer.knowledge import ASIDE, possible_places, room
from bot.computer.states import Array, encode_move, opening
from bot.engine import Card, Play, Trick, Trumps, View

STAGES = (0.06, 0.08, 0.11, 0.15, 0.25, 0.35)
CHANGE_OF_STYLE = 0.04  # the chance that a seat starts a deal as a new person would
LAST_RESORT = 1e-12  # the weight of a world that contradicts a signal or a declaration, in case no other was dealt


class Beliefs:
    """What one seat makes of the hidden cards."""

    def __init__(self, view: View, rng: np.random.Generator) -> None:
        self._view, self._rng = view, rng
        self._networks = trained_networks(view.variant.name, view.seats)
        self._work = aligned(1, WORKSPACE)[0]
        origins = _origins(view)
        self._start = _start(view, origins)
        self._evidence = _evidence(view, origins)
        self._memos = np.zeros((view.seats, MEMOS), MEMO)
        self._odds = np.zeros((PLACES, 64))
        for card, places in possible_places(view).items():
            self._odds[list(places), encode(card)] = 1.0
        self.any_world: Array = self._imagine(self._odds, 1)[0]  # an array of one, for what all worlds share

    def worlds(self, proposals: int, count: int) -> tuple[Array, Array]:
        """Deal about `proposals` worlds, in stages that learn where to look, and draw `count` by their likelihood.

        Returns them in random order, and the number of the proposal that each is a copy of.
        """
        self._evidence["shares"], self._memos = self.styles(), np.zeros(self._memos.shape, MEMO)
        odds, stages, weights = self._odds.copy(), [], []
        for share in STAGES:
            worlds, likelihoods = self._imagine(odds, 1 + int(share * proposals))
            if likelihoods.any():
                likelihoods /= likelihoods.sum()
                likelihoods /= np.square(likelihoods).sum()  # the stage counts for as many even worlds as it is worth
                tilt(odds, worlds, likelihoods)
            stages.append(worlds)
            weights.append(likelihoods + LAST_RESORT)
        edges = np.cumsum(np.concatenate(weights))
        marks = (self._rng.permutation(count) + self._rng.random()) * edges[-1] / count
        drawn = np.searchsorted(edges, marks).clip(max=len(edges) - 1)
        return np.concatenate(stages, dtype=STATE)[drawn], drawn

    def styles(self) -> Array:
        """The chance of each style in each seat as this deal began, from the open hands of the deals before it."""
        view = self._view
        shares = usual = _usual_shares(view)
        for tricks in view.recent_deals if has_strangers(view.variant.name, view.seats) else ():
            past = _finished(view, tricks)
            origins = _origins(past)
            evidence = _evidence(past, origins)
            evidence["shares"], evidence["declarations"] = shares, IMMINENT if view.rules.declarations else UNANNOUNCED
            fits = observe(_start(past, origins)[0], evidence[0], self._networks, self._work)
            shares = (1 - CHANGE_OF_STYLE) * fits / fits.sum(axis=1, keepdims=True) + CHANGE_OF_STYLE * usual
        return shares

    def instincts(self, state: State | None = None) -> tuple[Array, Array]:
        """The options of the seat on turn, now or in a later state, and the policy's chance of each."""
        return instincts(self.any_world[0] if state is None else state, self._networks[0], self._work)

    def play_out(self, worlds: Array, moves: Array, last_trick: int = TURNS) -> Array:
        """The states as the deal ends, or that trick does, with a row for each world and a column for each move."""
        ends = np.empty((len(worlds), len(moves)), STATE)
        play_out(worlds, moves, self._networks, self._work, self._rng.random((len(worlds), TURNS)), last_trick, ends)
        return ends

    def _imagine(self, odds: Array, count: int) -> tuple[Array, Array]:
        worlds, luck = self._start.repeat(count), self._rng.random((count, DRAWS))
        return worlds, imagine(worlds, self._evidence[0], odds, self._networks, self._work, self._memos, luck)


def _usual_shares(view: View) -> Array:
    shares = SHARES_AMONG_STRANGERS if has_strangers(view.variant.name, view.seats) else SHARES
    return np.tile(shares, (MOST_SEATS, 1))


def _finished(view: View, tricks: tuple[Trick, ...]) -> View:
    """The view at the end of an earlier deal, of a game in which every card is played from the hand as dealt."""
    leader, rules = tricks[0].leader, replace(view.rules, call_out=False)
    return replace(
        view,
        rules=rules,
        dealer=(leader - 1) % view.seats,
        hand=(),
        declarations=(),
        tricks=tricks,
        trick=Trick(view.seats, leader),
    )


def _origins(view: View) -> dict[Card, int | None]:
    """Where the cards that this seat has seen were at the start of the deal."""
    origins: dict[Card, int | None] = dict.fromkeys(view.hand + view.discards, view.seat)
    origins |= {card: seat for trick in (*view.tricks, view.trick) for seat, card in trick.plays()}
    origins |= {card: ASIDE for _, card in view.drawn}
    if auction := view.auction:
        for card, seat in ((auction.given, auction.soloist), (auction.called, auction.called_from)):
            origins |= {card: seat} if card else {}
        origins |= dict.fromkeys(auction.monte, ASIDE)
    return origins


def _start(view: View, origins: dict[Card, int | None]) -> Array:
    """The state before the first move, with only those cards in it."""
    start, _ = opening(view)
    state = start[0]
    places = [encode_all(card for card, origin in origins.items() if origin == place) for place in range(PLACES)]
    state["hands"], state["aside"] = places[:ASIDE], places[ASIDE]
    state["stock"][view.stock_size :][: len(view.drawn)] = [encode(card) for _, card in reversed(view.drawn)]
    return start


def _evidence(view: View, origins: dict[Card, int | None]) -> Array:
    evidence, moves, discarder = np.zeros(1, EVIDENCE), [], view.dealer
    if auction := view.auction:
        moves += [encode_move(bid) for _, bid in auction.bids]
        moves += [encode(card) for card in (auction.called, auction.given) if card]
        discarder = auction.soloist or 0
    moves += [] if view.trumps is None else [encode_move(Trumps(view.trumps))]
    moves += [encode(card) for card in view.discards] or [UNSEEN] * view.discard_count
    for trick in (*view.tricks, view.trick):
        moves += [
            encode_move(Play(card, trick.signal if seat == trick.leader else None)) for seat, card in trick.plays()
        ]
    record = evidence[0]
    record["seat"], record["count"], record["moves"][: len(moves)] = view.seat, len(moves), moves
    record["hidden"], record["secret"] = encode_all(view.unseen), encode_all(set(view.unseen) - origins.keys())
    record["room"], record["discarder"] = room(view), discarder if view.discard_count else ASIDE
    record["declarations"] = UNANNOUNCED if not view.rules.declarations else ANNOUNCED if view.tricks else IMMINENT
    return evidence
