"""Rules of thumb for Tressette in due."""

from bot.computer.family import taking
from bot.computer.family.masks import card_of
from bot.computer.family.position import STOCK, Position, position_of
from bot.computer.family.styles import WEIGHTS
from bot.computer.family.taking import Style
from bot.computer.knowledge import can_call_out
from bot.engine import CallOut, Move, Play, View

STYLES = tuple(Style(**weights) for weights in WEIGHTS["due"])  # while the stock lasts, and after


def move(view: View) -> Move:
    return CallOut() if can_call_out(view) else Play(card_of(best_card(position_of(view), STYLES)))


def best_card(position: Position, styles: tuple[Style, ...]) -> int:
    return taking.best_card(position, styles[0 if position[STOCK] else 1])
