import random
import tomllib
from pathlib import Path

import pytest

from bot.computer import Level, choose
from bot.engine import PACK, Game, IllegalMove, Play, parse_cards, parse_move
from bot.engine.declarations import combinations

POSITIONS = tomllib.loads(Path(__file__).with_name("positions.toml").read_text())["position"]


def moves_in(text):
    return [parse_move(move) for move in text.replace("|", ",").split(",") if move.strip()]


def seats_of(moves):
    """The seat that made each move, and then the seat on turn."""
    seats = [0]
    for index in range(len(moves)):
        if index % 4 < 3:
            seats.append((seats[-1] + 1) % 4)
        else:
            cards = [move.card for move in moves[index - 3 : index + 1]]
            seats.append(seats[index - 3 + cards.index(max(card for card in cards if card.suit == cards[0].suit))])
    return seats


def view_of(position):
    """Deal the other cards at random until the moves are legal and nothing else is declared."""
    moves, rng = moves_in(position["moves"]), random.Random(0)
    *seats, turn = seats_of(moves)
    known = [list(parse_cards(position.get("holds", {}).get(str(seat), ""))) for seat in range(4)]
    known[turn] += parse_cards(position["hand"])
    for seat, move in zip(seats, moves, strict=True):
        known[seat].append(move.card)
    assert len(known[turn]) == 10
    rest = [card for card in PACK if not any(card in hand for hand in known)]
    for _ in range(5000):
        pile = iter(rng.sample(rest, len(rest)))
        hands = [hand + [next(pile) for _ in range(10 - len(hand))] for hand in known]
        if any(combinations(0, tuple(hands[seat])) != combinations(0, tuple(known[seat])) for seat in range(4)):
            continue
        game = Game.new(dealer=3).deal(tuple(card for half in (0, 5) for hand in hands for card in hand[half:][:5]))
        try:
            for move in moves:
                game = game.apply(move)
        except IllegalMove:
            continue
        return game.view(turn)
    raise AssertionError("no deal fits this position")


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.EXPERT])
@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position["name"])
def test_a_partner_can_be_trusted(position, level):
    view, accepted = view_of(position), moves_in(position["accept"])
    assert any(Play(card) not in accepted for card in view.trick.playable(view.hand))
    for seed in range(3):
        move = choose(view, level, seed)
        assert move in accepted or Play(move.card) in accepted, str(move)
