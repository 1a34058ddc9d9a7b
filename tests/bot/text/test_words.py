"""Names that tell people apart."""

import pytest

from bot.pictures.lettering import SMALLEST, player_names, width_of
from bot.text.translations import language
from bot.text.words import in_points, told_apart

t = language()
TAGGED = ["[Osteria del Ponte] Gina", "[Osteria del Ponte] Ugo"]


@pytest.mark.parametrize(
    ("names", "limit", "shown"),
    [
        (["Anna", "Bruno", None], 20, ("Anna", "Bruno", "Marsala")),
        (["Marco", "Marco", "MARCO 🔥"], 20, ("Marco", "Marco 2", "MARCO 🔥 3")),
        (["Marco", "Marco 2", "Marco"], 20, ("Marco", "Marco 2", "Marco 3")),
        (TAGGED, 20, ("Gina", "Ugo")),
        (["Osteria del Ponte, Gina", "Osteria del Ponte, Ugo"], 12, ("Osteri…Gina", "Osteri…, Ugo")),
        (["Francesca", "Francesco"], 8, ("Fran…sca", "Fran…sco")),
        (["\u3164", "\u2800\u200b", "\ufe0f", "🤖"], 20, ("Player 1", "Player 2", "Player 3", "Player 4")),
        ([None, "Barolo 🤖", "Barolo (b(bot)ot)"], 20, ("Barolo", "Barolo 2", "Barolo 3")),
    ],
)
def test_people_are_told_apart_from_each_other_and_from_computers(names, limit, shown):
    assert told_apart(t, names, limit) == shown


@pytest.mark.parametrize("limit", [5, 9, 20])
def test_no_name_is_too_long_and_no_two_are_alike(limit):
    names = ["W" * 32] * 11 + ["W" * 15 + letter + "W" * 16 for letter in "abc"] + TAGGED
    shown = told_apart(t, names, limit)
    assert len(set(shown)) == len(names)
    assert max(map(len, shown)) <= limit


@pytest.mark.parametrize("names", [TAGGED, ["Maria Francesca Rossi", "Maria Francesca Rosso"], ["Li 李", "Li 王"]])
def test_a_picture_tells_them_apart_in_the_room_that_it_has(names):
    drawn = player_names(t, (*names, "Marsala (bot)"), 160)
    assert len(set(drawn)) == 3
    assert drawn[2] == "Marsala (bot)"
    assert all(width_of(name, SMALLEST) <= 160 for name in drawn)


def test_thirds_are_written_as_points():
    assert [in_points(thirds) for thirds in (0, 1, 3, 8)] == ["0", "⅓", "1", "2⅔"]
