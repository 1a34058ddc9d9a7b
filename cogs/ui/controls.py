"""The buttons and selects that make moves. They follow from the legal moves, whatever the game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle

from bot.engine import (
    Bid,
    Call,
    CallOut,
    Card,
    Discard,
    Give,
    Move,
    Phase,
    Play,
    Signal,
    Suit,
    Trumps,
    View,
    in_hand_order,
)
from bot.text.translations import Language
from bot.text.words import bid_name, card_name, rank_name, signal_name, suit_name
from cogs.ui.blocks import Button, Option, Row, Select, custom_id, rows
from cogs.ui.fitting import button_width, packed_rows
from cogs.ui.text import Faces, face


def move_with(view: View, card: Card, signal: Signal | None = None) -> Move:
    """What choosing a card means just now."""
    kinds: dict[Phase, Callable[[Card], Move]] = {Phase.CALL: Call, Phase.GIVE: Give, Phase.DISCARD: Discard}
    return kinds[view.phase](card) if view.phase in kinds and signal is None else Play(card, signal)


def move_name(t: Language, move: Move) -> str:
    if isinstance(move, Bid):
        return bid_name(t, move)
    if isinstance(move, CallOut):
        return t("Call out")
    if isinstance(move, Trumps):
        return t("Trumps: {suit}", suit=suit_name(t, move.suit))
    signal = move.signal if isinstance(move, Play) else None
    return card_name(t, move.card) + (f", {signal_name(t, signal)}" if signal else "")


def card_button(t: Language, faces: Faces, card: Card, name: str, *, enabled: bool) -> Button:
    style = ButtonStyle.primary if enabled else ButtonStyle.secondary
    return Button(rank_name(t, card.rank), name, style, face(faces, card), disabled=not enabled)


def signal_button(t: Language, signal: Signal, name: str, *, chosen: bool, enabled: bool = True) -> Button:
    style = ButtonStyle.success if chosen else ButtonStyle.secondary
    return Button(signal_name(t, signal), name, style, disabled=not enabled)


def card_rows(
    t: Language, faces: Faces, game_id: str, view: View, signal: Signal | None, *tools: Button | None, spelled_out: bool
) -> list[Row]:
    """The hand, and after it some other buttons. A card that is played leaves a gap, so that the rest stay put."""
    moment = (game_id, view.deal, view.trick_number)
    legal = set(view.legal_moves)

    def for_card(card: Card) -> Button:
        move = move_with(view, card, signal)
        name = custom_id("play", *moment, card, *([signal] if signal else ()))
        if view.phase in (Phase.GIVE, Phase.DISCARD) and legal:
            name = custom_id("move", *moment, move)
        button = card_button(t, faces, card, name, enabled=move in legal)
        return replace(button, label=card_name(t, card)) if spelled_out else button

    if spelled_out:  # a screen reader has no use for gaps
        return packed_rows([*map(for_card, view.hand), *tools])
    cards = in_hand_order((*view.hand, *_played(view)))
    buttons = [for_card(card) for card in cards]
    gaps = {
        button: _gap(place, button)
        for place, (card, button) in enumerate(zip(cards, buttons, strict=True))
        if card not in view.hand
    }
    # A purist's view no longer says which cards went to the older tricks.
    buttons += [_gap(len(cards) + place, Button("", "")) for place in range(0 if view.drawn else view.earlier_tricks)]
    return [Row(tuple(gaps.get(each, each) for each in row.buttons)) for row in packed_rows([*buttons, *tools])]


def signal_buttons(t: Language, game_id: str, view: View, chosen: Signal | None) -> list[Button]:
    """In a game with signals they are always there, and lit when one can be given."""
    true = {move.signal for move in view.legal_moves if isinstance(move, Play)}
    moment = (game_id, view.deal, view.trick_number)
    return [
        signal_button(
            t, each, custom_id("signal", *moment, each, each is not chosen), chosen=each is chosen, enabled=each in true
        )
        for each in (Signal if view.rules.signals else ())
    ]


def auction_controls(t: Language, faces: Faces, game_id: str, view: View) -> list[Row | Select]:
    """The bids that can be made, or the cards that can be called."""
    moment = (game_id, view.deal, view.trick_number)

    def for_calls(*suits: Suit) -> Select:
        calls = [move for move in view.legal_moves if isinstance(move, Call) and move.card.suit in suits]
        options = tuple(Option(card_name(t, call.card), str(call), face(faces, call.card)) for call in calls)
        label = t("Call a card: {suits}", suits=t.listing(suit_name(t, suit) for suit in suits))
        return Select(custom_id("pick", *moment, suits[0].code), label, options)

    if view.phase is Phase.CALL and view.legal_moves:
        # Twenty-eight cards can be called, and a select holds twenty-five.
        return [for_calls(Suit.DENARI, Suit.COPPE), for_calls(Suit.SPADE, Suit.BASTONI)]
    bids = (move for move in view.legal_moves if isinstance(move, Bid))
    return [*rows(Button(bid_name(t, b), custom_id("move", *moment, b), ButtonStyle.primary) for b in bids)]


def _played(view: View) -> list[Card]:
    """The viewer's cards that have left a gap. A card drawn from the stock fills one."""
    if view.drawn:
        return []
    return [card for trick in (*view.tricks, view.trick) for seat, card in trick.plays() if seat == view.seat]


def _gap(place: int, card: Button) -> Button:
    """A dead button that is about as wide as the card's was."""
    padding = "\N{FIGURE SPACE}" * round((button_width(card) - 28) / 8)
    half = len(padding) // 2
    return Button(f"{padding[:half]}·{padding[half:]}", custom_id("gap", place), disabled=True)


def choice_button(label: str, name: str, *, chosen: bool) -> Button:
    """One of several answers. The tick marks the chosen one for those who cannot see the colour."""
    return Button(f"✓ {label}", name, ButtonStyle.success) if chosen else Button(label, name)
