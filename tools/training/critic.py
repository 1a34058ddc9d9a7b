"""The critic: the policy's network with all four hands open. It scores each option in points, for training only."""

from __future__ import annotations

from bot.computer.jit import inner
from bot.computer.kernels.bits import ACE, FANTE, highest, holding, size, thirds
from bot.computer.kernels.features import FIRST_OPTION, TABLE, Layout, Thought, describe, note
from bot.computer.kernels.network import ROWS, evaluate
from bot.computer.kernels.position import Position
from bot.computer.kernels.rows import Matrix

_layout = Layout(ROWS)
HONOURS = _layout.block(4, 8, 7)
SMALL_CARDS = _layout.block(4, 8, 5)
OWNERS = _layout.block(128)
LENGTHS = _layout.block(256)
WINNERS = _layout.block(4, 11)
RIVALS = _layout.block(5, 8, 8)
TAKER = _layout.block(4, 4, 4)
CRITIC_ROWS = _layout.rows


@inner
def appraise(position: Position, weights: Matrix, policy: Thought, thought: Thought) -> None:
    """Score the options of `policy` by the points that the seat's side will take from here on, above an even share."""
    thought.count = policy.count
    for index in range(policy.count):
        thought.options[index] = policy.options[index]
    describe(position, thought)
    for suit in range(4):
        _describe_open_suit(position, thought, suit)
    for step in range(1, 4):
        note(thought, TABLE, WINNERS + step * 11 + _winners(position, position.turn + step & 3))
    for index in range(thought.count):
        _describe_open_option(position, thought, index)
    evaluate(weights, thought)


@inner
def _held(position: Position, step: int, suit: int) -> int:
    return holding(position.hands[position.turn + step & 3], suit)


@inner
def _winners(position: Position, seat: int) -> int:
    count, rivals = 0, position.hands[seat + 1 & 3] | position.hands[seat + 3 & 3]
    for suit in range(4):
        count += size(holding(position.hands[seat], suit) >> highest(holding(rivals, suit)) + 1)
    return count


@inner
def _describe_open_suit(position: Position, thought: Thought, suit: int) -> None:
    left = _held(position, 0, suit)
    lengths = min(size(left), 3)
    for step in range(1, 4):
        held = _held(position, step, suit)
        note(thought, suit, HONOURS + (step * 8 + (held >> ACE)) * 7 + min(size(held), 6))
        note(thought, suit, SMALL_CARDS + (step * 8 + (held >> FANTE & 7)) * 5 + size(held & 15))
        lengths = 4 * lengths + min(size(held), 3)
        left |= held
    owners = 1
    while left and owners < 64:
        top = 1 << highest(left)
        left ^= top
        owners *= 4
        for step in range(1, 4):
            owners += step if _held(position, step, suit) & top else 0
    note(thought, suit, OWNERS + owners)
    note(thought, suit, LENGTHS + lengths)


@inner
def _describe_open_option(position: Position, thought: Thought, index: int) -> None:
    card, place = thought.options[index] & 63, position.place
    suit, rank = card >> 4, card & 15
    led = position.best >> 4 if place else suit
    best, taker = (position.best & 15, position.holder - position.turn & 3) if place else (-1, 0)
    if suit == led and rank > best:
        best, taker = rank, 0
    higher = void = 0
    for step in range(1, 4):
        higher = 2 * higher + (_held(position, step, suit) >> rank != 0)
        void = 2 * void + (_held(position, step, suit) == 0)
        if step < 4 - place and highest(_held(position, step, led)) > best:
            best, taker = highest(_held(position, step, led)), step
    note(thought, FIRST_OPTION + index, RIVALS + (place if suit == led else 4) * 64 + higher * 8 + void)
    note(thought, FIRST_OPTION + index, TAKER + (place * 4 + taker) * 4 + thirds(card))
