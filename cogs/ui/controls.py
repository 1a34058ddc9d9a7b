"""The buttons and selects that make moves. They follow from the legal moves, whatever the game."""

from __future__ import annotations

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine import Bid, Call, CallOut, Card, Discard, Give, Move, Phase, Play, Signal, Suit, View
from bot.translations import Language
from bot.words import bid_name, card_name, rank_name, signal_name, suit_name
from cogs.ui.blocks import Button, Option, Row, Select, custom_id, rows
from cogs.ui.text import Faces, face

CARDS_IN_A_ROW = 3  # four would wrap on a phone


def move_with(view: View, card: Card, signal: Signal | None = None) -> Move:
    """What choosing a card means just now."""
    kinds: dict[Phase, Callable[[Card], Move]] = {Phase.CALL: Call, Phase.GIVE: Give, Phase.DISCARD: Discard}
    return kinds[view.phase](card) if view.phase in kinds and signal is None else Play(card, signal)


def move_name(t: Language, move: Move) -> str:
    if isinstance(move, Bid):
        return bid_name(t, move)
    if isinstance(move, CallOut):
        return t("Call out")
    signal = move.signal if isinstance(move, Play) else None
    return card_name(t, move.card) + (f", {signal_name(t, signal)}" if signal else "")


def card_button(t: Language, faces: Faces, card: Card, name: str, *, enabled: bool) -> Button:
    style = ButtonStyle.primary if enabled else ButtonStyle.secondary
    return Button(rank_name(t, card.rank), name, style, face(faces, card), disabled=not enabled)


def signal_button(t: Language, signal: Signal, name: str, *, chosen: bool, enabled: bool = True) -> Button:
    style = ButtonStyle.success if chosen else ButtonStyle.secondary
    return Button(signal_name(t, signal), name, style, disabled=not enabled)


def move_controls(t: Language, faces: Faces, game_id: str, view: View, signal: Signal | None) -> list[Row | Select]:
    moment = (game_id, view.deal, view.trick_number)
    legal = set(view.legal_moves)

    def for_card(card: Card) -> Button:
        move = move_with(view, card, signal)
        name = custom_id("play", *moment, card, *([signal] if signal else ()))
        if view.phase in (Phase.GIVE, Phase.DISCARD) and legal:
            name = custom_id("move", *moment, move)
        return card_button(t, faces, card, name, enabled=move in legal)

    def for_signal(each: Signal) -> Button:
        name = custom_id("signal", *moment, each, each is not signal)
        return signal_button(t, each, name, chosen=each is signal, enabled=each in true_signals)

    def for_calls(suits: tuple[Suit, ...]) -> Select:
        calls = [move for move in view.legal_moves if isinstance(move, Call) and move.card.suit in suits]
        options = tuple(Option(card_name(t, call.card), str(call), face(faces, call.card)) for call in calls)
        label = t("Call a card: {suits}", suits=t.listing(suit_name(t, suit) for suit in suits))
        return Select(custom_id("pick", *moment, suits[0].code), label, options)

    true_signals = {move.signal for move in legal if isinstance(move, Play) and move.signal}
    bids = [move for move in view.legal_moves if isinstance(move, Bid)]
    controls: list[Row | Select] = [
        *rows(map(for_card, view.hand), CARDS_IN_A_ROW),
        *rows(map(for_signal, Signal) if true_signals else ()),
        *rows(Button(bid_name(t, bid), custom_id("move", *moment, bid), ButtonStyle.primary) for bid in bids),
    ]
    if view.phase is Phase.CALL and legal:
        # Twenty-eight cards can be called, and a select holds twenty-five.
        controls += [for_calls((Suit.DENARI, Suit.COPPE)), for_calls((Suit.SPADE, Suit.BASTONI))]
    return controls
