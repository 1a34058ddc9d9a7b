"""The rules of the Tressette family. Standard library only: no I/O, no clock, no global random state.

>>> game = Game.new("tressette", seats=4, dealer=3).deal(PACK)
>>> game = game.apply(parse_move("3d busso"))
>>> game.view(1).trick.cards, game.turn
((<3d>,), 1)
"""

from bot.engine.cards import PACK, Card, Cards, Rank, Suit, format_cards, in_hand_order, parse_cards
from bot.engine.deal import Auction, Phase, Settlement
from bot.engine.declarations import Declaration
from bot.engine.errors import (
    CardNotHeld,
    FalseSignal,
    IllegalMove,
    InvalidNotation,
    InvalidRecord,
    InvalidRules,
    MustFollowSuit,
    RulesError,
    SignalNotAllowed,
)
from bot.engine.game import Game
from bot.engine.games import VARIANTS
from bot.engine.moves import Bid, Call, CallOut, Discard, Give, Move, Play, Signal, Trumps, parse_move
from bot.engine.records import Record, summary
from bot.engine.rules import Rules
from bot.engine.shuffle import Seating, Shuffle
from bot.engine.tricks import Count, Trick, Win
from bot.engine.variant import Result, Variant
from bot.engine.view import View

__all__ = [
    "PACK", "VARIANTS", "Auction", "Bid", "Call", "CallOut", "Card", "CardNotHeld", "Cards", "Count", "Declaration",
    "Discard", "FalseSignal", "Game", "Give", "IllegalMove", "InvalidNotation", "InvalidRecord", "InvalidRules", "Move",
    "MustFollowSuit", "Phase", "Play", "Rank", "Record", "Result", "Rules", "RulesError", "Seating", "Settlement",
    "Shuffle", "Signal", "SignalNotAllowed", "Suit", "Trick", "Trumps", "Variant", "View", "Win", "format_cards",
    "in_hand_order", "parse_cards", "parse_move", "summary",
]  # fmt: skip
