"""The big moments of a deal: what is declared, and the count. They are painted as the table's pieces are."""

from functools import cache

from PIL import Image, ImageDraw

from bot.engine import Declaration, Win
from bot.engine.cards import THIRDS_IN_A_POINT
from bot.engine.tricks import Count
from bot.pictures.alt import count_sum, signed
from bot.pictures.canvas import GOLD, INK, MINT, PAPER, SHADE, WINE, Point, disc, place, prop, slab
from bot.pictures.deck import Cut, miniature, spread
from bot.pictures.lettering import write_on_table as write
from bot.pictures.pieces import middle
from bot.pictures.tableau import Tally
from bot.text.translations import Language
from bot.text.words import declaration_name, in_points, suit_name, win_name

TITLE_HEIGHT = 48
_MOST_IN_A_COLUMN = 4
_ROOMY = 96  # a tally of this height has a line for its sum
_SPARE = "#6f8f7c"


def declarations(image: Image.Image, t: Language, declared: tuple[tuple[str, Declaration], ...]) -> None:
    """Each with its player's name."""
    image.paste(WINE, (0, 0, image.width, image.height - 3))
    image.paste(GOLD, (0, image.height - 6, image.width, image.height - 3))
    if len(declared) == 1:
        _one_declaration(image, t, *declared[0])
        return
    columns = -(-len(declared) // _MOST_IN_A_COLUMN)
    rows = -(-len(declared) // columns)
    width, height = image.width // columns, (image.height - 10) // rows
    size = min(height - 4, 52)
    for index, (name, declaration) in enumerate(declared):
        left, y = index // rows * width + 10, 2 + index % rows * height + height // 2
        pitch = miniature(t.deck, declaration.cards[0], size).width + 2
        for slot, card in enumerate(declaration.cards):
            place(image, miniature(t.deck, card, size), (left + slot * pitch + pitch // 2, y))
        x, right = left + 4 * pitch + 4, left + width - 16
        room, what = right - x - 50, _capitalised(declaration_name(t, declaration))
        if rows == 2:
            write(image, what, (x, y - 12), 24, "white", room, "left")
            write(image, name, (x, y + 14), 20, GOLD, room, "left")
        else:
            write(image, name, (x, y), 20, GOLD, 92, "left")
            write(image, what if columns == 1 else "", (x + 106, y), 20, "white", room - 100, "left")
        write(image, signed(declaration.points), (right, y), 38 if rows == 2 else 28, GOLD, 48, "right")


def _one_declaration(image: Image.Image, t: Language, name: str, declaration: Declaration) -> None:
    y = image.height // 2 - 3
    spread(image, t.deck, declaration.cards, Cut.TINY, (104, y), 188)
    what, _, detail = _capitalised(declaration_name(t, declaration)).partition(", ")
    if not detail and len(what.split()) > 2:
        what, _, detail = what.partition(" ")
    if declaration.is_maraffa:  # the banner covers the badge
        detail = t("Trumps: {suit}", suit=suit_name(t, declaration.cards[0].suit))
    lift = 14 * bool(detail)
    write(image, name, (312, y - 20 - lift), 22, GOLD, 212)
    write(image, what, (312, y + 16 - lift), 38, "white", 212)
    write(image, detail, (312, y + 34), 24, "white", 212)
    disc(image, (464, y), 39, GOLD)
    write(image, signed(declaration.points), (463, y), 46, WINE, 70)


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def count(image: Image.Image, t: Language, sweep: Win | None, tallies: tuple[tuple[str, str, Tally], ...]) -> None:
    """Each tally comes with its players' names and colour."""
    if sweep:
        image.paste(GOLD, (0, 0, image.width, TITLE_HEIGHT - 2))
    title, size, colour = (f"{win_name(sweep)}!", 38, WINE) if sweep else (t("The count"), 28, GOLD)
    write(image, title, (image.width // 2, TITLE_HEIGHT // 2 - 3 * bool(sweep)), size, colour, image.width)
    height = (image.height - TITLE_HEIGHT) // len(tallies)
    for index, (names, colour, tally) in enumerate(tallies):
        box = (0, TITLE_HEIGHT + index * height, image.width, TITLE_HEIGHT + (index + 1) * height)
        row = image.crop(box)
        _tally(row, t, names, colour, tally)
        image.paste(row, box)


def _tally(image: Image.Image, t: Language, names: str, colour: str, tally: Tally) -> None:
    (x, y), is_roomy = middle(image), image.height >= _ROOMY
    slab(image, (x, y), (image.width - 12, image.height - 6), SHADE)
    slab(image, (452, y), (108, image.height - 6), colour)
    total = t("each") if tally.total is None else t("total {points}", points=str(tally.total).replace("-", "−"))
    if is_roomy:
        write(image, names, (18, y - 32), 24, PAPER, 370, "left")
        _coins(image, tally.taken, (32, y + 1), 14)
        write(image, count_sum(t, tally.taken), (18, y + 32), 20, MINT, 374, "left")
        write(image, signed(tally.gain), (450, y - 14), 54, "white", 96)
        write(image, total, (452, y + 30), 20, "white", 100)
    else:
        write(image, names, (18, y - 13), 22, PAPER, 290, "left")
        _coins(image, tally.taken, (29, y + 13), 11)
        write(image, in_points(tally.taken.thirds), (388, y), 28, MINT, 64, "right")
        write(image, signed(tally.gain), (450, y - 10), 32, "white", 96)
        write(image, total, (452, y + 16), 18, "white", 100)


def _coins(image: Image.Image, taken: Count, first: Point, radius: int) -> None:
    """A coin for each point: the aces, the last trick, and the thirds in threes. Spare thirds are dull."""
    whole, spare = divmod(taken.figures, THIRDS_IN_A_POINT)
    spots = ((first[0] + slot * (2 * radius + 3), first[1]) for slot in range(taken.points + 1))
    for _ in range(taken.aces):
        disc(image, spot := next(spots), radius, GOLD)
        write(image, "A", spot, 22 if radius > 11 else 18, INK, 2 * radius)
    for _ in range(whole):
        place(image, _thirds(THIRDS_IN_A_POINT, radius), next(spots))
    if taken.last_trick:
        place(image, prop("crown", 2 * radius - 4), next(spots))
    if spare:
        place(image, _thirds(spare, radius), next(spots))


@cache
def _thirds(count: int, radius: int) -> Image.Image:
    large = Image.new("RGBA", (8 * radius, 8 * radius), SHADE + "00")
    pen, whole = ImageDraw.Draw(large), (0, 0, 8 * radius - 1, 8 * radius - 1)
    pen.ellipse(whole, None, _SPARE, 4)
    for third in range(count):
        colour = GOLD if count == THIRDS_IN_A_POINT else _SPARE
        pen.pieslice(whole, 120 * third - 90, 120 * third + 30, colour, SHADE, 3)
    return large.reduce(4)
