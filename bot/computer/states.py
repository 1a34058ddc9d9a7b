"""Between the engine's objects and the kernels' numbers: moves, and the state of a deal."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from bot.computer.kernels import state as rules
from bot.computer.kernels.bits import NO_SUIT, decode, encode, encode_all
from bot.computer.kernels.state import NOBODY, SIGNAL, STATE
from bot.engine import (
    PACK,
    Bid,
    Call,
    CallOut,
    Card,
    Discard,
    Game,
    Give,
    Move,
    Phase,
    Play,
    Rank,
    Signal,
    Trumps,
    View,
)
from bot.engine.cards import THIRDS_IN_A_POINT

Array = Any
SIGNALS = (None, Signal.BUSSO, Signal.VOLO, Signal.STRISCIO)
BIDS = tuple(Bid)
# In which a deal can open.
PHASES = {Phase.PLAY: rules.PLAY, Phase.BID: rules.BID, Phase.DISCARD: rules.DISCARD, Phase.TRUMPS: rules.TRUMPS}


def encode_move(move: Move) -> int:
    match move:
        case CallOut():
            return rules.CALL_OUT
        case Bid():
            return rules.PASS + BIDS.index(move)
        case Play(card, signal):
            return encode(card) + SIGNAL * SIGNALS.index(signal)
        case Trumps(suit):
            return encode(Card(suit, Rank.FOUR))
    return encode(move.card)


def decode_move(move: int, phase: Phase) -> Move:
    if move == rules.CALL_OUT:
        return CallOut()
    if phase is Phase.BID:
        return BIDS[move - rules.PASS]
    if phase is Phase.TRUMPS:
        return Trumps(decode(move).suit)
    if phase is Phase.PLAY:
        return Play(decode(move), SIGNALS[move // SIGNAL])
    verbs: dict[Phase, type[Call | Give | Discard]] = {Phase.CALL: Call, Phase.GIVE: Give, Phase.DISCARD: Discard}
    return verbs[phase](decode(move))


def opening(view: View) -> tuple[Array, list[int]]:
    """An array of one state: this deal before its first move, with no cards in it. And how many each seat is dealt."""
    variant = view.variant
    fresh = variant.deal(PACK, view.seats, view.dealer, view.deal)  # only for what does not depend on the cards
    states = np.zeros(1, STATE)
    state = states[0]
    state["seats"], state["eldest"] = view.seats, fresh.after(view.dealer)
    state["scoring"] = (
        rules.PENALTIES if variant.points_are_bad else rules.STAKES if variant.is_for_stakes else rules.POINTS
    )
    state["has_signals"], state["has_call_out"] = view.rules.signals, view.rules.call_out
    state["has_maraffa"] = variant.has_trumps and view.rules.declarations
    state["namer"], state["turn"] = (NOBODY, fresh.turn) if view.namer is None else (view.namer, view.namer)
    state["phase"], state["contract"], state["trumps"] = PHASES[fresh.phase], rules.PASS, NO_SUIT
    state["stock_size"] = 0 if fresh.phase is Phase.BID else len(fresh.stock)  # a monte is not drawn from
    state["left"] = min(map(len, fresh.hands)) + state["stock_size"] // view.seats
    state["owed"] = state["discarder"] = state["soloist"] = state["called_from"] = state["called_out"] = NOBODY
    if fresh.phase is Phase.DISCARD:
        state["discarder"], state["to_discard"] = fresh.turn, len(fresh.hand) - state["left"]
    for seat in range(view.seats):
        side = view.side_of(seat)
        state["sides"][seat] = sum(1 << each for each in view.sides[side])
        state["call_at"][seat] = THIRDS_IN_A_POINT * (view.rules.target - view.score[side])
    for declaration in view.declarations:
        state["declared"][declaration.seat] |= encode_all(declaration.cards)
        if declaration.missing_suit is not None:
            state["denied"][declaration.seat] |= 1 << encode(Card(declaration.missing_suit, declaration.cards[0].rank))
    return states, [len(hand) for hand in fresh.hands]


def actual(game: Game) -> Array:
    """An array of one state: the game's last deal as it stands, with nothing hidden. No player may call this."""
    deal = game.deals[-1]
    fresh = game.variant.deal(deal.pack, game.seats, deal.dealer, game.first_deal + len(game.deals) - 1)
    speaking = (seat for seat in range(game.seats) if game.rules.declarations and seat not in deal.silent)
    declarations = tuple(each for seat in speaking for each in game.variant.combinations(fresh, seat))
    states, _ = opening(replace(game.view(None), declarations=declarations))
    state = states[0]
    state["hands"][: game.seats] = [encode_all(hand) for hand in fresh.hands]
    state["aside"] = encode_all(fresh.stock)
    state["stock"][: len(fresh.stock)] = [encode(card) for card in reversed(fresh.stock)]
    for move in deal.moves:
        rules.apply(state, encode_move(move))
    return states
