"""How players of each style behave: which moves they think of, what they say, and what they do for a partner."""

from __future__ import annotations

from typing import Any

from bot.computer.jit import inner
from bot.computer.kernels.bits import (
    ACE,
    BELOW_ACE,
    HONOURS,
    beats,
    highest,
    holding,
    lowest,
    lowest_equal,
    playable,
    size,
)
from bot.computer.kernels.state import (
    BID,
    BUSSO,
    CALL,
    CALL_OUT,
    PLAY,
    SIGNAL,
    SILENT,
    STRISCIO,
    TRUMPS,
    VOLO,
    State,
    after,
    has_maraffa,
    is_ours,
    is_void,
    legal_moves,
    unseen,
)
from bot.computer.kernels.styles import CLUB, PLAIN

NEVER, MAY, MUST = range(3)  # knock


@inner
def sensible_moves(state: State) -> int:
    """The legal moves, less a call out that would lose and calls for cards that nobody would want."""
    moves = legal_moves(state)
    if moves >> CALL_OUT & 1:
        return 1 << CALL_OUT if state.taken[state.turn] >= state.call_at[state.turn] else moves ^ 1 << CALL_OUT
    if state.phase != CALL:
        return moves
    wanted = 0
    for suit in range(4):
        missing = holding(moves, suit)
        wanted |= (missing & (~BELOW_ACE | 1 << max(0, highest(missing)))) << 16 * suit
    return wanted


@inner
def courteous_moves(state: State) -> int:
    """The sensible moves, narrowed by partner's Busso: the highest unless it is already beaten, then the suit back.

    A namer who holds a maraffa names its suit and leads its ace.
    """
    moves = sensible_moves(state)
    if state.has_maraffa and state.tricks == 0:
        moves = moves & _maraffa_moves(state) or moves
    if state.signal != BUSSO or state.styles[state.turn] == PLAIN:
        return moves
    if state.place == 0:
        return playable(moves, state.owed) if state.owed >= 0 else moves
    top = highest(moves)
    is_asked = state.place == 2 and holding(moves, state.led) != 0
    return 1 << top if is_asked and (beats(top, state.best, state.trumps) or is_ours(state, state.holder)) else moves


@inner
def _maraffa_moves(state: State) -> int:
    moves = 0
    for suit in range(4):
        if has_maraffa(state, suit):
            moves |= 1 << 16 * suit if state.phase == TRUMPS else (suit == state.trumps) << 16 * suit + ACE
    return moves


@inner
def plainest(state: State, move: int) -> int:
    """The move that stands for all those that would do just the same as this one."""
    if state.phase in (BID, CALL, TRUMPS) or move == CALL_OUT:
        return move
    return lowest_equal(move, state.hands[state.turn], unseen(state) | (1 << state.best if state.place else 0))


@inner
def is_heard(state: State) -> bool:
    """Whether a signal could go with this move, and be of use."""
    return bool(state.has_signals and state.phase == PLAY and state.place == 0 and state.left > 1)


@inner
def kept_with(state: State, card: int) -> int:
    """What the seat on turn would still hold in the suit of this card."""
    return holding(state.hands[state.turn] & ~(1 << card), card >> 4)


@inner
def knocking(state: State, style: int, card: int) -> int:
    """Busso promises an honour. From three or more it is the rule with a small card under the 3 or 2, and with the 2
    and ace while the 3 is out.
    """
    kept, out = kept_with(state, card), holding(unseen(state), card >> 4)
    if style == PLAIN or not kept >> ACE or not out or is_void(state, after(state, state.turn, 2), card >> 4):
        return NEVER
    is_small_under_the_best = card & 15 < ACE and kept >> ACE + 1 != 0
    lacks_only_the_three = out >> ACE == 0b100 and (kept | 1 << (card & 15)) >> ACE == 0b011
    if style == CLUB and size(kept) >= 2 and (is_small_under_the_best or lacks_only_the_three):
        return MUST
    return MAY if out >> ACE and size(out >> highest(kept)) <= 1 else NEVER


@inner
def remark(state: State, style: int, card: int) -> int:
    """What a leader says who does not knock."""
    kept = kept_with(state, card)
    if style == PLAIN:
        return SILENT
    if style != CLUB:
        return STRISCIO if kept & BELOW_ACE else SILENT if kept else VOLO
    # A club player says nothing that the table knows already.
    suit, unplaced = card >> 4, unseen(state)
    for step in range(1, state.seats):
        unplaced &= ~state.shown[after(state, state.turn, step)]
    if not kept:
        return VOLO if holding(unplaced, suit) else SILENT
    is_news = holding(unplaced, suit) & HONOURS and not state.said_striscio >> 8 * suit + state.turn & 1
    return STRISCIO if is_news and not kept & HONOURS else SILENT


@inner
def spoken(state: State, style: int, move: int) -> int:
    """A move that was chosen with no thought of signals, with the one that a player of this style is bound to give."""
    if not is_heard(state) or move == CALL_OUT:
        return move
    return move + SIGNAL * (BUSSO if knocking(state, style, move) == MUST else remark(state, style, move))


@inner
def list_options(state: State, style: int, moves: int, options: Any) -> int:
    """Fill `options` with the different ways to make one of `moves`, signals included, and count them."""
    count, rest, speaks = 0, moves, is_heard(state) and moves != 1 << CALL_OUT
    while rest:
        move = lowest(rest)
        rest &= rest - 1
        plain = plainest(state, move)
        if plain != move and moves >> plain & 1:
            continue
        knock = knocking(state, style, move) if speaks else NEVER
        if knock != MUST:
            options[count] = move + SIGNAL * (remark(state, style, move) if speaks else SILENT)
            count += 1
        if knock != NEVER:
            options[count] = move + SIGNAL * BUSSO
            count += 1
    return count
