"""Between the engine's objects and the kernels' numbers: moves, and the state of a deal."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from bot.computer.kernels import state as rules
from bot.computer.kernels.bits import decode, encode, encode_all
from bot.computer.kernels.state import NOBODY, SIGNAL, STATE
from bot.engine import PACK, Bid, Call, CallOut, Card, Discard, Game, Give, Move, Phase, Play, Signal, Trumps, View
from bot.engine.cards import THIRDS_IN_A_POINT
from bot.engine.declarations import combinations

Array = Any
SIGNALS = (None, Signal.BUSSO, Signal.VOLO, Signal.STRISCIO)
BIDS = tuple(Bid)
PHASES = {Phase.PLAY: rules.PLAY, Phase.BID: rules.BID, Phase.DISCARD: rules.DISCARD}  # in which a deal can open


def encode_move(move: Move) -> int:
    match move:
        case CallOut():
            return rules.CALL_OUT
        case Bid():
            return rules.PASS + BIDS.index(move)
        case Play(card, signal):
            return encode(card) + SIGNAL * SIGNALS.index(signal)
    assert not isinstance(move, Trumps)
    return encode(move.card)


def decode_move(move: int, phase: Phase) -> Move:
    if move == rules.CALL_OUT:
        return CallOut()
    if phase is Phase.BID:
        return BIDS[move - rules.PASS]
    if phase is Phase.PLAY:
        return Play(decode(move), SIGNALS[move // SIGNAL])
    verbs: dict[Phase, type[Call | Give | Discard]] = {Phase.CALL: Call, Phase.GIVE: Give, Phase.DISCARD: Discard}
    return verbs[phase](decode(move))


def opening(view: View) -> tuple[Array, list[int]]:
    """An array of one state: this deal before its first move, with no cards in it. And how many each seat is dealt."""
    fresh = view.variant.deal(PACK, view.seats, view.dealer, view.deal)
    states = np.zeros(1, STATE)
    state = states[0]
    state["seats"], state["eldest"] = view.seats, fresh.after(view.dealer)
    state["scoring"] = (
        rules.PENALTIES if view.variant.points_are_bad else rules.STAKES if fresh.auction else rules.POINTS
    )
    state["has_signals"], state["has_call_out"] = view.rules.signals, view.rules.call_out
    state["phase"], state["turn"], state["contract"] = PHASES[fresh.phase], fresh.turn, rules.PASS
    state["stock_size"] = 0 if fresh.auction else len(fresh.stock)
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
    fresh = game.variant.deal(deal.pack, game.seats, deal.dealer, len(game.deals))
    speaking = (seat for seat in range(game.seats) if game.rules.declarations and seat not in deal.silent)
    declarations = tuple(each for seat in speaking for each in combinations(seat, deal.dealt[seat]))
    states, _ = opening(replace(game.view(None), declarations=declarations))
    state = states[0]
    state["hands"][: game.seats] = [encode_all(hand) for hand in fresh.hands]
    state["aside"] = encode_all(fresh.stock)
    state["stock"][: len(fresh.stock)] = [encode(card) for card in reversed(fresh.stock)]
    for move in deal.moves:
        rules.apply(state, encode_move(move))
    return states
