"""The shipped puzzles are fair. A seeded sample is proved again here, by plain minimax."""

import random
from collections import Counter
from itertools import islice
from statistics import fmean

import pytest

from bot.engine import Card, Record, parse_cards, parse_move
from bot.learn.exercises import Exercise
from bot.learn.position import Position
from bot.learn.principles import PRINCIPLES, deciding
from bot.puzzles.catalogue import catalogue
from tests.harness.puzzles import deals_that_fit, lines_of, plain_moves, points_after, side_of
from tools.puzzles.proof import open_points, playable, prove

GAMES = ("tressette", "due", "calabresella", "marafone")
FEW_DEALS = 40  # that fit a puzzle of the sample, so that Python can search them all


def sample(name):
    puzzles = [fields for fields in lines_of("puzzles") if fields["game"] == name]
    for fields in random.Random(name).sample(puzzles, len(puzzles)):
        game = Record.read(fields).game
        if len(list(islice(deals_that_fit(game.view(game.turn)), FEW_DEALS + 1))) <= FEW_DEALS:
            yield game, fields


def losses(game):
    """For each card, what it loses against the best one in each deal that fits."""
    view = game.view(game.turn)
    results = [points_after(view, *deal) for deal in deals_that_fit(view)]
    return {card: [max(points.values()) - points[card] for points in results] for card in playable(game)}


def is_fair(lost, best):
    return all(not any(each) if card in best else fmean(each) >= 0.5 for card, each in lost.items())


def test_there_are_enough_of_each_game_and_theme_and_none_rests_on_a_signal_or_a_declaration():
    puzzles = lines_of("puzzles")
    games, themes = Counter(each["game"] for each in puzzles), Counter(each["theme"] for each in puzzles)
    assert len(catalogue()) == len(puzzles)
    assert games["tressette"] >= 500
    assert min(games[name] for name in GAMES) >= 20
    # The rest are of the first tricks, of what partner means, or of a game without two sides.
    assert set(PRINCIPLES) - set(themes) <= {"long_suit", "answer", "duck", "name_trumps", "draw_trumps"}
    assert not any(each["rules"].get("declarations") for each in puzzles)
    assert not any(getattr(parse_move(move), "signal", None) for each in puzzles for move in each["deals"][0]["moves"])


@pytest.mark.parametrize("name", GAMES)
def test_in_every_deal_that_fits_a_right_card_is_best_and_each_wrong_one_loses_what_is_said(name):
    for game, fields in islice(sample(name), 6):
        lost, best = losses(game), parse_cards(" ".join(fields["best"]))
        assert is_fair(lost, best), fields["id"]
        assert {str(card): round(fmean(each), 2) for card, each in lost.items() if card not in best} == fields["losses"]


def test_the_tool_accepts_just_those_positions_that_plain_minimax_finds_fair():
    """Among the positions that follow some puzzles, with the cards that are best in the real deal as the answer."""
    verdicts = []
    for puzzle, _ in islice(sample("tressette"), 8):
        for game in (puzzle, *map(puzzle.apply, plain_moves(puzzle)[:1])):
            points, view = open_points(game), game.view(game.turn)
            best = tuple(card for card in points if points[card] == max(points.values()))
            if len(best) < len(points) and len(list(islice(deals_that_fit(view), 101))) <= 100:
                for answer in (best, tuple(card for card in points if card not in best)):
                    verdicts.append((prove(game, answer) is not None, is_fair(losses(game), answer)))
    assert set(verdicts) == {(True, True), (False, False)}


def test_the_theme_parts_the_right_cards_from_the_wrong_and_each_line_plays_out_to_its_points():
    for fields in lines_of("puzzles")[::25]:
        exercise, game = Exercise.read(fields), Record.read(fields).game
        advice = exercise.principle.advice(Position(exercise.view))
        assert advice == set(exercise.right)
        assert deciding(exercise.view, exercise.right, exercise.losses) is exercise.principle
        for card, (moves, points) in fields["lines"].items():
            end = game
            for move in moves.split():
                end = end.apply(parse_move(move))
            [taken] = [each for each in end.deals[0].settlement.counts if set(each.seats) == side_of(exercise.view)]
            assert taken.points == points
            assert exercise.lines[Card.parse(card)].tricks == end.deals[0].tricks[len(exercise.view.tricks) :]
