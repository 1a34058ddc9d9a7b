"""A deck's art, scaled once to each size at which it is shown."""

from collections.abc import Container
from enum import Enum
from functools import cache, lru_cache
from itertools import zip_longest

from PIL import Image, ImageChops, ImageFilter

from bot.engine import Card, Cards, Suit, Win
from bot.pictures.canvas import Point, load, place, scaled
from bot.text.decks import DECK_FOLDERS

_MARGIN = 5  # room for the shadow
RAISE = 14


class Cut(Enum):
    """A card's width and height."""

    LARGE = (130, 208)
    MEDIUM = (104, 166)
    PLAYED = (84, 134)
    SMALL = (76, 122)
    TINY = (64, 102)

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


def card_emoji(deck: str, card: Card) -> bytes:
    """A PNG of 128 by 128 pixels."""
    return (DECK_FOLDERS / deck / "emoji" / f"{card}.png").read_bytes()


@cache
def sprite(deck: str, card: Card | None, cut: Cut) -> Image.Image:
    """A card with its shadow, or with None the back. The full-size art is not kept."""
    art = load(f"decks/{deck}/cards/{card or 'back'}")
    margin = round(_MARGIN * art.width / cut.width)
    padded = art.crop((-margin, -margin, art.width + margin, art.height + margin))
    size = (cut.width + 2 * _MARGIN, cut.height + 2 * _MARGIN)
    small = padded.resize(size, Image.Resampling.LANCZOS)
    shadow = Image.new("RGBA", size)
    shadow.putalpha(small.getchannel("A").filter(ImageFilter.BoxBlur(4)).point(lambda alpha: alpha * 0.6))
    return Image.alpha_composite(shadow, small)


def dimmed(deck: str, card: Card, cut: Cut) -> Image.Image:
    """A card in the shade, and still easy to read."""
    bright = sprite(deck, card, cut)
    return ImageChops.multiply(bright, Image.new("RGBA", bright.size, "#c8ccc8"))


_kept_dimmed = cache(dimmed)


@cache
def miniature(deck: str, card: Card, height: int) -> Image.Image:
    """A card that is too small for more than its index."""
    return scaled(f"decks/{deck}/miniatures/{card}", height)


@cache
def suit_sign(deck: str, suit: Suit, height: int) -> Image.Image:
    return scaled(f"decks/{deck}/suits/{suit.code}", height)


@lru_cache(maxsize=4)
def stage(deck: str, win: Win) -> Image.Image:
    """The scene of a victory. Shared between threads: copy it before drawing."""
    return load(f"decks/{deck}/victories/{win}").convert("RGB")


def lay(image: Image.Image, deck: str, card: Card | None, cut: Cut, centre: Point) -> None:
    place(image, sprite(deck, card, cut), centre)


def row(count: int, cut: Cut, centre: Point, room: int) -> list[Point]:
    """The centres of cards in a row, overlapped as far as they must be to fit."""
    step = min(cut.width + 6, (room - cut.width) / max(count - 1, 1))
    return [(round(centre[0] + (index - (count - 1) / 2) * step), centre[1]) for index in range(count)]


def spread(
    image: Image.Image, deck: str, cards: Cards, cut: Cut, centre: Point, room: int, raised: Container[Card] = ()
) -> None:
    """If any card is raised, the rest are dimmed."""
    spots = row(len(cards), cut, centre, room)
    for card, (x, y), following, cover in zip_longest(cards, spots, spots[1:], cards[1:]):
        art = _kept_dimmed(deck, card, cut) if raised and card not in raised else sprite(deck, card, cut)
        corner = (x - art.width // 2, y - art.height // 2 - RAISE * (card in raised))
        # Blending is the dearest step, so leave out what the next card will cover.
        if following and (card in raised) == (cover in raised):
            showing = following[0] - x + _MARGIN + cut.width // 12
            art = art.crop((0, 0, min(showing, art.width), art.height))
        image.paste(art, corner, art)
