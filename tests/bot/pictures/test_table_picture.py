from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.engine import PACK, Declaration, Signal, Suit
from bot.pictures import mosaic, table_picture
from bot.pictures.canvas import GOLD, SIDE_COLOURS, backdrop
from bot.pictures.mosaic import Box
from bot.pictures.seating import SEATINGS
from bot.pictures.table import tableau_picture, tiles
from bot.pictures.tableau import Tableau
from bot.text.translations import language
from bot.text.words import card_name, declaration_name
from tests.harness.games import EVERY_TABLE, random_states, replayed

t = language()
NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena")


def first_game(wanted, name="tressette", seats=4):
    return next(game for seed in range(20) for game in random_states(seed, name, seats) if wanted(game.view(None)))


def first_view(wanted, name="tressette", seats=4):
    return first_game(wanted, name, seats).view(None)


def seen(view):
    return Tableau.from_seat(t, view, NAMES[: view.seats])


def draw(view):
    return tableau_picture(t, seen(view))


def opened(picture):
    return Image.open(BytesIO(picture.data))


def shows(picture, point, colour, within=40):
    pixel = opened(picture).getpixel(point)
    return all(abs(seen - meant) < within for seen, meant in zip(pixel, ImageColor.getrgb(colour), strict=True))


def overlap(one, other):
    across = one.left < other.left + other.width and other.left < one.left + one.width
    return across and one.top < other.top + other.height and other.top < one.top + one.height


def test_joined_tiles_are_the_picture_that_encoding_it_whole_would_give():
    def paint(image, seed):
        image.paste(Image.effect_mandelbrot(image.size, (-2, -1, seed, 1), 30).convert("RGB"))

    boxes = (Box(0, 0, 48, 32), Box(112, 16, 160, 48), Box(496, 48, 16, 16), Box(0, 64, 512, 32))
    whole, file = backdrop("cloth").crop((0, 0, mosaic.WIDTH, 112)), BytesIO()
    for seed, box in enumerate(boxes):
        paint(piece := Image.new("RGB", box[2:]), seed)
        whole.paste(piece, box[:2])
    joined = Image.open(BytesIO(mosaic.joined(112, (mosaic.tile(box, paint, seed) for seed, box in enumerate(boxes)))))
    whole.save(file, "JPEG", qtables=joined.quantization, subsampling="4:2:0")
    assert ImageChops.difference(joined, Image.open(file)).getbbox() is None


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_through_a_deal_nothing_overlaps_and_a_hands_picture_changes_but_keeps_its_size(name, seats):
    views = []
    for game in random_states(1, name, seats):
        views.append(game.view(0, 1))
        if views[-1].settlement:
            break
    for view in views:
        boxes = [tile.box for tile in tiles(t, seen(view))]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        assert not any(side % mosaic.BLOCK for box in boxes for side in box)
    pictures = [draw(view) for view in views if view.phase != "discard"]
    assert len({picture.data for picture in pictures}) == len(pictures)
    assert len({opened(picture).size for picture in pictures}) == 1
    assert all(len(picture.data) <= 50_000 and 0 < len(picture.alt) <= 1024 for picture in pictures)


def test_everything_that_a_seating_has_room_for_lies_apart():
    for seats, seating in SEATINGS.items():
        things = [box for place in seating.places for box in (place.plate, place.card, place.speech, place.drawn)]
        things += [seating.last_trick, seating.badge, seating.stock if seats == 2 else None, *seating.drawn_labels]
        assert not any(overlap(*pair) for pair in combinations(filter(None, things), 2))


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_seats_run_anticlockwise(seats):
    cards = [(place.card.left - 208, 100 - place.card.top) for place in SEATINGS[seats].places]
    assert all(ax * by - ay * bx > 0 for (ax, ay), (bx, by) in zip(cards, cards[1:] + cards[:1], strict=True))


@pytest.mark.parametrize("played", [0, 2])
def test_the_last_trick_is_shown_and_nothing_older(played):
    view = first_view(lambda view: len(view.tricks) == 4 and len(view.trick.cards) == played)
    *older, last = view.tricks
    assert draw(replace(view, tricks=(last,) * 4)) == draw(view)
    assert draw(replace(view, tricks=(*older, older[0]))).data != draw(view).data


