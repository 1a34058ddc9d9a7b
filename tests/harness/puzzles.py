"""The shipped positions, and a plain minimax over the engine's cards that shares nothing with the solver."""

import json
from functools import cache
from importlib.resources import files
from itertools import combinations

from bot.engine import Play


@cache
def lines_of(name):
    return [json.loads(line) for line in (files("data") / f"{name}.jsonl").read_bytes().splitlines()]


def plain_moves(game):
    return [move for move in game.legal_moves() if isinstance(move, Play) and move.signal is None]


def deals_that_fit(view):
    """Each as the hands by seat and the cards aside. All that is known is who has failed to follow since the stock."""
    tricks = (*view.tricks[len(view.drawn) // 2 :], view.trick)
    lacks = {(seat, trick.led) for trick in tricks for seat, card in trick.plays() if card.suit != trick.led}

    def share(seat, left):
        if seat == view.seats:
            yield (), (*left, *view.discards)
            return
        may = [card for card in left if (seat, card.suit) not in lacks]
        for hand in [view.hand] if seat == view.seat else combinations(may, view.hand_sizes[seat]):
            for hands, aside in share(seat + 1, [card for card in left if card not in hand]):
                yield (hand, *hands), aside

    return share(0, view.unseen)


def side_of(view):
    soloist = view.auction.soloist if view.auction else None
    if soloist is None:
        return set(view.sides[view.side_of(view.seat)])
    return {seat for seat in range(view.seats) if (seat == soloist) == (view.seat == soloist)}


def points_after(view, hands, aside):
    """For each card that the view's seat may play, its side's points under best play with these hands open."""
    ours, seats = side_of(view), view.seats
    taken = sum(card.thirds for trick in view.tricks if trick.winner in ours for card in trick.cards)

    def after(hands, leader, cards, card):
        seat = (leader + len(cards)) % seats
        hands = (*hands[:seat], tuple(each for each in hands[seat] if each != card), *hands[seat + 1 :])
        cards = (*cards, card)
        if len(cards) < seats:
            return best(hands, leader, cards)
        strength = [(each.suit == view.trumps, each.suit == cards[0].suit, each.rank) for each in cards]
        winner = (leader + strength.index(max(strength))) % seats
        thirds = sum(each.thirds for each in cards) + (0 if hands[0] else 3 + sum(each.thirds for each in aside))
        return thirds * (winner in ours) + (best(hands, winner, ()) if hands[0] else 0)

    @cache
    def best(hands, leader, cards):
        seat = (leader + len(cards)) % seats
        may = [card for card in hands[seat] if cards and card.suit == cards[0].suit] or hands[seat]
        return (max if seat in ours else min)(after(hands, leader, cards, card) for card in may)

    trick = view.trick
    return {card: (taken + after(hands, trick.leader, trick.cards, card)) // 3 for card in trick.playable(view.hand)}
