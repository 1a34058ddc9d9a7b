import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from bot.computer.endings import scored_exactly
from bot.computer.kernels.bits import encode_all
from bot.computer.kernels.solver import Solver, shared_solver
from bot.computer.kernels.state import CAPPOTTO, STRAMAZZO
from bot.computer.knowledge import can_call_out
from bot.computer.players import search
from bot.computer.states import actual
from bot.engine import PACK, Bid, Game, Play, Rules, Suit, parse_cards
from bot.engine.tricks import count


def random_ending(seed, cards_left, name="tressette", seats=4):
    rng = random.Random(seed)
    game = Game.new(name, seats, rules=Rules(signals=False, declarations=False)).deal(tuple(rng.sample(PACK, 40)))
    while sum(game.view(None).hand_sizes) != cards_left or game.view(None).stock_size > 4:
        game = game.apply(rng.choice([move for move in game.legal_moves() if move is not Bid.PASS]))
    return game


def minimax(deal, ours):
    """The points of these seats, trying every card, with no pruning."""
    seats, last = deal.seats, 3 + sum(card.thirds for card in deal.aside)

    @cache
    def thirds(hands, leader, cards):
        if len(cards) == seats:
            best = max(cards, key=lambda card: (card.suit == deal.trick.trumps, card.suit == cards[0].suit, card.rank))
            winner = (leader + cards.index(best)) % seats
            taken = (sum(card.thirds for card in cards) + (0 if hands[0] else last)) * (winner in ours)
            return taken + (thirds(hands, winner, ()) if hands[0] else 0)
        seat = (leader + len(cards)) % seats
        playable = [card for card in hands[seat] if cards and card.suit == cards[0].suit] or hands[seat]
        return (max if seat in ours else min)(
            thirds((*hands[:seat], hands[seat] - {card}, *hands[seat + 1 :]), leader, (*cards, card))
            for card in playable
        )

    taken = count(ours, deal.tricks, played_out=False).thirds
    return (taken + thirds(tuple(map(frozenset, deal.hands)), deal.trick.leader, deal.trick.cards)) // 3


@pytest.mark.parametrize(("name", "seats"), [("tressette", 4), ("due", 2), ("calabresella", 3), ("marafone", 4)])
@pytest.mark.parametrize(("cards_left", "endings"), [(3, 10), (10, 40), (13, 8), (15, 1)])
def test_the_solver_agrees_with_plain_minimax(name, seats, cards_left, endings):
    for seed in range(endings):
        game = random_ending(f"{cards_left} {seed}", cards_left, name, seats)
        state, seat = actual(game)[0], seed % seats
        ours = tuple(each for each in range(seats) if state["sides"][seat] >> each & 1)
        assert shared_solver().points(state, seat, guess=seed % 12) == minimax(game.deals[-1], ours), seed


@pytest.mark.parametrize("name", ["tressette", "marafone"])
@pytest.mark.parametrize("seed", range(5))
def test_a_long_ending_is_worth_what_its_best_card_is_worth_to_a_solver_with_other_memories(seed, name):
    game, other = random_ending(seed, 28 + seed % 4, name), Solver()
    after = [other.points(actual(game.apply(move))[0]) for move in game.legal_moves()]
    assert Solver().points(actual(game)[0]) == (min if game.turn % 2 else max)(after)


def test_a_proof_is_not_carried_over_to_other_trumps():
    for seed in range(10):
        game = random_ending(seed, 12, "marafone")
        deal, state = game.deals[-1], actual(game)[0]
        for trumps in Suit:
            state["trumps"] = trumps
            changed = replace(deal, trick=replace(deal.trick, trumps=trumps))
            assert shared_solver().points(state) == minimax(changed, (0, 2))


def outcome(game, seat):
    """A seat's points in due with perfect play, or more than any if it wins the game, and less if the other does."""
    deal = game.deals[-1]
    if game.result:
        return 100 if seat in game.result.winners else -100
    if game.turn is None:
        return deal.settlement.points[seat]
    if can_call_out(game.view(game.turn)):
        return 100 if game.turn == seat else -100
    return (max if game.turn == seat else min)(outcomes(game, seat).values())


def outcomes(game, seat):
    return {move: outcome(game.apply(move), seat) for move in game.legal_moves() if isinstance(move, Play)}


@pytest.mark.parametrize("effort", [0, 0.1])
def test_the_expert_plays_the_end_of_due_exactly_at_any_effort(effort):
    for seed in range(20):
        game = random_ending(seed, 9 + seed % 2, "due", 2)
        values = {move: minimax(game.apply(move).deals[-1], (game.turn,)) for move in game.legal_moves()}
        assert values[search(game.view(game.turn), 0, effort)] == max(values.values())


def test_open_endings_of_due_are_scored_as_perfect_play_would_end():
    games = [random_ending(seed, 8, "due", 2) for seed in (0, 1, 2, 3, 2, 0)]
    ends = scored_exactly(np.stack([actual(game) for game in games]).reshape(3, 2)).ravel()
    points = [minimax(game.deals[-1], (0,)) for game in games]
    assert ends["points"][:, :2].tolist() == [[each, 11 - each] for each in points]
    assert ends["returns"][:, 1].tolist() == [11 - 2 * each for each in points]
    assert len(set(points)) > 1


@pytest.mark.parametrize(("losers_tricks", "sweep"), [(0, CAPPOTTO), (1, STRAMAZZO)])
def test_all_eleven_points_in_an_open_ending_are_a_special_win(losers_tricks, sweep):
    states = actual(random_ending(0, 2, "due", 2))
    states["hands"][0, :2], states["turn"] = [encode_all(parse_cards(card)) for card in ("4d", "4c")], 1
    states["taken"][0, :2], states["won"][0, :2] = (0, 32), (losers_tricks, 19 - losers_tricks)
    assert scored_exactly(states)["sweep"] == sweep


def test_a_race_to_call_out_is_played_exactly_too():
    decided = 0
    for seed in range(30):
        game = random_ending(seed, 7 + seed % 2, "due", 2)
        points = [count((seat,), game.deals[-1].tricks, played_out=False).points for seat in (0, 1)]
        game = replace(game, rules=Rules(target=max(points) + 1, signals=False, call_out=True))
        values = outcomes(game, game.turn)
        assert values[search(game.view(game.turn), 0, effort=0)] == max(values.values())
        decided += max(values.values()) == 100 > min(values.values())
    assert decided
