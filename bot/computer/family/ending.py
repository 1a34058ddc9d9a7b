"""Exact play for two players once the stock is gone, when each can name the other's cards."""

from __future__ import annotations

import numpy as np

from bot.computer.family.compiled import Positions
from bot.computer.family.masks import above, lowest, mask_of, number_of, suit_of, thirds, thirds_in
from bot.computer.family.position import NOBODY, TAKEN, position_of
from bot.computer.jit import inner, kernel
from bot.engine import Card, View
from bot.engine.cards import LAST_TRICK_THIRDS, THIRDS_IN_A_POINT

CALLED_OUT = 100  # worth more than any count of thirds
NEVER = 63  # the thirds needed to call out, when that cannot happen in this deal
MEMORY = 65521  # positions; a prime, so that the remainder of a key depends on all of its bits
KEY, AT_LEAST, AT_MOST = range(3)


def best_cards(view: View) -> list[Card]:
    """Every card that gets the most thirds against the best defence. Being first to call out comes before that."""
    assert view.seat is not None
    mine, theirs = mask_of(view.hand), mask_of(view.unseen)
    led = number_of(view.trick.cards[0]) if view.trick.cards else NOBODY
    my_need, their_need = _need(view, view.seat), _need(view, 1 - view.seat)
    memory = np.zeros((MEMORY, 3), np.int64)
    cards, margin, too_much = list(view.trick.playable(view.hand)), -2 * CALLED_OUT, 2 * CALLED_OUT
    while len(cards) > 1 and margin + 1 < too_much:
        goal = (margin + too_much) // 2
        enough = [c for c in cards if _reaches(number_of(c), led, mine, theirs, my_need, their_need, goal, memory)]
        if enough:
            cards, margin = enough, goal
        else:
            too_much = goal
    return cards


def _need(view: View, seat: int) -> int:
    """The thirds that a seat must still take before it can call out."""
    need: int = (view.rules.target - view.score[seat]) * THIRDS_IN_A_POINT - position_of(view)[TAKEN + seat]
    return max(0, need) if view.rules.call_out and need < NEVER else NEVER


@kernel
def _reaches(
    card: int, led: int, mine: int, theirs: int, need: int, their_need: int, goal: int, memory: Positions
) -> bool:
    """Whether playing `card` makes sure of `goal` more thirds than the other player gets, from this trick on."""
    mine &= ~(1 << card)
    if led == NOBODY:
        replies = _distinct((theirs & suit_of(card)) or theirs, mine | 1 << card)
        while replies:
            if _reaches(lowest(replies), card, theirs, mine, their_need, need, 1 - goal, memory):
                return False
            replies &= replies - 1
        return True
    stake = thirds(led) + thirds(card) + (0 if mine else LAST_TRICK_THIRDS)
    is_won = above(led) >> card & 1 == 1
    if not is_won:
        mine, theirs, need, their_need, goal = theirs, mine, their_need, need, 1 - goal
    # From here on, "mine" is the hand of the player who won the trick.
    goal -= stake
    if not mine:
        return is_won == (goal <= 0)
    if need <= stake:
        return is_won == (goal <= CALLED_OUT)
    left = thirds_in(mine | theirs)
    need = need - stake if need - stake <= left else NEVER
    their_need = their_need if their_need <= left else NEVER
    # Each card's owner is fixed, so one card of the leader's says who leads.
    key = (mine | theirs) << 18 | lowest(mine) << 12 | need << 6 | their_need
    known = memory[key % MEMORY]
    if known[KEY] != key:
        known[KEY] = key
        known[AT_MOST] = left + LAST_TRICK_THIRDS + CALLED_OUT * (need != NEVER)
        known[AT_LEAST] = -left - LAST_TRICK_THIRDS - CALLED_OUT * (their_need != NEVER)
    at_least: int = known[AT_LEAST]
    at_most: int = known[AT_MOST]
    if goal <= at_least or goal > at_most:
        return is_won == (goal <= at_least)
    leads, nothing = _distinct(mine, theirs), int(np.int64(NOBODY))  # as a literal, it would be compiled for twice
    while leads and not _reaches(lowest(leads), nothing, mine, theirs, need, their_need, goal, memory):
        leads &= leads - 1
    known[KEY], known[AT_LEAST], known[AT_MOST] = key, goal if leads else at_least, at_most if leads else goal - 1
    return is_won == (leads != 0)


@inner
def _distinct(cards: int, others: int) -> int:
    """Keep one card of each run that no card of `others` divides and whose cards are worth the same."""
    kept = rest = cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        higher = (cards | others) & above(card)
        if higher & -higher & cards and thirds(lowest(higher)) == thirds(card):
            kept &= ~(higher & -higher)
    return kept