def test_a_seats_own_view_gives_nothing_away_in_public():
    game = first_game(lambda view: view.tricks)
    assert table_picture(t, game.view(game.turn), NAMES[:4]) == draw(game.view(None))


def test_only_the_latest_draw_is_shown_and_none_once_the_stock_is_gone():
    view = first_view(lambda view: len(view.drawn) == 6, "due", 2)
    assert all(card_name(t, card) in draw(view).alt.partition("Drawn:")[2] for _, card in view.drawn[-2:])
    assert draw(replace(view, drawn=view.drawn[-2:] * 3)) == draw(view)
    assert "Drawn" not in draw(first_view(lambda view: len(view.tricks) == 11, "due", 2)).alt


def test_the_shown_monte_is_told():
    view = first_view(lambda view: view.auction.monte, "calabresella", 3)
    assert all(card_name(t, card) in draw(view).alt for card in view.auction.monte)


def test_trumps_are_shown_and_told():
    view = first_view(lambda view: view.trumps is not None, "marafone")
    pictures = [draw(replace(view, trick=replace(view.trick, trumps=suit))) for suit in Suit]
    assert len({picture.data for picture in pictures}) == 4
    assert "Trumps: coins." in pictures[0].alt


def test_declarations_are_drawn_until_the_viewer_plays_to_the_second_trick():
    game = first_game(lambda view: view.declarations and len(view.trick.cards) == 1)
    leader, [declared, *_] = game.view(None).trick.leader, game.view(None).declarations
    told = f"{NAMES[declared.seat]}: {declaration_name(t, declared)}, +{declared.points}."
    assert [told in draw(game.view(seat)).alt for seat in range(4)] == [seat != leader for seat in range(4)]
    assert told in draw(game.view(None)).alt


@pytest.mark.parametrize(("name", "seats"), [("tressette", 4), ("due", 2)])
def test_each_of_the_seven_declarations_that_a_deal_can_have_is_drawn_beside_the_trick(name, seats):
    view = first_game(lambda view: view.trick_number == 2, name, seats).view(0)
    every = tuple(Declaration(number % seats, PACK[number % 4 * 10 :][:3]) for number in range(7))
    views = [replace(view, declarations=every[:count]) for count in range(8)]
    assert len({draw(view).data for view in views}) == 8
    assert len({opened(draw(view)).size for view in views}) == 1
    assert not any(overlap(one.box, other.box) for one, other in combinations(tiles(t, seen(views[1])), 2))


def test_the_count_has_the_viewers_side_first_and_names_a_special_win():
    game = replayed("classic-cappotto")
    winner, loser = game.result.winners[0], (game.result.winners[0] + 1) % 4
    assert [[tally.gain for tally in seen(game.view(seat)).tallies] for seat in (winner, loser)] == [[11, 0], [0, 11]]
    picture = draw(game.view(winner))
    assert "Cappotto!" in picture.alt
    assert "4 aces + 20 thirds + last trick = 11⅔, +11." in picture.alt
    assert shows(picture, (20, 20), GOLD)


def test_threads_draw_the_same_picture():
    view = first_view(lambda view: view.tricks)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(draw, [view] * 12)) == {draw(view)}


@pytest.mark.parametrize("viewer", range(4))
def test_the_viewer_sits_nearest_and_the_turn_the_winning_card_and_a_busso_are_marked(viewer):
    def is_wanted(view):
        trick = view.trick
        return (
            view.trick_number > 2 and trick.signal is Signal.BUSSO and trick.cards[2:] and trick.winner != trick.leader
        )

    view = first_game(is_wanted).view(viewer)
    picture = draw(view)
    for step, (plate, card, speech, *_) in enumerate(SEATINGS[4].places):
        seat = (viewer + step) % 4
        assert shows(picture, (plate.left + 24, plate.top + 11), SIDE_COLOURS[seat % 2])
        assert shows(picture, (plate.left + 50, plate.top + 5), GOLD, within=70) == (seat == view.turn)
        assert shows(picture, (card.left + 3, card.top + 72), GOLD, within=70) == (seat == view.trick.winner)
        assert shows(picture, (speech.left + 56, speech.top + 38), "#d81f2a", within=70) == (seat == view.trick.leader)
    assert f"{NAMES[view.trick.leader]} says “Busso”" in picture.alt
    assert all(card_name(t, card) in picture.alt.partition("Your cards:")[2] for card in view.hand)
