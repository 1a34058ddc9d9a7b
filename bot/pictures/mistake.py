"""A mistake: the table as its player faced it, and beneath it the two moves side by side."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.engine import Bid, Card
from bot.pictures.canvas import INK, PAPER, WIDTH, WINE, Picture, finish, slab
from bot.pictures.deck import Cut, lay
from bot.pictures.lettering import write
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from bot.text.translations import Language
from bot.text.words import bid_name

_STRIP = 158
_GREEN = "#17694a"


def mistake_picture(t: Language, tableau: Tableau, played: Card | Bid, better: Card | Bid) -> Picture:
    """Only the two cards stand out of the hand. The alt text is the position's, since the message names them."""
    raised = frozenset(option for option in (played, better) if isinstance(option, Card))
    position = tableau_picture(t, replace(tableau, playable=raised))
    table = Image.open(BytesIO(position.data))
    image = Image.new("RGB", (WIDTH, table.height + _STRIP), PAPER)
    image.paste(table)
    y = table.height + _STRIP // 2
    for left, label, option, colour in ((0, t("Chosen"), played, WINE), (WIDTH // 2, t("Better"), better, _GREEN)):
        if isinstance(option, Bid):
            write(image, label, (left + WIDTH // 4, y - 26), 32, colour, 300)
            write(image, bid_name(t, option), (left + WIDTH // 4, y + 26), 46, INK, 300)
        else:
            slab(image, (left + 90, y), (Cut.SMALL.width + 16, Cut.SMALL.height + 16), colour)
            lay(image, option, Cut.SMALL, (left + 90, y))
            write(image, label, (left + 152, y), 38, colour, 196, "left")
    return finish(image, position.alt)
