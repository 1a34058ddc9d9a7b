from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from PIL import Image

from bot.engine import PACK, parse_cards
from bot.pictures import card_emoji, cards_picture, chart, chart_picture, end_picture, hand_picture, shelves_picture
from bot.text.decks import DECK_FOLDERS, DECKS
from bot.text.translations import language
from tests.harness.games import replayed

t = language()
NAMES = ("Anna", "Bruno", "Carla", "Dario")


def opened(picture):
    """The image, once it is known to be within the limits."""
    image = Image.open(BytesIO(picture.data))
    assert (image.format, picture.extension, image.width) == ("JPEG", "jpg", 720)
    assert len(picture.data) <= 100_000
    assert 0 < len(picture.alt) <= 1024
    return image


def test_every_card_of_every_deck_has_its_own_face_and_emoji():
    cards = list(product(DECKS, PACK))
    assert len({hand_picture(language("en", deck), (card,)).data for deck, card in cards}) == len(cards)
    assert len({card_emoji(*each) for each in cards}) == len(cards)
    assert {Image.open(BytesIO(card_emoji(*each))).size for each in cards} == {(128, 128)}


def test_every_deck_has_the_same_files():
    folders = [Path(DECK_FOLDERS / deck) for deck in DECKS]
    assert len({frozenset(path.relative_to(folder) for path in folder.rglob("*.*")) for folder in folders}) == 1


@pytest.mark.parametrize(("code", "half"), [("en", "2.5"), ("it", "2,5"), ("hr", "2,5")])
def test_the_chart_of_a_perdere_has_no_negative_points_and_the_languages_decimal_mark(code, half, monkeypatch):
    written = []
    monkeypatch.setattr(chart, "write", lambda image, text, *rest: written.append(text))
    picture = chart.course_picture(
        language(code), "Points", ((1, 2.5, 2.5), (2, 0.1, 0.1)), 0, (), fewer_is_better=True
    )
    assert half in picture.alt
    assert {"0", half} <= set(written)
    assert not any(text.startswith("−") for text in written)


def test_a_hand_keeps_its_height_so_that_buttons_do_not_move():
    assert len({opened(hand_picture(t, PACK[:count])).size for count in range(18)}) == 1


def test_a_hand_is_told_in_order():
    assert hand_picture(t, parse_cards("3d Cc")).alt == "Your cards: 3 of coins and Knight of cups."


@pytest.mark.parametrize(
    ("record", "words"),
    [("ordinary-game", "1 bottle each"), ("cappotto", "2 bottles each"), ("cappottone", "6 bottles each")],
)
def test_the_end_names_the_winners_and_their_bottles(record, words):
    game = replayed(f"classic-{record}")
    picture = end_picture(t, game.view(None), NAMES, game.result.winners)
    opened(picture)
    assert f"{t.listing(NAMES[seat] for seat in game.result.winners)}: {words}" in picture.alt


def test_winners_who_left_are_paid_nothing():
    assert "No bottles" in end_picture(t, replayed("classic-cappotto").view(None), NAMES, ()).alt


@pytest.mark.parametrize("rows", [1, 2, 5])
@pytest.mark.parametrize("cards", [0, 1, 2, 10, 17])
def test_rows_of_cards_keep_to_the_limits(rows, cards):
    picture = cards_picture(t, tuple(("W" * 200, PACK[row * 5 :][:cards]) for row in range(rows)))
    assert opened(picture).height < 900


def test_shelves_take_any_number_of_bottles():
    shelves = ((1, "Anna & Bruno", 5000), (2, "李" * 32, 1), (3, "Carla", 0), (4, "W" * 32 + " & " + "W" * 32, -3))
    picture = shelves_picture(t, "This season", shelves)
    assert opened(picture).height > opened(shelves_picture(t, "This season", ())).height
    assert "1. Anna & Bruno: 5000 bottles." in picture.alt


@pytest.mark.parametrize("values", [(0.0,), (7.0, 7.0), (-3.5, 1e6), tuple(n % 2 * 9.0 for n in range(500))])
def test_a_chart_takes_flat_steep_and_long_series(values):
    plain = chart_picture(t, "Rating", values, x_label="Games")
    marked = chart_picture(t, "Rating", values, x_label="Games", marks=(0,))
    assert opened(plain).tobytes() != opened(marked).tobytes()
    assert f"highest {max(values):.0f}" in plain.alt


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (lambda: chart_picture(t, "", (), x_label=""), "at least one"),
        (lambda: chart_picture(t, "", (float("nan"),), x_label=""), "finite"),
        (lambda: chart_picture(t, "", (1,), x_label="", span=(1, 1)), "low to high"),
        (lambda: cards_picture(t, (("", ()),) * 6), "1 to 5 rows"),
        (lambda: shelves_picture(t, "", ((1, "", 1),) * 6), "5 shelves"),
        (lambda: end_picture(t, replayed("classic-unfinished").view(None), NAMES, ()), "not over"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, reason):
    with pytest.raises(ValueError, match=reason):
        draw()
