"""The exact result of a deal with open hands, by a search that asks only: can side 0 take this many thirds?

The search keeps its own stack, because numba cannot cache a function that calls itself.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import ACE, FOURS, beats, highest, holding, lowest, lowest_equal, playable, size
from bot.computer.kernels.ordering import RECORDS, credit, promise, situation
from bot.computer.kernels.position import Position
from bot.computer.kernels.transpositions import (
    BUCKETS,
    ENTRY,
    LOW_TIER,
    WAYS,
    identify,
    recall,
    remember,
    spread,
    tier,
    with_those_above,
)

NO, YES, OPEN = range(3)
SHORT_ENDING = 8  # cards, which are quicker to search than to look up

Node = Any
NODE = np.dtype(
    [
        ("hands", np.int64, 4),
        ("turn", np.int64),
        ("place", np.int64),
        ("best", np.int64),
        ("holder", np.int64),
        ("trick", np.int64),  # its cards so far
        ("need", np.int64),  # thirds that side 0 still needs
        ("mattered", np.int64),  # cards whose rank the answer rests on
        ("untried", np.int64),
        ("twins", np.int64),  # cards left out because a lower one does the same
        ("count", np.int64),
        ("next", np.int64),
        ("cards", np.int64, 10),
        ("situations", np.int64, 10),
        ("hopes", np.float64, 10),
    ],
    align=True,
)


class Solver:
    """Keeps its proofs from one position to the next. It holds 25 MB."""

    def __init__(self) -> None:
        self._memory = (np.zeros(BUCKETS * WAYS, ENTRY), np.zeros(RECORDS), np.zeros(41, NODE), np.zeros(41, ENTRY))

    def points(self, position: Position, guess: int = 5) -> int:
        """Side 0's card points at the end of the deal, if everyone plays perfectly from here."""
        return _points(position, guess, *self._memory)


@kernel
def _points(position: Position, guess: int, entries: Any, records: Any, nodes: Any, keys: Any) -> int:
    least, most, root = 0, 11, nodes[0]
    while least < most:
        guess = min(max(guess, least + 1), most)
        for seat in range(4):
            root.hands[seat] = position.hands[seat]
        root.turn, root.place, root.best, root.holder = position.turn, position.place, position.best, position.holder
        root.trick, root.need = position.trick, 3 * guess - position.taken[0]
        if _search(entries, records, nodes, keys) == YES:
            least = guess
        else:
            most = guess - 1
    return least


@inner
def _search(entries: Any, records: Any, nodes: Any, keys: Any) -> int:
    depth = 0
    while True:
        node = nodes[depth]
        answer = _answer_at_once(node, entries, keys[depth]) if node.place == 0 else OPEN
        if answer == OPEN:
            _list_cards(node, records)
        while answer != OPEN:
            if depth == 0:
                return answer
            depth -= 1
            node = nodes[depth]
            answer = _absorb(node, nodes[depth + 1], answer, records)
            if answer != OPEN and node.place == 0 and size(_live(node)) > SHORT_ENDING:
                remember(entries, keys[depth], node.mattered, _live(node), node.need, answer == YES)
        _play_next(node, nodes[depth + 1])
        depth += 1


@inner
def _live(node: Node) -> int:
    return int(node.hands[0] | node.hands[1] | node.hands[2] | node.hands[3])


@inner
def _worth(cards: int) -> int:
    return size(cards & ~(FOURS * LOW_TIER)) + 2 * size(cards & FOURS << ACE)


@inner
def _answer_at_once(node: Node, entries: Any, key: Any) -> int:
    """Between tricks, try the count, then the leader's sure winners, then earlier proofs."""
    live = _live(node)
    left = _worth(live) + 3 if live else 0
    node.mattered = 0
    if not 0 < node.need <= left:
        return YES if node.need <= 0 else NO
    if _can_cash(node, live, left - node.need + 1 if node.turn & 1 else node.need):
        return NO if node.turn & 1 else YES
    if size(live) > SHORT_ENDING:
        identify(node.hands, node.turn, key)
        index = recall(entries, key, node.need)
        if index >= 0:
            node.mattered = spread(entries[index].mattered, live)
            return YES if entries[index].least >= node.need else NO
    return OPEN


