"""The exact result of a deal with open hands, by a search that asks only: can our side take this many thirds?

It serves any deal with two sides and no stock left. The search keeps its own stack, because numba cannot cache a
function that calls itself.
"""

from __future__ import annotations

import threading
from functools import cache
from typing import Any

import numpy as np

from bot.computer.jit import inner, kernel
from bot.computer.kernels.bits import (
    ACE,
    FOURS,
    NO_SUIT,
    beats,
    highest,
    holding,
    lowest,
    lowest_equal,
    playable,
    size,
    thirds_in,
)
from bot.computer.kernels.ordering import RECORDS, are_partners, credit, promise, situation
from bot.computer.kernels.state import PENALTIES, PLAY, State, after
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
from bot.engine.cards import LAST_TRICK_THIRDS, POINTS_IN_A_DEAL, THIRDS_IN_A_POINT

NO, YES, OPEN = range(3)
NO_LIMIT = 36  # one more than the thirds in a deal
SHORT_ENDING = 8  # cards, which are quicker to search than to look up

Node = Any
NODE = np.dtype(
    [
        ("seats", np.int64),
        ("ours", np.int64),  # a bit for each seat of the side that asks
        ("last", np.int64),  # the thirds for the last trick, with the cards aside
        ("overlap", np.int64),  # by how many thirds sooner than usual the others have won, if they can call out
        ("trumps", np.int64),
        ("hands", np.int64, 4),
        ("turn", np.int64),
        ("place", np.int64),
        ("led", np.int64),
        ("best", np.int64),
        ("holder", np.int64),
        ("trick", np.int64),  # its cards so far
        ("need", np.int64),  # thirds that our side still needs
        ("mattered", np.int64),  # cards whose rank the answer rests on
        ("untried", np.int64),
        ("twins", np.int64),  # cards left out because a lower one does the same
        ("count", np.int64),
        ("next", np.int64),
        ("cards", np.int64, 12),
        ("situations", np.int64, 12),
        ("hopes", np.float64, 12),
    ],
    align=True,
)


class Solver:
    """Keeps its proofs from one position to the next. It holds 25 MB."""

    def __init__(self) -> None:
        self._memory = (np.zeros(BUCKETS * WAYS, ENTRY), np.zeros(RECORDS), np.zeros(41, NODE), np.zeros(41, ENTRY))

    def reaches(self, state: State, seat: int, thirds: int, limit: int = NO_LIMIT) -> bool:
        """Whether a seat's side is sure of this many thirds in all, before the other side has `limit`."""
        return _reaches(state, seat, thirds, limit, *self._memory)

    def points(self, state: State, seat: int = 0, guess: int = 5) -> int:
        """The card points of a seat's side at the end of the deal, if everyone plays perfectly from here."""
        least, most = 0, POINTS_IN_A_DEAL
        while least < most:
            guess = min(max(guess, least + 1), most)
            least, most = (guess, most) if self.reaches(state, seat, THIRDS_IN_A_POINT * guess) else (least, guess - 1)
        return least


def shared_solver() -> Solver:
    """One for each thread, since the worker's threads search at the same time."""
    return _solver_of(threading.get_ident())


@cache
def _solver_of(_thread: int) -> Solver:
    return Solver()


def can_solve(state: State) -> bool:
    """Whether the cards are being played, by two sides, with none left to draw."""
    return bool(state["phase"] == PLAY and state["scoring"] != PENALTIES and not state["stock_size"])


@kernel
def _reaches(
    state: State, seat: int, thirds: int, limit: int, entries: Any, records: Any, nodes: Any, keys: Any
) -> bool:
    root = nodes[0]
    for node in nodes:
        node.seats, node.ours, node.last = state.seats, state.sides[seat], LAST_TRICK_THIRDS + thirds_in(state.aside)
        node.overlap, node.trumps = max(0, NO_LIMIT - thirds - limit), state.trumps
    for each in range(4):
        root.hands[each] = state.hands[each]
    root.turn, root.place, root.best, root.holder = state.turn, state.place, state.best, state.holder
    root.led, root.trick, root.need = state.led, state.trick, thirds - state.taken[seat]
    return _search(entries, records, nodes, keys) == YES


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
def _answer_at_once(node: Node, entries: Any, key: Any) -> int:
    """Between tricks, try the count, then the leader's sure winners, then earlier proofs."""
    live = _live(node)
    their_need = (thirds_in(live) + node.last if live else 0) - node.need + 1 - node.overlap
    node.mattered = 0
    if node.need <= 0 or their_need <= 0:
        return YES if node.need <= 0 else NO
    if _can_cash(node, live, node.need if node.ours >> node.turn & 1 else their_need):
        return YES if node.ours >> node.turn & 1 else NO
    if size(live) > SHORT_ENDING:
        terms = node.trumps - NO_SUIT + 5 * (node.last + 16 * node.overlap)
        identify(node.hands, node.turn + 4 * (node.ours + 16 * terms), key)
        index = recall(entries, key, node.need)
        if index >= 0:
            node.mattered = spread(entries[index].mattered, live)
            return YES if entries[index].least >= node.need else NO
    return OPEN


