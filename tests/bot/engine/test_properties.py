"""What holds in every state of every game, over seeded random play."""

import dataclasses
import random

import pytest

from bot.engine import (
    PACK,
    Bid,
    Call,
    CallOut,
    Card,
    Discard,
    Give,
    IllegalMove,
    Play,
    Record,
    Rules,
    Signal,
    Suit,
    Trumps,
)
from tests.harness.games import EVERY_TABLE, random_states

EVERY_MOVE = [
    CallOut(),
    *Bid,
    *map(Trumps, Suit),
    *(kind(card) for kind in (Call, Give, Discard) for card in PACK),
    *(Play(card, signal) for card in PACK for signal in (None, *Signal)),
]


@pytest.fixture(scope="module", params=EVERY_TABLE, ids=lambda table: f"{table[0]}-{table[1]}")
def games(request):
    """Eight games under mixed house rules, each as the list of its states."""
    rules = [Rules(21, *(bool(seed >> bit & 1) for bit in range(3)), call_out=seed == 7) for seed in range(8)]
    return [list(random_states(seed, *request.param, rules[seed])) for seed in range(8)]


def states(games):
    return (state for game in games for state in game)


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if dataclasses.is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    return set().union(*map(cards_in, value)) if isinstance(value, tuple) else set()


def test_no_card_is_lost_or_doubled(games):
    for game in states(games):
        deal = game.deals[-1]
        piles = [*deal.hands, deal.aside, deal.trick.cards, *(trick.cards for trick in deal.tricks)]
        assert sorted(card for pile in piles for card in pile) == sorted(PACK)


def test_a_deal_gives_eleven_points(games):
    for game in (game[-1] for game in games):
        for deal in (deal for deal in game.deals if deal.is_played_out):
            counts, points = deal.settlement.counts, deal.settlement.points
            assert sum(taken.thirds for taken in counts) == 35
            if game.variant.is_for_stakes:
                assert (sum(taken.points for taken in counts), sum(points)) == (11, 0)
            else:
                assert sum(points) == 11 or sorted(points) == [0] + [11] * (game.seats - 1)


def test_a_view_holds_no_card_that_its_seat_may_not_know(games):
    for game in list(states(games))[::3]:
        deal = game.deals[-1]
        shown = cards_in((deal.tricks, deal.trick, deal.declarations, deal.drawn, deal.auction, deal.namers_card))
        for seat in (None, *range(game.seats)):
            own = set() if seat is None else {*deal.hands[seat], *(c for s, c in deal.discards if s == seat)}
            view = game.view(seat)
            # The cards that may be called are simply all those not held.
            view = dataclasses.replace(view, legal_moves=tuple(m for m in view.legal_moves if not isinstance(m, Call)))
            assert view.recent_deals in ((), tuple(earlier.tricks for earlier in game.deals[:-1])[-4:])
            view = dataclasses.replace(view, recent_deals=())
            assert cards_in(view) <= shown | own
            assert own <= cards_in(view)


def test_a_record_replays_to_the_same_state(games):
    for game in games:
        for state in (game[0], game[len(game) // 2], game[-1]):
            assert Record.loads(Record(state).dumps()).game == state


def test_a_move_is_accepted_exactly_when_it_is_listed_as_legal(games):
    for game in random.Random(1).sample(list(states(games)), 40):
        accepted = set()
        for move in EVERY_MOVE:
            try:
                game.apply(move)
                accepted.add(move)
            except IllegalMove:
                pass
        assert accepted == set(game.legal_moves())
