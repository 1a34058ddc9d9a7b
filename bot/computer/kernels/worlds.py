"""Guess the hidden hands. A world is one way to deal the unseen cards, weighed by how well it explains the play."""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import BELOW_ACE, highest, holding, lowest, size
from bot.computer.kernels.features import Thought
from bot.computer.kernels.network import consider, to_chances
from bot.computer.kernels.position import BUSSO, KNOCK, Position, declare, legal_cards, may_knock, plainest, play
from bot.computer.kernels.rows import Matrix

Evidence = Any
EVIDENCE = np.dtype(
    [
        ("seat", np.int64),
        ("count", np.int64),  # cards played
        ("cards", np.int64, 40),
        ("signals", np.int64, 40),
        ("certain", np.int64, 4),  # what each seat has played, and for our own what it holds
        ("hidden", np.int64),
        ("promised", np.int64, 4),  # a bit for each suit in which Striscio promised a low card
        ("declarations", np.int64),
        ("infers", np.int64),
    ],
    align=True,
)
UNANNOUNCED, ANNOUNCED, IMMINENT = range(3)  # declarations: off or ignored, made, or due when this trick ends

# A seat either plays much as the policy does, or is a stranger to it, and the whole deal tells which. Either plays
# a share of its cards for no reason that we know, so no card is ever thought impossible.
SLIPS, WHIMS = 0.03, 0.35
EMPTY_KNOCK = 0.1  # how much less likely a Busso is with no honour behind it
KEPT_SILENT = 0.05  # the chance that a seat holds a combination and does not declare it
DOUBT, CAUTION = 5.0, 0.8  # keep the odds from leaning too far on a few worlds


@kernel
def imagine(start: Any, evidence: Evidence, odds: Any, weights: Matrix, thought: Thought, luck: Any) -> tuple[Any, Any]:
    """A world for each row of `luck`, as the position that it gives now, and the weight of each.

    A hidden card is dealt to a seat in proportion to `odds[seat, card]`, and the weights make up for that bias.
    """
    worlds, likelihoods = np.empty(len(luck), start.dtype), np.empty(len(luck))
    ways, fits = np.zeros((31, 12, 12)), np.empty((4, 2))
    _count_ways(evidence, odds, ways)
    for index in range(len(luck)):
        worlds[index] = start[0]
        world = worlds[index]
        bias = _deal(world, evidence, odds, ways, luck[index])
        likelihood = _fit_declarations(world, evidence) * _fit_promises(world, evidence)
        infers = evidence.infers != 0 and likelihood > 0
        likelihoods[index] = likelihood * _replay(world, evidence, weights, thought, fits, infers) / bias
    return worlds, likelihoods


@kernel
def tilt(odds: Any, worlds: Any, likelihoods: Any) -> None:
    """Lean the odds towards where the likely worlds put each card, the more so the more of them there are."""
    dealt, believed = np.zeros((4, 64)), np.zeros((4, 64))
    total = squares = 0.0
    for index in range(len(worlds)):
        total += likelihoods[index]
        squares += likelihoods[index] ** 2
        for seat in range(4):
            cards = worlds[index].hands[seat]
            while cards:
                dealt[seat, lowest(cards)] += 1 / len(worlds)
                believed[seat, lowest(cards)] += likelihoods[index]
                cards &= cards - 1
    trust = total**2 / (total**2 + DOUBT * squares)
    for seat in range(4):
        for card in range(64):
            if dealt[seat, card]:
                odds[seat, card] *= (1 - trust + trust * believed[seat, card] / total / dealt[seat, card]) ** CAUTION


@inner
def _count_ways(evidence: Evidence, odds: Any, ways: Any) -> None:
    """ways[n, a + 1, b + 1]: the odds that the lowest n hidden cards give a to the next seat and b to partner."""
    ways[0, 1, 1] = 1.0
    cards, seat = evidence.hidden, evidence.seat
    for dealt in range(size(cards)):
        card = lowest(cards)
        cards &= cards - 1
        for a in range(1, 12):
            for b in range(1, 12):
                ways[dealt + 1, a, b] = (
                    odds[seat + 1 & 3, card] * ways[dealt, a - 1, b]
                    + odds[seat + 2 & 3, card] * ways[dealt, a, b - 1]
                    + odds[seat + 3 & 3, card] * ways[dealt, a, b]
                )