@inner
def _can_cash(node: Node, live: int, goal: int) -> bool:
    """Whether the leader takes `goal` thirds by playing winners from the top, with what must fall under them.

    Trumps go first. A seat that still has one after that must be able to follow to every other winner.
    """
    hand = node.hands[node.turn]
    gain = tricks = mattered = drawn = 0
    for turn in range(4):
        suit = turn ^ max(0, node.trumps)
        mine, others = holding(hand, suit), holding(live ^ hand, suit)
        winners = mine & -(1 << highest(others) + 1)
        drawn = size(winners) if suit == node.trumps else drawn
        safe_rounds = _safe_rounds(node, suit, drawn)
        while size(winners) > safe_rounds:
            winners &= winners - 1
        if not winners:
            continue
        rounds, longest = size(winners), 0
        for step in range(1, node.seats):
            seat = after(node, node.turn, step)
            held = holding(node.hands[seat], suit)
            longest = max(longest, size(held))
            gain += _falling(held, rounds, are_partners(node, seat))
        mattered |= (winners & -winners if others else 0) << 16 * suit
        cashed = mine if longest <= rounds and size(mine) <= safe_rounds else winners
        gain += thirds_in(cashed)
        tricks += size(cashed)
        if gain >= goal or tricks == size(hand):
            node.mattered = mattered
            return True
    return False


@inner
def _safe_rounds(node: Node, suit: int, drawn: int) -> int:
    """How often the leader can lead a suit before somebody trumps it, after `drawn` rounds of trumps."""
    rounds = 10
    for step in range(1, 0 if node.trumps == NO_SUIT or suit == node.trumps else node.seats):
        hand = node.hands[after(node, node.turn, step)]
        if size(holding(hand, node.trumps)) > drawn:
            rounds = min(rounds, size(holding(hand, suit)))
    return rounds


@inner
def _falling(held: int, rounds: int, is_partner: bool) -> int:
    """The thirds that a holding is sure to add to so many tricks of its suit."""
    if size(held) <= rounds:
        return thirds_in(held)
    if is_partner:
        return min(rounds, size(held & ~LOW_TIER)) + 2 * (held >> ACE & 1)
    return max(0, rounds - size(held & LOW_TIER))


@inner
def _rivals(node: Node) -> int:
    return _live(node) ^ int(node.hands[node.turn]) | (1 << node.best if node.place else 0)


@inner
def _list_cards(node: Node, records: Any) -> None:
    hand, rivals = node.hands[node.turn], _rivals(node)
    cards = playable(hand, node.led) if node.place else hand
    node.mattered = node.untried = node.twins = node.count = node.next = 0
    if size(cards) == 1:
        node.cards[0], node.untried, node.count = lowest(cards), cards, 1
        return
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if lowest_equal(card, hand, rivals) == card:
            setting = situation(node, card)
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
    takes = node.place == 0 or beats(card, node.best, node.trumps)
    child.led = node.led if node.place else card >> 4
    child.best, child.holder = (card, node.turn) if takes else (node.best, node.holder)
    child.trick = (node.trick if node.place else 0) | 1 << card
    child.turn, child.place, child.need = after(node, node.turn, 1), node.place + 1, node.need
    if child.place == node.seats:
        child.turn, child.place = child.holder, 0
        if node.ours >> child.holder & 1:
            child.need -= thirds_in(child.trick) + (0 if child.hands[0] else node.last)


@inner
def _absorb(node: Node, child: Node, answer: int, records: Any) -> int:
    """Take in the answer after one card. Returns the node's own answer, or OPEN if there is more to try."""
    card, mattered = node.cards[node.next], child.mattered
    if child.place == 0 and size(child.trick & tier(child.best)) > 1:
        mattered |= 1 << child.best
    if answer == node.ours >> node.turn & 1:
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
