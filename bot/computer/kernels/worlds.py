"""Guess the hidden cards. A world is one way to deal them, weighed by how well it explains what has happened."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import BELOW_ACE, highest, lowest, size
from bot.computer.kernels.conventions import kept_with
from bot.computer.kernels.features import Workspace
from bot.computer.kernels.likelihoods import fit_move, fit_signal
from bot.computer.kernels.network import Networks
from bot.computer.kernels.state import (
    MOST_SEATS,
    SIGNAL,
    STRISCIO,
    State,
    apply,
    declare,
)
from bot.computer.kernels.styles import CLUB, STYLES
from bot.computer.knowledge import ASIDE

PLACES = ASIDE + 1
UNSEEN = -1  # a move that is another's discard
DRAWS = 40 + 20 + MOST_SEATS  # numbers of luck for one world: for its cards, its stock and its styles

Evidence = Any
EVIDENCE = np.dtype(
    [
        ("seat", np.int64),
        ("count", np.int64),
        ("moves", np.int64, 48),
        ("hidden", np.int64),  # cards that are to be given a place
        ("secret", np.int64),  # those of them that nobody saw arrive there
        ("room", np.int64, PLACES),  # how many each place holds now
        ("discarder", np.int64),  # who was dealt what lies aside, or ASIDE
        ("declarations", np.int64),
        ("shares", np.float64, (MOST_SEATS, STYLES)),  # the chance of each style in each seat, before this deal
    ],
    align=True,
)
UNANNOUNCED, ANNOUNCED, IMMINENT = range(3)  # declarations: off, made, or due when this trick ends

# A seat's play depends on no hand but its own, and many worlds give it the same one, so its fits are remembered.
MEMO = np.dtype([("hand", np.int64), ("discards", np.int64), ("fits", np.float64, STYLES)], align=True)
MEMOS = 1021  # for each seat; a prime, so that hands spread evenly

RULED_OUT = 0.02  # a style that fits a seat this much worse than another is not followed any further
KEPT_SILENT = 0.05  # the chance that a seat holds a combination and does not declare it
DOUBT, CAUTION = 2.0, 0.6  # keep the odds from leaning too far on a few worlds


@kernel
def imagine(
    worlds: Any, evidence: Evidence, odds: Any, networks: Networks, work: Workspace, memos: Any, luck: Any
) -> Any:
    """Turn copies of the opening state into worlds as they stand now, and return the weight of each.

    A hidden card goes to a place in proportion to `odds[place, card]`, and the weights make up for that bias.
    """
    likelihoods, fits = np.empty(len(worlds)), np.empty((MOST_SEATS, STYLES))
    strides, places, dealt = np.ones(PLACES + 1, np.int64), np.empty(PLACES, np.int64), np.empty(MOST_SEATS, np.int64)
    for place in range(PLACES):
        strides[place + 1] = strides[place] * (evidence.room[place] + 1)
    ways = np.zeros(strides[PLACES])
    _count_ways(evidence, odds, strides, ways, places)
    for index in range(len(worlds)):
        world = worlds[index]
        bias = _deal(evidence, odds, strides, ways, luck[index], places)
        _rewind(world, evidence, places, luck[index, 40:])
        fit, discards = _fit_declarations(world, evidence), 0 if evidence.discarder == ASIDE else places[ASIDE]
        to_fit = _recall(world, evidence, discards, memos, dealt, fits)
        fit *= _replay(world, evidence, discards, networks, work, fits, to_fit, RULED_OUT)
        _remember(to_fit if fit else 0, discards, memos, dealt, fits)
        likelihoods[index] = fit * _pick_styles(world, evidence.seat, fits, luck[index, 60:]) / bias
    return likelihoods


@kernel
def observe(deal: State, evidence: Evidence, networks: Networks, work: Workspace) -> Any:
    """How well each style fits each seat, after a whole deal whose hands are known."""
    fits, others = evidence.shares.copy(), ~(1 << evidence.seat)
    _fit_declarations(deal, evidence)
    _replay(deal, evidence, 0, networks, work, fits, others, 0.0)
    return fits


def tilt(odds: Any, worlds: Any, likelihoods: Any) -> None:
    """Lean the odds towards where the likely worlds put each card, the more so the more of them there are."""
    places = np.column_stack([worlds["hands"], worlds["aside"]]).astype("<i8")
    holds = np.unpackbits(places.view(np.uint8), axis=1, bitorder="little")
    shares = likelihoods / likelihoods.sum()
    dealt, believed = holds.mean(axis=0), np.einsum("w,wc->c", shares, holds)
    trust = 1 / (1 + DOUBT * np.square(shares).sum())
    odds *= ((1 - trust + trust * (believed + 1e-9) / (dealt + 1e-9)) ** CAUTION).reshape(odds.shape)


@inner
def _count_ways(evidence: Evidence, odds: Any, strides: Any, ways: Any, counts: Any) -> None:
    """The odds that the lowest hidden cards give so many to each place. Those counts are the digits of the index."""
    ways[0] = 1.0
    for place in range(PLACES):
        counts[place] = 0
    for index in range(1, len(ways)):
        place, cards = 0, evidence.hidden
        while counts[place] == evidence.room[place]:
            counts[place] = 0
            place += 1
        counts[place] += 1
        for _ in range(counts[0] + counts[1] + counts[2] + counts[3] + counts[4] + counts[5] - 1):
            cards &= cards - 1
        for place in range(PLACES):
            if counts[place]:
                ways[index] += odds[place, lowest(cards)] * ways[index - strides[place]]


@inner
def _deal(evidence: Evidence, odds: Any, strides: Any, ways: Any, luck: Any, places: Any) -> float:
    """Share the hidden cards among the places, with no dead ends. Returns the product of the odds used."""
    for place in range(PLACES):
        places[place] = 0
    cards, index, bias = evidence.hidden, len(ways) - 1, 1.0
    while cards:
        card, chosen = highest(cards), 0
        cards ^= 1 << card
        pick = luck[size(cards)] * ways[index]
        for place in range(PLACES):
            if pick >= 0 and size(places[place]) < evidence.room[place]:
                share = odds[place, card] * ways[index - strides[place]]
                chosen, pick = place if share else chosen, pick - share
        places[chosen] |= 1 << card
        index -= strides[chosen]
        bias *= odds[chosen, card]
    return bias


@inner
def _rewind(world: State, evidence: Evidence, places: Any, luck: Any) -> None:
    """Put the secret cards where they were at the start of the deal, and shuffle those of the stock."""
    for seat in range(world.seats):
        world.hands[seat] |= places[seat] & evidence.secret
    cards = places[ASIDE] & evidence.secret
    if evidence.discarder != ASIDE:
        world.hands[evidence.discarder] |= cards
        return
    world.aside |= cards
    for count in range(size(cards)):
        other = int(luck[count] * (count + 1))
        world.stock[count], world.stock[other] = world.stock[other], lowest(cards)
        cards &= cards - 1


@inner
def _fit_declarations(world: State, evidence: Evidence) -> float:
    fit = 1.0
    for seat in range(0 if evidence.declarations == UNANNOUNCED else world.seats):
        heard, denied = world.declared[seat], world.denied[seat]
        declare(world, seat)
        if evidence.declarations == ANNOUNCED and world.declared[seat] != heard:
            fit *= 0.0 if heard else KEPT_SILENT
            world.declared[seat], world.denied[seat] = heard, denied
    return fit


@inner
def _recall(world: State, evidence: Evidence, discards: int, memos: Any, dealt: Any, fits: Any) -> int:
    """Note the hands as dealt, and start each seat's fits. Returns a bit for each seat whose hand is new."""
    to_fit = 0
    for seat in range(world.seats):
        dealt[seat] = world.hands[seat]
        memo = memos[seat, dealt[seat] % MEMOS]
        is_known = memo.hand == dealt[seat] and memo.discards == discards
        to_fit |= (not is_known and seat != evidence.seat) << seat
        for style in range(STYLES):
            fits[seat, style] = memo.fits[style] if is_known else evidence.shares[seat, style]
    return to_fit


