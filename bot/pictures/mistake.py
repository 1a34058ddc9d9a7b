"""A mistake: the table as its player faced it, and beneath it the two moves side by side."""

from dataclasses import replace

from PIL import Image

from bot.engine import Bid, Card
from bot.pictures.alt import table_alt
from bot.pictures.canvas import INK, PAPER, WINE, Picture, slab
from bot.pictures.deck import Cut, lay
from bot.pictures.lettering import write_on_table as write
from bot.pictures.mosaic import WIDTH, Box, joined, tile
from bot.pictures.table import height_of, tiles
from bot.pictures.tableau import Tableau
from bot.text.translations import Language
from bot.text.words import bid_name

_STRIP = 128
_GREEN = "#17694a"


def mistake_picture(t: Language, tableau: Tableau, played: Card | Bid, better: Card | Bid) -> Picture:
    """Only the two cards stand out of the hand. The alt text is the position's, since the message names them."""
    position = replace(tableau, playable=frozenset(option for option in (played, better) if isinstance(option, Card)))
    strip = tile(Box(0, height_of(position), WIDTH, _STRIP), _two_moves, t, played, better)
    return Picture.jpeg(joined(strip.box.top + _STRIP, (*tiles(t, position), strip)), table_alt(t, position))


def _two_moves(image: Image.Image, t: Language, played: Card | Bid, better: Card | Bid) -> None:
    image.paste(PAPER, (0, 0, *image.size))
    y = _STRIP // 2
    for left, label, option, colour in ((0, t("Chosen"), played, WINE), (WIDTH // 2, t("Better"), better, _GREEN)):
        if isinstance(option, Bid):
            write(image, label, (left + WIDTH // 4, y - 22), 24, colour, 220)
            write(image, bid_name(t, option), (left + WIDTH // 4, y + 18), 38, INK, 220)
        else:
            slab(image, (left + 58, y), (Cut.TINY.width + 12, Cut.TINY.height + 12), colour, 10)
            lay(image, t.deck, option, Cut.TINY, (left + 58, y))
            write(image, label, (left + 106, y), 28, colour, 144, "left")
