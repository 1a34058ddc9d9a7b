"""Guessed deals agree with the view, and playouts agree with the engine."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from bot.computer.family import due_expert, hidden
from bot.computer.family.calabresella_expert import stakes_won
from bot.computer.family.masks import card_of, mask_of, number_of
from bot.computer.family.perdere_expert import penalties
from bot.computer.family.position import ASIDE, HAND, MAY_HOLD, play, position_of, unseen
from bot.engine import PACK, Bid, Game, Phase, Play, Rules, parse_cards
from bot.engine import declarations as declared
from tests.harness.games import EVERY_TABLE, random_states, replayed

TABLES = [table for table in EVERY_TABLE if table[0] != "tressette"]


def cards_in(mask):
    return {card_of(number) for number in range(40) if mask >> number & 1}


def turns(seed, name, seats):
    return [game for game in random_states(seed, name, seats, Rules()) if game.turn is not None]


def assert_agrees(view, hands, aside):
    """Take the plays back one by one, and see that each was legal from the guessed hands."""
    assert tuple(map(len, hands)) == view.hand_sizes
    assert hands[view.seat] == set(view.hand)
    assert set().union(aside, *hands) == {*view.unseen, *view.hand}
    for number, trick in reversed(list(enumerate((*view.tricks, view.trick)))):
        for seat, card in view.drawn[2 * number : 2 * number + 2]:
            hands[seat].remove(card)
        for seat, card in trick.plays():
            hands[seat].add(card)
            assert card in trick.playable(tuple(hands[seat]))
    for each in view.declarations:
        assert set(each.cards) <= hands[each.seat]
    if auction := view.auction:
        if auction.given:
            assert auction.given in hands[auction.called_from]
        for card in {*auction.monte, auction.called} - {None, auction.given}:
            assert card in hands[auction.soloist] | aside | set(view.discards)


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_guesses_agree_with_the_view_and_never_rule_out_the_truth(name, seats):
    rng = np.random.default_rng(0)
    games = turns(2, name, seats)[:90]
    if name == "calabresella":
        games += calabresella_turns(Bid.CHIAMO) + calabresella_turns(Bid.SOLO)
    for game in games:
        view = game.view(game.turn)
        for row in hidden.guess(view, 3, rng)[0]:
            assert_agrees(view, [cards_in(row[HAND + seat]) for seat in range(seats)], cards_in(row[HAND + ASIDE]))
        position = position_of(view)
        for place, cards in (*enumerate(game.deals[-1].hands), (ASIDE, game.deals[-1].aside)):
            assert not mask_of(cards) & unseen(position) & ~position[MAY_HOLD + place]


def calabresella_turns(contract):
    rng = random.Random(4)
    games = [Game.new("calabresella", 3).deal(tuple(rng.sample(PACK, 40))).apply(contract).apply(Bid.PASS)]
    games.append(games[-1].apply(Bid.PASS))
    while games[-1].turn is not None:
        games.append(games[-1].apply(rng.choice(games[-1].legal_moves())))
    return games[:-1]


def test_a_player_who_declared_is_dealt_those_combinations_and_no_others():
    theirs, mine = parse_cards("3d 3c 3s 2d 2c 4d 5d 6d 7d Fd"), parse_cards("4c 5c 6c 7c 4s 5s 6s 7s 4b 5b")
    dealt = (*theirs[:5], *mine[:5], *theirs[5:], *mine[5:])
    stock = sorted((card for card in PACK if card not in dealt), key=lambda card: card.rank)
    game = Game.new("due", 2).deal((*dealt, *stock))
    for card in parse_cards("4d 4c 5d"):
        game = game.apply(Play(card))
    view = game.view(0)
    assert len(view.declarations) == 1
    for row in due_expert.guess(view, 300, np.random.default_rng(0))[0]:
        was_dealt = cards_in(row[HAND + 1]) - {card for _, card in view.drawn}
        assert declared.combinations(1, tuple(was_dealt)) == view.declarations


def test_weights_make_every_possible_deal_equally_likely():
    game = next(game for game in turns(5, "perdere", 4) if sum(game.view(None).hand_sizes) == 12)
    view = game.view(game.turn)
    position, others = position_of(view), [seat for seat in range(4) if seat != game.turn]
    rest = set(view.unseen)
    deals = [
        tuple(map(mask_of, (first, second, rest - {*first, *second})))
        for first in combinations(rest, 3)
        for second in combinations(rest - set(first), 3)
    ]
    possible = [d for d in deals if not any(h & ~position[MAY_HOLD + s] for s, h in zip(others, d, strict=True))]
    assert 1 < len(possible) < len(deals)
    found = Counter()
    for row, weight in zip(*hidden.guess(view, 40_000, np.random.default_rng(0)), strict=True):
        found[tuple(row[HAND + seat] for seat in others)] += weight
    assert set(found) == set(possible)
    assert sum(abs(weight - 1 / len(possible)) for weight in found.values()) < 0.12


def played_out(game):
    """Each deal of a game that reached its last trick, with its position after the same cards."""
    for number, deal in enumerate(game.deals):
        state = replace(game, deals=game.deals[:number], result=None).deal(deal.pack)
        for move in (move for move in deal.moves if not isinstance(move, Play)):
            state = state.apply(move)
        if state.deals[-1].phase is Phase.PLAY:
            position = position_of(state.view(state.turn))
            position[HAND : HAND + game.seats] = map(mask_of, state.deals[-1].hands)
            for trick in deal.tricks:
                for card in trick.cards:
                    play(position, number_of(card))
            yield deal, np.array([position])


@pytest.mark.parametrize("name", ["three", "four-all-eleven", "five-shared-win"])
def test_a_playout_of_a_perdere_is_scored_as_the_engine_scores_it(name):
    game = replayed(f"family-perdere-{name}")
    scored = [tuple(penalties(ended, game.seats)[:, 0]) for _, ended in played_out(game)]
    assert scored == [deal.settlement.points for deal in game.deals]


@pytest.mark.parametrize("name", ["family-calabresella", "family-calabresella-stramazzo"])
def test_a_playout_of_calabresella_is_scored_as_the_engine_scores_it(name):
    deals = list(played_out(replayed(name)))
    assert deals
    for deal, ended in deals:
        soloist, stake = deal.auction.soloist, deal.auction.contract.value
        assert 2 * stake * stakes_won(ended, soloist)[0] == deal.settlement.points[soloist]