@inner
def _remember(seats: int, discards: int, memos: Any, dealt: Any, fits: Any) -> None:
    while seats:
        seat = lowest(seats)
        seats &= seats - 1
        memo = memos[seat, dealt[seat] % MEMOS]
        memo.hand, memo.discards = dealt[seat], discards
        for style in range(STYLES):
            memo.fits[style] = fits[seat, style]


@inner
def _replay(
    world: State,
    evidence: Evidence,
    discards: int,
    networks: Networks,
    work: Workspace,
    fits: Any,
    to_fit: int,
    ruled_out: float,
) -> float:
    """Play the deal up to now, with the chance that each seat would have played so in each style. 0 if it cannot be."""
    is_possible, namer = True, max(0, world.namer)
    heard = world.declared[namer]
    for index in range(evidence.count):
        move, seat = evidence.moves[index], world.turn
        moves = discards & world.hands[seat] if move == UNSEEN else 1 << move % SIGNAL
        move = lowest(moves) if move == UNSEEN else move
        if move // SIGNAL == STRISCIO and not kept_with(world, move % SIGNAL) & BELOW_ACE:
            is_possible = False
        if is_possible and to_fit >> seat & 1:
            fit_signal(world, move, fits[seat])
            fit_move(world, moves, networks, work, fits[seat], ruled_out)
        apply(world, move)
    has_unheard_maraffa = evidence.declarations == ANNOUNCED and world.declared[namer] != heard
    return 1.0 if is_possible and not has_unheard_maraffa else 0.0


@inner
def _pick_styles(world: State, own_seat: int, fits: Any, luck: Any) -> float:
    """Give each other seat a style for the rest of the deal, by how well it fits. Returns how well they all do."""
    likelihood = 1.0
    for seat in range(world.seats):
        total, world.styles[seat] = 0.0, CLUB
        for style in range(STYLES):
            total += fits[seat, style]
        pick = luck[seat] * total
        for style in range(0 if seat == own_seat else STYLES):
            if pick >= 0 and fits[seat, style]:
                world.styles[seat], pick = style, pick - fits[seat, style]
        likelihood *= total
    return likelihood
