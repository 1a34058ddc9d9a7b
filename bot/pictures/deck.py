"""The cards, scaled once to each size at which they are shown."""

from enum import Enum
from functools import cache
from itertools import zip_longest

from PIL import Image, ImageFilter

from bot.engine import PACK, Card, Cards
from bot.pictures.canvas import DECK, Point, load, place

_MARGIN = 10  # room for the shadow and the tilt


class Cut(Enum):
    """A card's width and height, and whether it lies askew as if thrown."""

    LARGE = (130, 208, False)
    MEDIUM = (104, 166, False)
    THROWN = (104, 166, True)
    SMALL = (76, 122, False)
    TINY = (56, 90, False)

    def __init__(self, width: int, height: int, is_tilted: bool) -> None:
        self.width, self.height, self.is_tilted = width, height, is_tilted


def card_emoji(card: Card) -> bytes:
    """A PNG of 128 by 128 pixels."""
    return (DECK / "emoji" / f"{card}.png").read_bytes()


@cache
def sprites(card: Card | None) -> dict[Cut, Image.Image]:
    """A card, or with None the back, in every cut. The full-size art is not kept."""
    art = load(f"cards/{card or 'back'}")
    tilt = (-3, 2, -1.5, 3, 1.2, -2.4, 2.6)[PACK.index(card) % 7] if card else 0
    return {cut: _on_the_table(art, cut, tilt if cut.is_tilted else 0) for cut in Cut}


def _on_the_table(art: Image.Image, cut: Cut, tilt: float) -> Image.Image:
    margin = round(_MARGIN * art.width / cut.width)
    padded = art.crop((-margin, -margin, art.width + margin, art.height + margin))
    size = (cut.width + 2 * _MARGIN, cut.height + 2 * _MARGIN)
    card = padded.rotate(tilt, Image.Resampling.BILINEAR).resize(size, Image.Resampling.LANCZOS)
    shadow = Image.new("RGBA", size)
    shadow.putalpha(card.getchannel("A").filter(ImageFilter.BoxBlur(4)).point(lambda alpha: alpha * 0.6))
    return Image.alpha_composite(shadow, card)


def lay(image: Image.Image, card: Card | None, cut: Cut, centre: Point) -> None:
    place(image, sprites(card)[cut], centre)


def row(count: int, cut: Cut, centre: Point, room: int) -> list[Point]:
    """The centres of cards in a row, overlapped as far as they must be to fit."""
    step = min(cut.width + 6, (room - cut.width) / max(count - 1, 1))
    return [(round(centre[0] + (index - (count - 1) / 2) * step), centre[1]) for index in range(count)]


def spread(image: Image.Image, cards: Cards, cut: Cut, centre: Point, room: int) -> None:
    spots = row(len(cards), cut, centre, room)
    for card, (x, y), following in zip_longest(cards, spots, spots[1:]):
        sprite = sprites(card)[cut]
        corner = (x - sprite.width // 2, y - sprite.height // 2)
        if following:  # blending is the dearest step, so leave out what the next card will cover
            showing = following[0] - x + _MARGIN + cut.width // 12
            sprite = sprite.crop((0, 0, min(showing, sprite.width), sprite.height))
        image.paste(sprite, corner, sprite)
