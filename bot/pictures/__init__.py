"""Views in, image bytes out. Every function is pure, synchronous and safe to call from any thread."""

from bot.engine import PACK, Win
from bot.pictures.canvas import Picture, backdrop, prop
from bot.pictures.chart import chart_picture
from bot.pictures.deck import card_emoji, sprites
from bot.pictures.hands import cards_picture, hand_picture
from bot.pictures.lettering import load_lettering
from bot.pictures.shelves import SHELF_BOTTLE_HEIGHT, shelves_picture
from bot.pictures.table import LAST_TRICK_CROWN, TRICK_CROWN, table_picture
from bot.pictures.victory import BOTTLE_HEIGHT, end_picture

__all__ = [
    "Picture", "card_emoji", "cards_picture", "chart_picture", "end_picture", "hand_picture", "shelves_picture",
    "table_picture", "warm_up",
]  # fmt: skip


def warm_up() -> None:
    """Load and scale the art and the font now, so that no player waits for it."""
    for card in (*PACK, None):
        sprites(card)
    for name in ("table", "baize", "cellar", *(win.value for win in Win)):
        backdrop(name)
    for height in (BOTTLE_HEIGHT, SHELF_BOTTLE_HEIGHT):
        prop("bottle", height)
    for height in (TRICK_CROWN, LAST_TRICK_CROWN):
        prop("crown", height)
    load_lettering()