@inner
def _deal(world: Position, evidence: Evidence, odds: Any, ways: Any, luck: Any) -> float:
    """Deal the hands as they were at the start, with no dead ends. Returns the product of the odds used."""
    for seat in range(4):
        world.hands[seat] = evidence.certain[seat]
    cards, seat, bias = evidence.hidden, evidence.seat, 1.0
    a, b = 11 - size(world.hands[seat + 1 & 3]), 11 - size(world.hands[seat + 2 & 3])
    for left in range(size(cards) - 1, -1, -1):
        card = highest(cards)
        cards ^= 1 << card
        pick = luck[left] * ways[left + 1, a, b]
        to_next = odds[seat + 1 & 3, card] * ways[left, a - 1, b]
        to_partner = odds[seat + 2 & 3, card] * ways[left, a, b - 1]
        step = 1 if pick < to_next else 2 if pick < to_next + to_partner else 3
        a, b = a - (step == 1), b - (step == 2)
        world.hands[seat + step & 3] |= 1 << card
        bias *= odds[seat + step & 3, card]
    return bias


@inner
def _fit_declarations(world: Position, evidence: Evidence) -> float:
    fit = 1.0
    for seat in range(4):
        heard, denied = world.declared[seat], world.denied[seat]
        if evidence.declarations != UNANNOUNCED:
            declare(world, seat, world.hands[seat])
        if evidence.declarations == ANNOUNCED and world.declared[seat] != heard:
            fit *= 0.0 if heard else KEPT_SILENT
            world.declared[seat], world.denied[seat] = heard, denied
    return fit


@inner
def _fit_promises(world: Position, evidence: Evidence) -> float:
    for seat in range(4):
        for suit in range(4):
            if (
                evidence.promised[seat] >> suit & 1
                and not holding(world.hands[seat] & evidence.hidden, suit) & BELOW_ACE
            ):
                return 0.0
    return 1.0


@inner
def _replay(world: Position, evidence: Evidence, weights: Matrix, thought: Thought, fits: Any, infers: bool) -> float:
    """Play the deal up to now, and return the chance that the other three would have played it so."""
    for seat in range(4):
        fits[seat, 0] = fits[seat, 1] = 1.0
    for index in range(evidence.count):
        card, signal, seat = evidence.cards[index], evidence.signals[index], world.turn
        choices = size(legal_cards(world))
        if infers and seat != evidence.seat and choices > 1:
            at_random = (EMPTY_KNOCK if signal == BUSSO and not may_knock(world, card) else 1.0) / choices
            consider(world, weights, thought)
            to_chances(thought, 1.0)
            fits[seat, 0] *= (1 - SLIPS) * _chance_of(world, thought, card, signal) + SLIPS * at_random
            _soften(thought)
            fits[seat, 1] *= (1 - WHIMS) * _chance_of(world, thought, card, signal) + WHIMS * at_random
        play(world, card, signal)
    likelihood = 1.0
    for seat in range(4):
        likelihood *= fits[seat, 0] + fits[seat, 1]
    return likelihood


@inner
def _soften(thought: Thought) -> None:
    """A stranger's chances: the policy's, at twice the temperature."""
    total = 0.0
    for index in range(thought.count):
        thought.scores[index] = np.sqrt(thought.scores[index])
        total += thought.scores[index]
    for index in range(thought.count):
        thought.scores[index] /= total


@inner
def _chance_of(world: Position, thought: Thought, card: int, signal: int) -> float:
    """The chance of this card and its knock, shared evenly with the cards that would do the same."""
    plain, chance = plainest(world, card), 0.0
    for index in range(thought.count):
        option = thought.options[index]
        if (option >= KNOCK) == (signal == BUSSO) and plainest(world, option % KNOCK) == plain:
            chance += thought.scores[index]
    twins, cards = 0, holding(world.hands[world.turn], card >> 4) << (card & 48)
    while cards:
        twins += plainest(world, lowest(cards)) == plain
        cards &= cards - 1
    return chance / twins
