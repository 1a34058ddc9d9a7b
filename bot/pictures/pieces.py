"""The things on the table. Each function paints one of them over the whole of its own piece of the cloth."""

from functools import cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.engine import Card, Cards, Suit
from bot.pictures.canvas import GOLD, INK, MINT, PAPER, WINE, Point, Size, backdrop, disc, place, prop, slab
from bot.pictures.deck import RAISE, Cut, dimmed, lay, miniature, row, spread, sprite, suit_sign
from bot.pictures.lettering import SMALLEST_ON_THE_TABLE, fit, width_of
from bot.pictures.lettering import write_on_table as write

PLATE_MARGIN = 18  # of a plate's box, that its name cannot use
DEALERS_ROOM = 26
_LOUD = "#d81f2a"
_PANEL = "#0e3d2b"
_MINIATURE = 44
_MOST_HELD_LARGE = 13  # with more, the next card would cover the index
# Each seat's place in the last trick, across from its middle and as a share of the way down.
_IN_THEIR_PLACES = {
    2: ((0, 1), (0, 0)),
    3: ((0, 1), (34, 0), (-34, 0)),
    4: ((0, 1), (34, 0.5), (0, 0), (-34, 0.5)),
    5: ((0, 1), (34, 1), (17, 0), (-17, 0), (-34, 1)),
}


def middle(image: Image.Image) -> Point:
    return image.width // 2, image.height // 2


