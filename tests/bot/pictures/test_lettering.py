import pytest
from PIL import Image

from bot.pictures.lettering import player_name, write
from bot.text.translations import language

NAMES = {
    "Niccolò Đurić": "Niccolò Đurić",
    "Niccolo\u0300": "Niccolò",
    "Καλλιόπη Жена": "Καλλιόπη Жена",
    "𝓐𝓷𝓷𝓪 🍷": "Anna",
    "Z" + "\u0338\u0322" * 40 + "algo": "Zalgo",
    "\u202eAnna\n\x00B": "Anna B",
    "Li 李小龙": "Li …",
    ":-)": ":-)",
    "李小龙": "Player 2",
    "محمد علي": "Player 2",
    "🍷" * 32: "Player 2",
    "\u200b": "Player 2",
    "": "Player 2",
}


@pytest.mark.parametrize(("name", "drawn"), NAMES.items())
def test_a_name_keeps_what_the_font_can_draw(name, drawn):
    assert player_name(language(), name, 2) == drawn


@pytest.mark.parametrize("text", ["Anna", "Massimiliano", "W" * 32, "i" * 5000, "\ufdfa" * 9, "Ǻ" + "\u0301" * 90])
@pytest.mark.parametrize("room", [60, 164, 400])
def test_text_stays_in_its_room(text, room):
    image = Image.new("RGB", (800, 200))
    write(image, text, (400, 100), 28, "white", room)
    left, top, right, bottom = image.getbbox()
    assert 400 - room / 2 - 2 <= left < right <= 400 + room / 2 + 2
    assert 75 <= top < bottom <= 125
