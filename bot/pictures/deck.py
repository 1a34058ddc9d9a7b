"""The cards, scaled once to each size at which they are shown."""

from collections.abc import Container
from enum import Enum
from functools import cache
from itertools import zip_longest

from PIL import Image, ImageFilter

from bot.engine import Card, Cards
from bot.pictures.canvas import Point, load, place
from bot.text.decks import DECK_FOLDERS

_MARGIN = 5  # room for the shadow
_RAISE = 14


class Cut(Enum):
    """A card's width and height."""

    LARGE = (130, 208)
    MEDIUM = (104, 166)
    PLAYED = (84, 134)
    SMALL = (76, 122)

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


def card_emoji(deck: str, card: Card) -> bytes:
    """A PNG of 128 by 128 pixels."""
    return (DECK_FOLDERS / deck / "emoji" / f"{card}.png").read_bytes()


@cache
def sprites(card: Card | None) -> dict[Cut, Image.Image]:
    """A card, or with None the back, in every cut. The full-size art is not kept."""
    art = load(f"decks/napoletane/cards/{card or 'back'}")
    return {cut: _on_the_table(art, cut) for cut in Cut}


def _on_the_table(art: Image.Image, cut: Cut) -> Image.Image:
    margin = round(_MARGIN * art.width / cut.width)
    padded = art.crop((-margin, -margin, art.width + margin, art.height + margin))
    size = (cut.width + 2 * _MARGIN, cut.height + 2 * _MARGIN)
    card = padded.resize(size, Image.Resampling.LANCZOS)
    shadow = Image.new("RGBA", size)
    shadow.putalpha(card.getchannel("A").filter(ImageFilter.BoxBlur(4)).point(lambda alpha: alpha * 0.6))
    return Image.alpha_composite(shadow, card)


def lay(image: Image.Image, card: Card | None, cut: Cut, centre: Point) -> None:
    place(image, sprites(card)[cut], centre)


def row(count: int, cut: Cut, centre: Point, room: int) -> list[Point]:
    """The centres of cards in a row, overlapped as far as they must be to fit."""
    step = min(cut.width + 6, (room - cut.width) / max(count - 1, 1))
    return [(round(centre[0] + (index - (count - 1) / 2) * step), centre[1]) for index in range(count)]


def spread(image: Image.Image, cards: Cards, cut: Cut, centre: Point, room: int, raised: Container[Card] = ()) -> None:
    spots = row(len(cards), cut, centre, room)
    for card, (x, y), following, cover in zip_longest(cards, spots, spots[1:], cards[1:]):
        sprite = sprites(card)[cut]
        corner = (x - sprite.width // 2, y - sprite.height // 2 - _RAISE * (card in raised))
        # Blending is the dearest step, so leave out what the next card will cover.
        if following and (card in raised) == (cover in raised):
            showing = following[0] - x + _MARGIN + cut.width // 12
            sprite = sprite.crop((0, 0, min(showing, sprite.width), sprite.height))
        image.paste(sprite, corner, sprite)
