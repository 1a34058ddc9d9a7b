"""The buttons and selects that make moves. They follow from the legal moves, whatever the game."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.engine import Bid, Call, CallOut, Card, Move, Play, Signal, Suit, Trumps, View
from bot.table.spots import SPOTS_IN_A_ROW, Spots
from bot.text.translations import Language
from bot.text.words import bid_name, card_name, signal_name, suit_name
from cogs.ui.blocks import Button, Option, Row, Select, custom_id, rows
from cogs.ui.fitting import padded
from cogs.ui.text import Faces, face

_GAP = "·"
_NAMED_IN_A_ROW = 2
_NAME_WIDTH = 112  # pixels, of the label of a button that takes half a row


def move_name(t: Language, move: Move) -> str:
    if isinstance(move, Bid):
        return bid_name(t, move)
    if isinstance(move, CallOut):
        return t("Call out")
    if isinstance(move, Trumps):
        return t("Trumps: {suit}", suit=suit_name(t, move.suit))
    signal = move.signal if isinstance(move, Play) else None
    return card_name(t, move.card) + (f", {signal_name(t, signal)}" if signal else "")


def move_id(game_id: str, view: View, move: Move) -> str:
    """It names the deal and the trick, so that a late tap plays nothing."""
    moment = f"{game_id}:{view.deal}:{view.trick_number}"
    if isinstance(move, Play):
        return f"play:{moment}:{move.card}:{move.signal}" if move.signal else f"play:{moment}:{move.card}"
    return f"move:{moment}:{move}"


def card_button(
    t: Language, faces: Faces, card: Card, name: str, *, enabled: bool, spelled_out: bool = False, advised: bool = False
) -> Button:
    """All of one width: the card's own emoji, or its suit's with the letter from its corner, or its whole name."""
    style = ButtonStyle.success if advised else ButtonStyle.primary if enabled else ButtonStyle.secondary
    if spelled_out:
        return Button(padded(card_name(t, card), _NAME_WIDTH), name, style, disabled=not enabled)
    return Button("" if card in faces else card.rank.code, name, style, face(faces, card), disabled=not enabled)


def card_rows(spots: Spots, button_for: Callable[[Card], Button], *, spelled_out: bool) -> list[Row]:
    """A card that has gone leaves a dead button, wherever another card or a whole row would move without one."""
    width, gap = (_NAMED_IN_A_ROW, padded(_GAP, _NAME_WIDTH)) if spelled_out else (SPOTS_IN_A_ROW, _GAP)
    laid = []
    for start in range(0, len(spots), width):
        row = list(spots[start : start + width])
        while len(row) > 1 and row[-1] is None:
            row.pop()
        buttons = (
            button_for(card) if card else Button(gap, f"gap:{spot}", disabled=True)
            for spot, card in enumerate(row, start)
        )
        laid.append(Row(tuple(buttons)))
    return laid


def signal_button(t: Language, signal: Signal, name: str, *, chosen: bool, enabled: bool = True) -> Button:
    style = ButtonStyle.success if chosen else ButtonStyle.secondary
    return Button(signal_name(t, signal), name, style, disabled=not enabled)


def signal_buttons(t: Language, game_id: str, view: View, chosen: Signal | None) -> Sequence[Button]:
    """For the player on lead: all three, lit where they can be true."""
    true = {move.signal for move in view.legal_moves if isinstance(move, Play) and move.signal}
    moment = (game_id, view.deal, view.trick_number)
    return [
        signal_button(
            t, each, custom_id("signal", *moment, each, each is not chosen), chosen=each is chosen, enabled=each in true
        )
        for each in (Signal if true else ())
    ]


def bid_rows(t: Language, faces: Faces, game_id: str, view: View) -> list[Row]:
    """Pass has the lower row. The soloist's cards will reach that one, and a double tap on a bid would discard."""
    bids = [move for move in view.legal_moves if isinstance(move, Bid)]
    buttons = {bid: Button(bid_name(t, bid), move_id(game_id, view, bid), ButtonStyle.primary) for bid in bids}
    passing = buttons.pop(Bid.PASS)
    return [*rows(buttons.values()), *rows([passing])]


def trumps_rows(t: Language, faces: Faces, game_id: str, view: View) -> list[Row]:
    return rows(
        Button(suit_name(t, suit).capitalize(), move_id(game_id, view, Trumps(suit)), ButtonStyle.primary)
        for suit in Suit
    )


def call_selects(t: Language, faces: Faces, game_id: str, view: View) -> list[Select]:
    """Twenty-eight cards can be called, and a select holds twenty-five."""

    def for_suits(*suits: Suit) -> Select:
        calls = [move for move in view.legal_moves if isinstance(move, Call) and move.card.suit in suits]
        options = tuple(Option(card_name(t, call.card), str(call), face(faces, call.card)) for call in calls)
        label = t("Call a card: {suits}", suits=t.listing(suit_name(t, suit) for suit in suits))
        return Select(custom_id("pick", game_id, view.deal, view.trick_number, suits[0].code), label, options)

    return [for_suits(Suit.DENARI, Suit.COPPE), for_suits(Suit.SPADE, Suit.BASTONI)]


def choice_button(label: str, name: str, *, chosen: bool) -> Button:
    """One of several answers. The tick marks the chosen one for those who cannot see the colour."""
    return Button(f"✓ {label}", name, ButtonStyle.success) if chosen else Button(label, name)
