"""The easy and medium players of every game, in plain Python."""

from __future__ import annotations

import json
import random
from functools import cache
from pathlib import Path

from bot.computer.considerations import Outlook
from bot.computer.knowledge import can_call_out, is_news, overtakes, partners
from bot.engine import CallOut, Card, Move, Phase, Play, Rank, Signal, Suit, Trumps, View
from bot.engine.declarations import HIGH_RANKS

Worths = dict[str, dict[str, float]]  # for each kind of move, how much each consideration counts


def worths_file(game: str, seats: int) -> Path:
    """Where tools/training keeps medium's figures for a game."""
    return Path(__file__).with_name("weights") / f"{game}-{seats}.json"


@cache
def worths(game: str, seats: int) -> Worths:
    """Medium's figures for a game."""
    stored: Worths = json.loads(worths_file(game, seats).read_bytes())
    return stored


def easy(view: View, rng: random.Random) -> Move:
    """Play the cards like a beginner, who sees this trick and remembers nothing but partner's Busso."""
    if view.phase is not Phase.PLAY or can_call_out(view) or _for_a_maraffa(view):
        return medium(view, rng)
    trick = view.trick
    cards = _asked_for(view) or list(trick.playable(view.hand))
    rng.shuffle(cards)
    if not trick.cards:
        return Play(next((card for card in cards if card.rank is not Rank.ACE), cards[0]))
    winners = [card for card in cards if trick.would_head(card)]
    if view.variant.points_are_bad:
        return Play(
            max((card for card in cards if card not in winners), key=lambda card: card.thirds, default=min(cards))
        )

    def spends_a_trump(card: Card) -> bool:
        return card.suit == view.trumps != trick.led

    if trick.winner in partners(view):
        is_safe = len(trick.cards) == view.seats - 1 or trick.best.rank is Rank.THREE
        if gifts := [card for card in cards if is_safe and card.rank <= Rank.ACE and not spends_a_trump(card)]:
            return Play(max(gifts, key=lambda card: card.thirds))
    elif winners:
        return Play(max(winners))
    return Play(min(cards, key=lambda card: (spends_a_trump(card), card.thirds, card.rank)))


def medium(view: View, rng: random.Random) -> Move:
    """Add up the considerations for each move, and make the one with most in its favour."""
    if can_call_out(view):
        return CallOut()
    outlook, figures, moves = Outlook(view), worths(view.variant.name, view.seats), candidates(view)

    def merit(move: Move) -> float:
        kind, considerations = outlook.consider(move)
        return sum(figures.get(kind, {}).get(name, 0) * amount for name, amount in considerations.items())

    rng.shuffle(moves)
    move = max(moves, key=merit) if len(moves) > 1 else moves[0]
    return Play(move.card, signal(view, move.card)) if isinstance(move, Play) else move


def candidates(view: View) -> list[Move]:
    """The moves that medium chooses among. It does what partner asks, and leaves partner's trick alone."""
    if declaring := _for_a_maraffa(view):
        return declaring
    if view.phase is not Phase.PLAY:
        return list(view.legal_moves)
    moves: list[Move] = [Play(card) for card in _asked_for(view) or _invited(view) or view.trick.playable(view.hand)]
    return [move for move in moves if not overtakes(view, move)] or moves


def _for_a_maraffa(view: View) -> list[Move]:
    """The moves that lead to declaring one: naming its suit, and then leading its ace."""
    if view.phase is Phase.TRUMPS and view.rules.declarations:
        return [Trumps(suit) for suit in Suit if all(Card(suit, rank) in view.hand for rank in HIGH_RANKS)]
    return [Play(min(each.cards)) for each in view.combinations if each.is_maraffa]


def _asked_for(view: View) -> list[Card]:
    """The cards that answer partner's Busso: the highest of the suit, and then the suit led back."""
    trick = view.trick if view.trick.cards or not view.tricks else view.tricks[-1]
    if trick.signal is not Signal.BUSSO or trick.leader not in partners(view):
        return []
    held = [card for card in view.hand if card.suit == trick.led]
    if trick.is_complete or not held:
        return held
    is_beaten = trick.winner != trick.leader and not trick.would_head(held[0])
    return [] if is_beaten else held[:1]


def _invited(view: View) -> list[Card]:
    """The leads to a Napoletana that partner has declared and still holds."""
    runs = (each.cards for each in view.declarations if each.is_napoletana and each.seat in partners(view))
    suits = {cards[0].suit for cards in runs if not view.trick.cards and set(cards) <= set(view.unseen)}
    return [card for card in view.hand if card.suit in suits]


def signal(view: View, card: Card) -> Signal | None:
    """What a club player says with this lead."""
    kept = [other for other in view.hand if other.suit == card.suit and other != card]
    if not view.rules.signals or view.trick.cards or len(view.hand) == 1:
        return None
    if not kept or kept[0].rank < Rank.ACE:
        remark = Signal.STRISCIO if kept else Signal.VOLO
        return remark if is_news(view, card, remark) else None
    outlook = Outlook(view)
    can_answer = any(outlook.chances[other][seat] for other in outlook.out[card.suit] for seat in outlook.partners)
    is_the_rule = card.rank < Rank.ACE and kept[0].rank >= Rank.TWO
    wants_the_best = outlook.above(card) == outlook.above(kept[0]) == 1
    return Signal.BUSSO if can_answer and len(kept) >= 2 and (is_the_rule or wants_the_best) else None