def played_card(image: Image.Image, deck: str, card: Card, is_winning: bool, is_beaten: bool) -> None:
    """A card that has lost a finished trick is dimmed."""
    cut, (x, y) = _cut_for(image), middle(image)
    if is_winning:
        slab(image, (x, y), (cut.width + 10, cut.height + 10), GOLD, 10)
    art = dimmed(deck, card, cut) if is_beaten else sprite(deck, card, cut)
    if is_winning:  # its shadow would dull the gold
        art = art.crop((5, 5, art.width - 5, art.height - 5))
    place(image, art, (x, y))
    if is_winning:
        crown = prop("crown", cut.width // 3)
        place(image, crown, (x + (cut.width - crown.width) // 2 + 4, y - (cut.height - crown.height) // 2 - 2))


def empty_place(image: Image.Image, is_next: bool) -> None:
    cut = _cut_for(image)
    large = Image.new("RGBA", (cut.width * 3, cut.height * 3), GOLD + "00")
    fill, edge, width = (GOLD + "28", GOLD, 9) if is_next else ("#00000014", MINT + "38", 5)
    ImageDraw.Draw(large).rounded_rectangle((3, 3, large.width - 4, large.height - 4), 24, fill, edge, width)
    place(image, large.reduce(3), middle(image))


def _cut_for(image: Image.Image) -> Cut:
    return Cut.PLAYED if image.height > Cut.PLAYED.height else Cut.TINY


def plate(image: Image.Image, name: str, colour: str, is_on_turn: bool, dealers_mark: str) -> None:
    """A tall plate has a second line, for the end of a long name and the dealer's mark."""
    (x, y), is_tall = middle(image), image.height > 48
    width, height = image.width - 12, max(image.height - 14, 26)
    rim, radius = (4 if height > 26 else 3) if is_on_turn else 1, 12
    slab(image, (x, y), (width + 2 * rim, height + 2 * rim), GOLD if is_on_turn else MINT, radius + rim)
    slab(image, (x, y), (width, height), colour, radius)
    room, rest = image.width - PLATE_MARGIN, ""
    if is_tall and " " in name and width_of(name, SMALLEST_ON_THE_TABLE) > room:
        name, _, rest = name.rpartition(" ")
    beside = DEALERS_ROOM * bool(dealers_mark)
    if is_tall and (rest or dealers_mark):
        write(image, name, (x, y - 12), 22, "white", room)
        write(image, rest, (x - beside // 2, y + 11), 18, "white", room - beside)
        mark = (x + (32 if rest else 0), y + 12)
    else:
        write(image, name, (x - beside // 2, y), 24 if height > 26 else 20, "white", room - beside)
        mark = (x + width // 2 - 16, y)
    if dealers_mark:
        disc(image, mark, 11, PAPER)
        write(image, dealers_mark, mark, 18, WINE, 22)


def speech(image: Image.Image, words: str, is_loud: bool, tail: Point) -> None:
    x, y = middle(image)
    if is_loud:
        place(image, _burst(image.size), (x, y))
        write(image, words, (x, y), 28 if image.height > 32 else 20, "white", image.width - 22)
        return
    words, size = fit(words, 20, image.width - 28, SMALLEST_ON_THE_TABLE)
    width, height = width_of(words, size) + 16, min(30, image.height - 8)
    x += tail[0] * (image.width - width - 18) // 2
    y += tail[1] * (image.height - height - 14) // 2
    slab(image, (x, y), (width, height), _PANEL, 11)
    base = (x + tail[0] * width // 2, y + tail[1] * height // 2)
    corners = [(base[0] + 7 * across, base[1] + 7 * down) for across, down in (tail, tail[::-1], (-tail[1], -tail[0]))]
    ImageDraw.Draw(image).polygon(corners, _PANEL)
    write(image, words, (x, y), size, MINT, width)


@cache
def _burst(size: Size) -> Image.Image:
    """A shout, as comics draw it."""
    across, down, spikes = 2 * size[0], 2 * size[1], 18
    corners = []
    for step in range(2 * spikes):
        angle, inset = step * pi / spikes, 4 + step % 2 * down // 4
        # Squarer than an ellipse, to hold a word.
        x, y = (abs(part) ** 0.75 * (1 if part > 0 else -1) for part in (cos(angle), sin(angle)))
        corners.append((across + x * (across - inset), down + y * (down - inset)))
    large = Image.new("RGBA", (2 * across, 2 * down), GOLD + "00")
    pen = ImageDraw.Draw(large)
    pen.polygon(corners, _LOUD)
    pen.line([*corners, *corners[:2]], GOLD, 7, "curve")
    return large.reduce(4)


def last_trick(image: Image.Image, deck: str, label: str, cards: Cards, winner: int) -> None:
    """The cards, and the winner among them, are counted from the nearest seat."""
    x, height = image.width // 2, _MINIATURE if image.height > 112 else _MINIATURE - 6
    top, foot = 29 + height // 2, image.height - 8 - height // 2
    slab(image, (x - 10, image.height // 2 - 11), (image.width + 20, image.height + 18), _PANEL)
    write(image, label, (x, 15), 18, MINT, image.width - 8)
    spots = [(x + across, round(top + down * (foot - top))) for across, down in _IN_THEIR_PLACES[len(cards)]]
    won = miniature(deck, cards[winner], height)
    slab(image, spots[winner], (won.width + 7, height + 6), GOLD, 6)
    for card, spot in zip(cards, spots, strict=True):
        place(image, miniature(deck, card, height), spot)


def trumps(image: Image.Image, deck: str, label: str, suit: Suit) -> None:
    x = image.width // 2
    slab(image, middle(image), (image.width - 10, image.height - 6), GOLD)
    slab(image, middle(image), (image.width - 14, image.height - 10), PAPER, 10)
    place(image, suit_sign(deck, suit, 48), (x, 32))
    write(image, label, (x, image.height - 17), 18, INK, image.width - 16)


def contract(image: Image.Image, deck: str, label: str, called: Card | None) -> None:
    x = image.width // 2
    height = image.height - 12 if called else 34
    slab(image, (x, 6 + height // 2), (image.width - 12, height), WINE)
    write(image, label, (x, 23), 22, "white", image.width - 20)
    if called:
        place(image, miniature(deck, called, _MINIATURE), (x, 61))


def stock(image: Image.Image, deck: str, size: int) -> None:
    x, y = middle(image)
    for depth in range(-(-size // 7), 0, -1):
        lay(image, deck, None, Cut.TINY, (x + 3 * depth - 6, y + 3 * depth - 6))
    disc(image, (x - 3, y - 3), 21, PAPER)
    write(image, str(size), (x - 3, y - 3), 28, INK, 38)


def monte(image: Image.Image, deck: str, label: str, cards: tuple[Card | None, ...]) -> None:
    x = image.width // 2
    write(image, label, (x, 20), 22, MINT, image.width)
    for card, spot in zip(cards, row(len(cards), Cut.TINY, (x, 92), image.width - 10), strict=True):
        lay(image, deck, card, Cut.TINY, spot)


def caption(image: Image.Image, words: str) -> None:
    write(image, words, middle(image), 20, MINT, image.width - 4)


def held_cards(image: Image.Image, deck: str, cards: Cards, playable: frozenset[Card]) -> None:
    """The viewer's cards, on the edge of the table."""
    edge = backdrop("edge")
    image.paste(edge, (0, image.height - edge.height))
    cut = Cut.SMALL if len(cards) <= _MOST_HELD_LARGE else Cut.TINY
    spread(image, deck, cards, cut, (image.width // 2, RAISE + 4 + Cut.SMALL.height // 2), image.width - 14, playable)
