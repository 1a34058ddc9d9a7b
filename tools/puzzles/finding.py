"""Look through simulated deals for positions that make a puzzle, or a step of the second lesson."""

from __future__ import annotations

import hashlib
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.computer import Level, choose
from bot.computer.coach import weigh
from bot.computer.findings import Option, option_of, options_of
from bot.computer.knowledge import possible_places, room
from bot.computer.players import search
from bot.engine import PACK, VARIANTS, Card, Game, Move, Phase, Play, Record, View
from bot.engine.cards import THIRDS_IN_A_POINT, format_cards, thirds_of
from bot.learn.lesson import LEARNER
from bot.learn.position import Position, voids
from bot.learn.principles import PRINCIPLES, Principle, deciding
from tools.puzzles.proof import best_line, open_points, prove

Fields = dict[str, Any]

TRICKS = (3, 4)  # left in a puzzle
TRIES = 8  # of the easy player, which chooses at random among equals
LEAST_MARGIN = 0.25  # points, between the worst right card of a lesson's step and its best wrong one


def positions(name: str, seed: str, *, signals: bool) -> Iterator[Game]:
    """Each position of one deal, played by the expert's network. Nothing is declared, and only the points count."""
    rng, variant = random.Random(seed), VARIANTS[name]
    seats, rules = variant.seat_counts[0], replace(variant.usual_rules, declarations=False, deals=1)
    game = Game.new(name, seats, rng.randrange(seats), rules).deal(tuple(rng.sample(PACK, len(PACK))))
    while game.turn is not None:
        yield game
        move: Move = search(game.view(game.turn), rng.getrandbits(64), effort=0)
        game = game.apply(Play(move.card) if isinstance(move, Play) and not signals else move)


def puzzle(game: Game, themes: set[str]) -> Fields | None:
    """The position as a puzzle on one of these themes, if it is a fair one."""
    view = game.view(game.turn)
    if view.phase is not Phase.PLAY or view.stock_size or len(view.hand) not in TRICKS or not _is_plain(view):
        return None
    points = open_points(game)
    best = tuple(card for card in points if points[card] == max(points.values()))
    wrong = [card for card in points if card not in best]
    theme = deciding(view, best, wrong) if wrong else None
    if theme is None or theme.key not in themes or (proof := prove(game, best)) is None:
        return None
    losses, deals = proof
    if theme.key == "give_nothing" and max(losses.values()) > 1:  # more than a card's own worth can account for
        return None
    return _fields(game, theme, best) | {
        "rating": _rating(view, best, deals),
        "losses": {str(card): loss for card, loss in losses.items()},
        "lines": {str(card): [format_cards(best_line(game, card)), points[card]] for card in points},
    }


def lesson_step(game: Game, principle: Principle) -> Fields | None:
    """The position as an exercise, if the coach finds each choice that keeps to the principle clearly the better."""
    view = game.view(game.turn)
    position = Position(view)
    advice = principle.advice(position) if view.seat == LEARNER else frozenset()
    wrong = [option for option in options_of(view) if option not in advice]
    if not advice or len(advice) > len(wrong) + 2 or deciding(view, advice, wrong) is not principle:
        return None
    if view.phase is Phase.TRUMPS and len(advice) > 1:  # no suit is the longest
        return None
    if not all(advice <= (other.advice(position) or advice) for other in PRINCIPLES.values()):
        return None  # a right answer would go against another step
    worth = weigh(view)
    if min(worth[each] for each in advice) < max(worth[each] for each in wrong) + LEAST_MARGIN:
        return None
    return _fields(game, principle, tuple(each for each in options_of(view) if each in advice))


def _is_plain(view: View) -> bool:
    """Whether failures to follow are all that is known of the other hands, and no side can take every point."""
    seats = {place for place, cards in enumerate(room(view)) if cards}
    plain = {card: {seat for seat in seats if card.suit not in voids(view).get(seat, ())} for card in view.unseen}
    ours = {view.seat, *Position(view).partners}
    taken = [sum(thirds_of(t.cards) for t in view.tricks if (t.winner in ours) is side) for side in (True, False)]
    return possible_places(view) == plain and min(taken) >= THIRDS_IN_A_POINT


def _rating(view: View, best: tuple[Card, ...], deals: int) -> int:
    """An estimate: a puzzle is harder the longer it is, the more is hidden, and the better the players who miss it."""

    def misses(move: Move) -> bool:
        return option_of(move) not in best

    easy = sum(misses(choose(view, Level.EASY, seed)) for seed in range(TRIES)) / TRIES
    medium, network = misses(choose(view, Level.MEDIUM, 0)), misses(search(view, 0, effort=0))
    guess = 1 - len(best) / len(options_of(view))
    size = 100 * (len(view.hand) - min(TRICKS)) + 10 * deals.bit_length()
    return round(700 + size + 200 * guess + 250 * easy + 300 * medium + 250 * network)


def _fields(game: Game, theme: Principle, best: tuple[Option, ...]) -> Fields:
    record = Record(game)
    name = hashlib.sha256(record.dumps().encode()).hexdigest()[:8]
    return {"id": name, **record.fields(), "best": list(map(str, best)), "theme": theme.key}


# A puzzle may not rest on what partner's lead means.
THEMES = set(PRINCIPLES) - {"answer"}