@inner
def _can_cash(node: Node, live: int, goal: int) -> bool:
    """Whether the leader takes `goal` thirds by playing winners from the top, with what must fall under them."""
    hand = node.hands[node.turn]
    gain = tricks = mattered = 0
    for suit in range(4):
        mine, others = holding(hand, suit), holding(live ^ hand, suit)
        winners = mine & -(1 << highest(others) + 1)
        if not winners:
            continue
        rounds, longest = size(winners), 0
        for step in range(1, 4):
            held = holding(node.hands[node.turn + step & 3], suit)
            longest = max(longest, size(held))
            gain += _falling(held, rounds, step == 2)
        mattered |= (winners & -winners if others else 0) << 16 * suit
        cashed = mine if longest <= rounds else winners
        gain += _worth(cashed)
        tricks += size(cashed)
        if gain >= goal or tricks == size(hand):
            node.mattered = mattered
            return True
    return False


@inner
def _falling(held: int, rounds: int, is_partner: bool) -> int:
    """The thirds that a holding is sure to add to so many tricks of its suit."""
    if size(held) <= rounds:
        return _worth(held)
    if is_partner:
        return min(rounds, size(held & ~LOW_TIER)) + 2 * (held >> ACE & 1)
    return max(0, rounds - size(held & LOW_TIER))


@inner
def _rivals(node: Node) -> int:
    return _live(node) ^ int(node.hands[node.turn]) | (1 << node.best if node.place else 0)


@inner
def _list_cards(node: Node, records: Any) -> None:
    hand, rivals = node.hands[node.turn], _rivals(node)
    cards = playable(hand, node.best >> 4) if node.place else hand
    node.mattered = node.untried = node.twins = node.count = node.next = 0
    if size(cards) == 1:
        node.cards[0], node.untried, node.count = lowest(cards), cards, 1
        return
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if lowest_equal(card, hand, rivals) == card:
            setting = situation(node.hands, node.turn, node.place, node.best, node.holder, card)
            _insert(node, card, setting, promise(records, node, card, setting))
        else:
            node.twins |= 1 << card


@inner
def _insert(node: Node, card: int, setting: int, hope: float) -> None:
    index = node.count
    while index and node.hopes[index - 1] < hope:
        node.cards[index], node.hopes[index] = node.cards[index - 1], node.hopes[index - 1]
        node.situations[index] = node.situations[index - 1]
        index -= 1
    node.cards[index], node.hopes[index], node.situations[index] = card, hope, setting
    node.untried |= 1 << card
    node.count += 1


@inner
def _play_next(node: Node, child: Node) -> None:
    while not node.untried >> node.cards[node.next] & 1:
        node.next += 1
    card = node.cards[node.next]
    node.untried ^= 1 << card
    for seat in range(4):
        child.hands[seat] = node.hands[seat]
    child.hands[node.turn] ^= 1 << card
    takes = node.place == 0 or beats(card, node.best)
    child.best, child.holder = (card, node.turn) if takes else (node.best, node.holder)
    child.trick = (node.trick if node.place else 0) | 1 << card
    child.turn, child.place, child.need = node.turn + 1 & 3, node.place + 1 & 3, node.need
    if child.place == 0:
        child.turn = child.holder
        if child.holder & 1 == 0:
            child.need -= _worth(child.trick) + (0 if child.hands[0] else 3)


@inner
def _absorb(node: Node, child: Node, answer: int, records: Any) -> int:
    """Take in the answer after one card. Returns the node's own answer, or OPEN if there is more to try."""
    card, mattered = node.cards[node.next], child.mattered
    if child.place == 0 and size(child.trick & tier(child.best)) > 1:
        mattered |= 1 << child.best
    if answer != node.turn & 1:
        node.mattered = mattered
        if node.count > 1:
            credit(records, node)
        return answer
    node.mattered |= mattered
    if node.untried & tier(card):
        fixed = with_those_above(mattered | _aces(node))
        if not fixed >> card & 1:
            node.untried &= fixed | ~tier(card)  # its rank did not matter, so the others like it fail too
    if node.untried:
        return OPEN
    # A twin was never tried, so the proof holds only where it is still a twin.
    twins = node.twins & with_those_above(node.mattered | _aces(node))
    while twins:
        node.mattered |= 1 << lowest_equal(lowest(twins), node.hands[node.turn], _rivals(node))
        twins &= twins - 1
    return answer


@inner
def _aces(node: Node) -> int:
    return (_live(node) | (int(node.trick) if node.place else 0)) & FOURS << ACE
