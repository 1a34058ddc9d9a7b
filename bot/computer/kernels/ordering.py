"""Guess the best card with open hands, so that the solver tries it first. A wrong guess costs only time."""

from __future__ import annotations

from typing import Any

from bot.computer.jit import inner
from bot.computer.kernels.bits import ACE, NO_SUIT, beats, holding, kind, size, strongest
from bot.computer.kernels.state import after

# Where each kind of record starts. Those of leads come first.
FOLLOWS = 8640
SITUATIONS = FOLLOWS + 6480
STAGES = 4 * SITUATIONS  # each again for a trump, and for a suit that they or partner can trump
REPLIES = STAGES + 4 * 12 * 64
RECORDS = REPLIES + 4 * 64 * 64

FAILURE = 8.0  # against 1 for a success: a wrong first guess costs a whole subtree
SITUATION_RATE, CARD_RATE = 0.03, 0.1  # how fast the records forget


@inner
def are_partners(node: Any, seat: int) -> bool:
    """Whether this seat is on the side of the one on turn."""
    return bool((node.ours >> seat ^ node.ours >> node.turn) & 1 == 0)


@inner
def situation(node: Any, card: int) -> int:
    """Sort a card into one of the situations whose record of success the solver keeps."""
    return _situation_in_suit(node, card) + (0 if node.trumps == NO_SUIT else SITUATIONS * _trumping(node, card >> 4))


@inner
def _trumping(node: Any, suit: int) -> int:
    """1 for trumps, 2 for a suit that an opponent can trump, 3 for one that only partner can, and otherwise 0."""
    found = int(suit == node.trumps)
    for step in range(1, node.seats):
        seat = after(node, node.turn, step)
        if holding(node.hands[seat], node.trumps) and not holding(node.hands[seat], suit):
            if not are_partners(node, seat):
                return 2
            found = 3
    return found


@inner
def _situation_in_suit(node: Any, card: int) -> int:
    suit, rank, place, best = card >> 4, card & 15, node.place, node.best
    mine, partner, following, before = holding(node.hands[node.turn], suit), 0, 0, 0
    for step in range(1, node.seats):
        seat = after(node, node.turn, step)
        if are_partners(node, seat):
            partner = holding(node.hands[seat], suit)
        elif step == 1:
            following = holding(node.hands[seat], suit)
        else:
            before = holding(node.hands[seat], suit)
    rivals = following | before
    code = kind(card) * 3 + min(size(rivals >> rank), 2)
    code = code * 3 + min(size(mine) - 1, 2)
    if place == 0:
        top = 0 if mine > (partner | rivals) else 1 if partner > rivals else 2 if following > before else 3
        ace = (mine >> ACE & 1) + 2 * (partner >> ACE & 1) + 3 * (rivals >> ACE & 1)
        code = ((code * 4 + top) * 4 + ace) * 3 + min(size(partner), 2)
        return (code * 2 + (max(size(mine), size(partner)) > max(size(following), size(before)))) * 2 + (rivals == 0)
    led, takes = node.led, beats(card, best, node.trumps)
    top, is_ours = (card, True) if takes else (best, are_partners(node, node.holder))
    for step in range(1, node.seats - place):
        seat = after(node, node.turn, step)
        reply = strongest(node.hands[seat], led, node.trumps)
        if reply >= 0 and beats(reply, top, node.trumps):
            top, is_ours = reply, are_partners(node, seat)
    code = (code * 3 + place - 1) * 3 + (1 if takes else 2 * (suit != led))
    code = ((code * 2 + is_ours) * 2 + are_partners(node, node.holder)) * 2 + (mine > rivals)
    return int(FOLLOWS + code * 2 + (size(mine) > max(size(following), size(before))))


@inner
def promise(records: Any, node: Any, card: int, setting: int) -> float:
    """How well this card has done in such a situation, at this stage of the deal, and against this card."""
    return float(2 * records[setting] + records[_stage(node, card)] + records[_reply(node, card)])


@inner
def credit(records: Any, node: Any) -> None:
    """Move the card that has just worked ahead of those that were tried before it."""
    for index in range(node.next + 1):
        result, card = 1.0 if index == node.next else -FAILURE, node.cards[index]
        _blend(records, node.situations[index], result, SITUATION_RATE)
        _blend(records, _stage(node, card), result, CARD_RATE)
        _blend(records, _reply(node, card), result, CARD_RATE)


@inner
def _blend(records: Any, index: int, result: float, rate: float) -> None:
    records[index] += rate * (result - records[index])


@inner
def _stage(node: Any, card: int) -> int:
    return int(STAGES + (node.turn * 12 + size(node.hands[node.turn]) - 1) * 64 + card)


@inner
def _reply(node: Any, card: int) -> int:
    return int(REPLIES + (node.turn * 64 + (node.best if node.place else 63)) * 64 + card)
