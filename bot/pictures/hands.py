"""Cards laid out on the baize: one hand, or several with labels."""

from PIL import Image

from bot.engine import Cards
from bot.pictures.alt import cards_alt
from bot.pictures.canvas import PAPER, WIDTH, Picture, Point, backdrop, baize, finish
from bot.pictures.deck import Cut, spread
from bot.pictures.lettering import SMALLEST, player_name, width_of, write
from bot.text.translations import Language
from bot.text.words import plain_name

Rows = tuple[tuple[str, Cards], ...]

MAX_ROWS = 5
_ROOM = WIDTH - 36
_LABEL_HEIGHT = 40
_CROWDED_STEP = 44  # forty whole cards would not fit in the limit of bytes


def hand_picture(t: Language, cards: Cards) -> Picture:
    image = backdrop("baize").copy()
    spread(image, t.deck, cards, _largest_cut(len(cards)), (WIDTH // 2, image.height // 2), _ROOM)
    return finish(image, t("Your cards: {cards}.", cards=cards_alt(t, cards)))


def _largest_cut(count: int) -> Cut:
    """The largest cards whose index and suit still show when they overlap."""
    return Cut.LARGE if count <= 10 else Cut.MEDIUM


def cards_picture(t: Language, rows: Rows) -> Picture:
    """Labelled rows of cards. Rows of a card or two, as in the draw for partners, stand side by side."""
    if not 1 <= len(rows) <= MAX_ROWS:
        raise ValueError(f"a picture holds 1 to {MAX_ROWS} rows of cards, not {len(rows)}")
    labelled = tuple((label and player_name(t, label, number), cards) for number, (label, cards) in enumerate(rows, 1))
    longest = max(len(cards) for _, cards in rows)
    if longest <= 2:
        image, lines = _side_by_side(t.deck, labelled, longest), 1
    elif len(rows) <= 2:
        image, lines = (
            _stacked(t.deck, labelled, _largest_cut(longest) if len(rows) == 1 else Cut.MEDIUM, _ROOM),
            len(rows),
        )
    else:
        image, lines = _crowded(t.deck, labelled, longest), len(rows)
    alt = " ".join(f"{plain_name(label, 80) + ': ' if label else ''}{cards_alt(t, cards)}." for label, cards in rows)
    return finish(image, alt, quality=(80, 80, 74, 64, 56)[lines - 1], sharp_colour=lines == 1)


def _side_by_side(deck: str, rows: Rows, longest: int) -> Image.Image:
    room = _ROOM // len(rows)
    cut = next((cut for cut in (Cut.LARGE, Cut.MEDIUM) if cut.width * (longest + 1) / 2 <= room - 8), Cut.SMALL)
    image = baize(_LABEL_HEIGHT + cut.height + 38)
    for index, (label, cards) in enumerate(rows):
        _under_a_label(image, deck, label, cards, cut, (18 + index * room + room // 2, 14), room - 8, room - 8)
    return image


def _stacked(deck: str, rows: Rows, cut: Cut, width: int) -> Image.Image:
    pitch = _LABEL_HEIGHT + cut.height
    image = baize(len(rows) * pitch + 38)
    for index, (label, cards) in enumerate(rows):
        _under_a_label(image, deck, label, cards, cut, (WIDTH // 2, 14 + index * pitch), width, _ROOM - 8)
    return image


def _under_a_label(
    image: Image.Image, deck: str, label: str, cards: Cards, cut: Cut, top: Point, width: int, room: int
) -> None:
    write(image, label, (top[0], top[1] + 21), 28, PAPER, room)
    spread(image, deck, cards, cut, (top[0], top[1] + _LABEL_HEIGHT + cut.height // 2), width)


def _crowded(deck: str, rows: Rows, longest: int) -> Image.Image:
    """Small cards, with the labels beside them if none would be cut short: that makes a lower picture."""
    width = min(_ROOM, Cut.SMALL.width + (longest - 1) * _CROWDED_STEP)
    room = _ROOM - width - 28
    if any(width_of(label, SMALLEST) > room for label, _ in rows):
        return _stacked(deck, rows, Cut.SMALL, width)
    pitch = Cut.SMALL.height + 8
    image = baize(len(rows) * pitch + 40)
    for index, (label, cards) in enumerate(rows):
        y = 20 + index * pitch + pitch // 2
        write(image, label, (26 + room // 2, y), 32, PAPER, room)
        spread(image, deck, cards, Cut.SMALL, (WIDTH - 26 - width // 2, y), width)
    return image
