"""Views in, image bytes out. Every function is pure, synchronous and safe to call from any thread."""

from itertools import product

from bot.engine import PACK
from bot.pictures.canvas import Picture, backdrop, prop
from bot.pictures.chart import chart_picture
from bot.pictures.deck import Cut, card_emoji, sprite
from bot.pictures.hands import cards_picture, hand_picture
from bot.pictures.lettering import load_lettering
from bot.pictures.mosaic import BLOCK, joined
from bot.pictures.shelves import SHELF_BOTTLE_HEIGHT, shelves_picture
from bot.pictures.table import table_picture
from bot.pictures.victory import BOTTLE_HEIGHT, end_picture
from bot.text.decks import DECKS
from bot.text.translations import LANGUAGES, language

__all__ = [
    "Picture", "card_emoji", "cards_picture", "chart_picture", "end_picture", "hand_picture", "shelves_picture",
    "table_picture", "warm_up",
]  # fmt: skip


def warm_up() -> None:
    """Load and scale the art and the font now, so that no player waits for it."""
    for deck, card, cut in product(DECKS, PACK, (Cut.PLAYED, Cut.SMALL)):
        sprite(deck, card, cut)
    for name in ("cloth", "edge", "baize", "cellar"):
        backdrop(name)
    for height in (BOTTLE_HEIGHT, SHELF_BOTTLE_HEIGHT):
        prop("bottle", height)
    joined(BLOCK, ())  # Pillow imports its encoders on first use
    load_lettering()
    for code in LANGUAGES:
        language(code).listing("ab")  # Babel reads a locale's data on first use
