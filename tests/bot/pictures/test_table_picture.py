from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.engine import Signal
from bot.pictures import table_picture
from bot.pictures.canvas import GOLD, SIDE_COLOURS
from bot.pictures.seating import PLACES
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from bot.text.translations import language
from bot.text.words import card_name
from tests.harness.games import EVERY_TABLE, random_states

t = language()
NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena")


def first_view(wanted, name="tressette", seats=4):
    views = (game.view(None) for seed in range(20) for game in random_states(seed, name, seats))
    return next(filter(wanted, views))


def draw(view):
    return table_picture(t, view, NAMES[: view.seats])


def shows(picture, point, colour, within=40):
    pixel = Image.open(BytesIO(picture.data)).getpixel(point)
    return all(abs(seen - meant) < within for seen, meant in zip(pixel, ImageColor.getrgb(colour), strict=True))


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_each_move_of_a_deal_gives_a_new_picture_within_the_limits(name, seats):
    views = [view for game in random_states(1, name, seats) if (view := game.view(None)).deal == 1]
    pictures = [draw(view) for view in views if view.phase != "discard"]
    assert len({picture.data for picture in pictures}) == len(pictures)
    assert all(len(picture.data) <= 100_000 and 0 < len(picture.alt) <= 1024 for picture in pictures)


def test_plates_have_their_sides_colour_and_only_the_seat_on_turn_is_ringed():
    view = first_view(lambda view: len(view.trick.cards) == 1)
    picture = draw(view)
    for seat, spot in enumerate(PLACES[4]):
        x, y = spot.plate
        assert shows(picture, (x - 70, y), SIDE_COLOURS[seat % 2])
        assert shows(picture, (x, y - 26), GOLD) == (seat == view.turn)


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_seats_run_anticlockwise(seats):
    plates = [(x - 360, 146 - y) for x, y in (spot.card for spot in PLACES[seats])]
    assert all(ax * by - ay * bx > 0 for (ax, ay), (bx, by) in zip(plates, plates[1:] + plates[:1], strict=True))


@pytest.mark.parametrize("played", [0, 2])
def test_nothing_older_than_the_last_trick_is_shown(played):
    view = first_view(lambda view: len(view.tricks) == 4 and len(view.trick.cards) == played)
    *older, last = view.tricks
    assert draw(replace(view, tricks=(last,) * 4)) == draw(view)
    assert (draw(replace(view, tricks=(*older, older[0]))) == draw(view)) == bool(played)


def test_a_seats_own_view_gives_nothing_away():
    game = next(game for game in random_states(0) if game.view(None).tricks)
    assert draw(game.view(game.turn)) == draw(game.view(None))


def test_a_signal_is_shown_and_told():
    view = first_view(lambda view: view.trick.signal is Signal.BUSSO)
    assert draw(view).data != draw(replace(view, trick=replace(view.trick, signal=None))).data
    assert f"{NAMES[view.trick.leader]} says “Busso”" in draw(view).alt


def test_only_the_latest_draw_is_shown_and_none_once_the_stock_is_gone():
    view = first_view(lambda view: len(view.drawn) == 6, "due", 2)
    assert all(card_name(t, card) in draw(view).alt.partition("Drawn:")[2] for _, card in view.drawn[-2:])
    assert draw(replace(view, drawn=view.drawn[-2:] * 3)) == draw(view)
    assert "Drawn" not in draw(first_view(lambda view: len(view.tricks) == 11, "due", 2)).alt


def test_the_shown_monte_is_told():
    view = first_view(lambda view: view.auction.monte, "calabresella", 3)
    assert all(card_name(t, card) in draw(view).alt for card in view.auction.monte)


def test_threads_draw_the_same_picture():
    view = first_view(lambda view: view.tricks)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(draw, [view] * 12)) == {draw(view)}


@pytest.mark.parametrize("viewer", range(4))
def test_the_viewer_sits_nearest_and_the_winning_card_and_the_speaker_are_marked(viewer):
    game = next(
        game
        for game in random_states(0)
        if (trick := game.deals[-1].trick).signal and len(trick.cards) == 3 and trick.winner != trick.leader
    )
    view = game.view(viewer)
    picture = tableau_picture(t, Tableau.from_seat(t, view, NAMES[:4]))
    for step, spot in enumerate(PLACES[4]):
        seat = (viewer + step) % 4
        assert shows(picture, (spot.plate[0] - 78, spot.plate[1] - 6), SIDE_COLOURS[seat % 2])
        assert shows(picture, (spot.card[0] - 46, spot.card[1] - 30), GOLD, within=70) == (seat == view.trick.winner)
        assert shows(picture, (spot.speech[0], spot.speech[1] - 20), "white") == (seat == view.trick.leader)
    assert all(card_name(t, card) in picture.alt.partition("Your cards:")[2] for card in view.hand)
    assert len(picture.data) <= 40_000
