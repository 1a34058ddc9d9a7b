"""Guess the best card with open hands, so that the solver tries it first. A wrong guess costs only time."""

from __future__ import annotations

from typing import Any

from bot.computer.jit import inner
from bot.computer.kernels.bits import ACE, beats, highest, holding, size
from bot.computer.kernels.position import kind

LEADS = 8640
SITUATIONS = LEADS + 6480
HABITS = SITUATIONS + 4 * 10 * 64


@inner
def situation(hands: Any, seat: int, place: int, best: int, holder: int, card: int) -> int:
    """Sort a card into one of the situations whose record of success the solver keeps."""
    suit, rank = card >> 4, card & 15
    mine, partner = holding(hands[seat], suit), holding(hands[seat ^ 2], suit)
    after, before = holding(hands[seat + 1 & 3], suit), holding(hands[seat + 3 & 3], suit)
    rivals = after | before
    code = kind(card) * 3 + min(size(rivals >> rank), 2)
    code = code * 3 + min(size(mine) - 1, 2)
    if place == 0:
        top = 0 if mine > (partner | rivals) else 1 if partner > rivals else 2 if after > before else 3
        ace = (mine >> ACE & 1) + 2 * (partner >> ACE & 1) + 3 * (rivals >> ACE & 1)
        code = ((code * 4 + top) * 4 + ace) * 3 + min(size(partner), 2)
        return (code * 2 + (max(size(mine), size(partner)) > max(size(after), size(before)))) * 2 + (rivals == 0)
    led, takes = best >> 4, beats(card, best)
    top, is_ours = (rank, True) if takes else (best & 15, holder == seat ^ 2)
    for step in range(1, 4 - place):
        if highest(holding(hands[seat + step & 3], led)) > top:
            top, is_ours = highest(holding(hands[seat + step & 3], led)), step == 2
    code = (code * 3 + place - 1) * 3 + (2 if suit != led else int(takes))
    code = ((code * 2 + is_ours) * 2 + (holder == seat ^ 2)) * 2 + (mine > rivals)
    return LEADS + code * 2 + (size(mine) > max(size(after), size(before)))


@inner
def habit(seat: int, tricks_left: int, card: int) -> int:
    return SITUATIONS + (seat * 10 + tricks_left - 1) * 64 + card
