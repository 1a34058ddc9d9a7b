"""Guess the hidden cards. A world is one way to deal them, weighed by how well it explains what has happened."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import BELOW_ACE, highest, lowest, size
from bot.computer.kernels.conventions import (
    CHATTY,
    CLUB,
    LOOSE,
    MAY,
    MUST,
    PLAIN,
    STYLES,
    is_heard,
    kept_with,
    knocking,
    plainest,
    remark,
)
from bot.computer.kernels.features import Workspace
from bot.computer.kernels.network import consider, to_chances
from bot.computer.kernels.rows import Matrix
from bot.computer.kernels.state import (
    BUSSO,
    MOST_SEATS,
    SIGNAL,
    SILENT,
    STRISCIO,
    State,
    apply,
    declare,
    legal_moves,
)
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
    ],
    align=True,
)
UNANNOUNCED, ANNOUNCED, IMMINENT = range(3)  # declarations: off, made, or due when this trick ends

# For each style: how common it is, how loosely it follows the policy, and the share of its moves and of its signals
# for which we know no reason. So nothing that a person does is thought impossible, and no signal is certain.
SHARES = (0.4, 0.15, 0.2, 0.25)
TEMPERATURES = (1.2, 1.2, 2.5, 2.5)
WHIMS = (0.04, 0.04, 0.25, 0.15)
SLIPS = (0.02, 0.1, 0.3, 0.02)
RULED_OUT = 0.02  # a style that fits a seat this much worse than another is not followed any further
KEPT_SILENT = 0.05  # the chance that a seat holds a combination and does not declare it
DOUBT, CAUTION = 2.0, 0.6  # keep the odds from leaning too far on a few worlds


@kernel
def imagine(worlds: Any, evidence: Evidence, odds: Any, weights: Matrix, work: Workspace, luck: Any) -> Any:
    """Turn copies of the opening state into worlds as they stand now, and return the weight of each.

    A hidden card goes to a place in proportion to `odds[place, card]`, and the weights make up for that bias.
    """
    likelihoods, fits = np.empty(len(worlds)), np.empty((MOST_SEATS, STYLES))
    strides, places = np.ones(PLACES + 1, np.int64), np.empty(PLACES, np.int64)
    for place in range(PLACES):
        strides[place + 1] = strides[place] * (evidence.room[place] + 1)
    ways = np.zeros(strides[PLACES])
    _count_ways(evidence, odds, strides, ways, places)
    for index in range(len(worlds)):
        world = worlds[index]
        bias = _deal(evidence, odds, strides, ways, luck[index], places)
        _rewind(world, evidence, places, luck[index, 40:])
        fit = _fit_declarations(world, evidence)
        fit *= _replay(world, evidence, places[ASIDE], weights, work, fits)
        likelihoods[index] = fit * _pick_styles(world, evidence.seat, fits, luck[index, 60:]) / bias
    return likelihoods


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
def _replay(world: State, evidence: Evidence, discards: int, weights: Matrix, work: Workspace, fits: Any) -> float:
    """Play the deal up to now, with the chance that each seat would have played so in each style. 0 if it cannot be."""
    for seat in range(world.seats):
        for style in range(STYLES):
            fits[seat, style] = SHARES[style]
    is_possible, namer = True, max(0, world.namer)
    heard = world.declared[namer]
    for index in range(evidence.count):
        move, seat = evidence.moves[index], world.turn
        moves = discards & world.hands[seat] if move == UNSEEN else 1 << move % SIGNAL
        move = lowest(moves) if move == UNSEEN else move
        if move // SIGNAL == STRISCIO and not kept_with(world, move % SIGNAL) & BELOW_ACE:
            is_possible = False
        if is_possible and seat != evidence.seat:
            _fit_signal(world, move, fits[seat])
            _fit_move(world, moves, weights, work, fits[seat])
        apply(world, move)
    has_unheard_maraffa = evidence.declarations == ANNOUNCED and world.declared[namer] != heard
    return 1.0 if is_possible and not has_unheard_maraffa else 0.0


@inner
def _fit_signal(world: State, move: int, fits: Any) -> None:
    card, signal = move % SIGNAL, move // SIGNAL
    for style in range(STYLES if is_heard(world) else 0):
        knock = knocking(world, style, card)
        chance = 1.0 if knock == MUST else 0.5 if knock == MAY else 0.0
        chance = chance if signal == BUSSO else (1 - chance) * (signal == remark(world, style, card))
        fits[style] *= (1 - SLIPS[style]) * chance + SLIPS[style] * (0.7 if signal == SILENT else 0.15)


@inner
def _fit_move(world: State, moves: int, weights: Matrix, work: Workspace, fits: Any) -> None:
    """Weigh each style by its chance of making one of `moves`."""
    choices = size(legal_moves(world))
    least, temperature, chance = RULED_OUT * max(fits[CLUB], fits[CHATTY], fits[LOOSE], fits[PLAIN]), 0.0, 0.0
    for style in range(STYLES if choices > 1 else 0):
        if fits[style] < least:
            fits[style] = 0.0
            continue
        is_new = style == PLAIN or not temperature  # the others all see what CLUB sees
        if is_new:
            world.styles[world.turn] = PLAIN if style == PLAIN else CLUB
            consider(world, weights, work)
        if is_new or temperature != TEMPERATURES[style]:
            for index in range(0 if is_new else work.count):
                work.scores[index] = np.log(work.scores[index] + 1e-30) * temperature
            temperature = TEMPERATURES[style]
            to_chances(work, temperature)
            chance = _chance_of(world, work, moves)
        fits[style] *= (1 - WHIMS[style]) * chance + WHIMS[style] * size(moves) / choices


@inner
def _chance_of(world: State, work: Workspace, moves: int) -> float:
    """The chance of one of these moves. An option's is shared evenly among the cards that would do the same."""
    total = 0.0
    while moves:
        move = lowest(moves)
        moves &= moves - 1
        plain, twins = plainest(world, move), 1
        others = kept_with(world, move) << (move & 48)
        while others:
            twins += plainest(world, lowest(others)) == plain
            others &= others - 1
        for index in range(work.count):
            option = work.options[index] % SIGNAL
            if option >> 4 == move >> 4 and plainest(world, option) == plain:
                total += work.scores[index] / twins
    return total


@inner
def _pick_styles(world: State, own_seat: int, fits: Any, luck: Any) -> float:
    """Give each other seat a style for the rest of the deal, by how well it fits. Returns how well they all do."""
    likelihood = 1.0
    for seat in range(world.seats):
        total, style = fits[seat, CLUB] + fits[seat, CHATTY] + fits[seat, LOOSE] + fits[seat, PLAIN], CLUB
        pick = 0.0 if seat == own_seat else luck[seat] * total
        while style < PLAIN and pick >= fits[seat, style]:
            pick, style = pick - fits[seat, style], style + 1
        world.styles[seat] = style
        likelihood *= total
    return likelihood
