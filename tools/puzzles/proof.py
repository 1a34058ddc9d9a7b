"""Prove a puzzle fair, with the exact solver, in every deal that fits what its player has seen."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from itertools import combinations, islice

import numpy as np

from bot.computer.coach import exact_points
from bot.computer.kernels.bits import encode, encode_all
from bot.computer.kernels.solver import shared_solver
from bot.computer.knowledge import ASIDE, possible_places, room
from bot.computer.states import Array, actual
from bot.engine import Card, Cards, Game, Play
from bot.engine.cards import THIRDS_IN_A_POINT
from bot.engine.games.calabresella import POINTS_TO_MAKE

LEAST_LOSS = 0.5  # points, on average, by each wrong card
MOST_DEALS = 6000  # a position that more deals fit is passed over


def playable(game: Game) -> Cards:
    deal = game.deals[-1]
    return deal.trick.playable(deal.hand)


def open_points(game: Game, world: Array | None = None) -> dict[Card, int]:
    """The card points of the side on turn after each card, under best play in the real deal or in another."""
    cards = playable(game)
    points = exact_points(actual(game) if world is None else world, np.array([encode(card) for card in cards]))
    return dict(zip(cards, points.tolist(), strict=True))


def prove(game: Game, best: Cards) -> tuple[dict[Card, float], int] | None:
    """Each other card's mean loss, and how many deals fit. None unless the puzzle is fair."""
    view = game.view(game.turn)
    places = {place: cards for place, cards in enumerate(room(view)) if cards}
    layouts = list(islice(_layouts(possible_places(view), places), MOST_DEALS + 1))
    if len(layouts) > MOST_DEALS:
        return None
    random.Random(0).shuffle(layouts)  # so that a deal which refutes the puzzle comes early
    world, wrong = actual(game), [card for card in playable(game) if card not in best]
    losses, stakes = dict.fromkeys(wrong, 0), dict.fromkeys(wrong, 0)
    for layout in layouts:
        for place, cards in layout.items():
            if place == ASIDE:
                world["aside"] = cards
            else:
                world["hands"][0, place] = cards
        points = open_points(game, world)
        most = max(points.values())
        if any(points[card] < most for card in best):
            return None
        for card in wrong:
            losses[card] += most - points[card]
            stakes[card] += most >= POINTS_TO_MAKE > points[card]
    # Where the deal is played for a stake, the points that are lost must also decide it.
    decisive = [*losses.values(), *(stakes.values() if game.variant.is_for_stakes else ())]
    if min(decisive) < LEAST_LOSS * len(layouts):
        return None
    return {card: round(loss / len(layouts), 2) for card, loss in losses.items()}, len(layouts)


def best_line(game: Game, first: Card) -> Cards:
    """Best play with open hands after this card. Of equal cards, each seat plays the cheapest."""
    cards = [first]
    while (game := game.apply(Play(cards[-1]))).turn is not None:
        cards.append(max(playable(game), key=lambda card: (_thirds(game, card), -card.thirds, -card.rank)))
    return tuple(cards)


def _thirds(game: Game, card: Card) -> int:
    """Counted more finely than points, so that nobody throws a Jack away because it makes no difference."""
    seat, solver = game.deals[-1].turn, shared_solver()
    state = actual(game.apply(Play(card)))[0]
    whole = THIRDS_IN_A_POINT * solver.points(state, seat)
    return whole + sum(solver.reaches(state, seat, whole + more) for more in (1, 2))


def _layouts(possible: Mapping[Card, set[int]], sizes: Mapping[int, int]) -> Iterator[dict[int, int]]:
    """Every way to share the unseen cards among places of these sizes."""
    if not sizes:
        yield {}
        return
    (place, size), *others = sizes.items()
    rest = dict(others)
    must = [card for card, places in possible.items() if places.isdisjoint(rest)]
    may = [card for card, places in possible.items() if place in places and card not in must]
    if len(must) > size or any(place not in possible[card] for card in must):
        return
    for more in combinations(may, size - len(must)):
        held = {*must, *more}
        for layout in _layouts({card: places for card, places in possible.items() if card not in held}, rest):
            yield {place: encode_all(held), **layout}
