"""A tournament's standings, and a cup's bracket."""

from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.pictures.canvas import GOLD, INK, MINT, PAPER, SHADE, WIDTH, Picture, baize, disc, finish, slab
from bot.pictures.lettering import SMALLEST, write
from bot.pictures.shelves import MEDALS

MAX_LINES = 8
_HEADING, _PITCH = 108, 58
_FADED = "#8fae9e"
_COLUMNS, _MARGIN, _GAP = 3, 24, 24
NAME_ROOM = 148  # pixels, in a bracket or for each of a pair


class Line(NamedTuple):
    """One line of the standings."""

    place: int | None
    name: str
    figures: tuple[str, str]  # the one that ranks comes last


class Slot(NamedTuple):
    """One side of a match in a bracket."""

    names: tuple[str, ...] = ()  # none while it is not known
    score: str = ""
    won: bool | None = None


class _Box(NamedTuple):
    width: int
    half: int  # of its height
    size: int  # of the names


Tie = tuple[Slot, Slot]
Column = tuple[str, tuple[Tie, ...]]  # a round's name and its matches


def standings_picture(title: str, headings: tuple[str, str], lines: tuple[Line, ...], alt: str) -> Picture:
    image = baize(_HEADING + len(lines) * _PITCH + 22)
    write(image, title, (WIDTH // 2, 44), 38, GOLD, WIDTH - 64)
    for heading, x in zip(headings, (540, 676), strict=True):
        write(image, heading, (x, _HEADING - 18), SMALLEST, MINT, 130, "right")
    for index, line in enumerate(lines):
        y = _HEADING + index * _PITCH + _PITCH // 2
        slab(image, (WIDTH // 2, y), (WIDTH - 2 * _MARGIN, _PITCH - 6), SHADE)
        disc(image, (56, y), 21, MEDALS.get(line.place or 0, _FADED))
        write(image, str(line.place or "–"), (56, y), 28, INK, 36)
        write(image, line.name, (92, y), 32, PAPER, 372, "left")
        write(image, line.figures[0], (540, y), 28, MINT, 72, "right")
        write(image, line.figures[1], (676, y), 38, GOLD, 124, "right")
    return finish(image, alt, sharp_colour=False)


def bracket_picture(title: str, columns: tuple[Column, ...], alt: str) -> Picture:
    """Up to three rounds side by side. A single round, which may be a large one, is spread over the width."""
    first = columns[0][1]
    across = min(len(first), _COLUMNS) if len(columns) == 1 else len(columns)
    rows = -(-len(first) // across) if len(columns) == 1 else len(first)
    size = 24 if across == _COLUMNS else 32
    names = max(len(slot.names) or 1 for _, ties in columns for tie in ties for slot in tie)
    box = _Box((WIDTH - 2 * _MARGIN + _GAP) // max(across, 2) - _GAP, 12 + (size + 3) * names, size)
    pitch = 2 * box.half + 18
    image = baize(_HEADING + rows * pitch + 20)
    write(image, title, (WIDTH // 2, 44), 38, GOLD, WIDTH - 64)
    xs = [WIDTH // 2 + (2 * index + 1 - across) * (box.width + _GAP) // 2 for index in range(across)]
    if len(columns) == 1:
        write(image, columns[0][0], (WIDTH // 2, _HEADING - 18), 28, MINT, WIDTH - 64)
        for index, tie in enumerate(first):
            _tie(image, tie, xs[index % across], _HEADING + index // across * pitch + pitch // 2, box)
        return finish(image, alt, quality=70, sharp_colour=False)
    levels = [
        [_HEADING + (2 * n + 1) * rows * pitch // (2 * len(ties)) for n in range(len(ties))] for _, ties in columns
    ]
    for x, (before, after) in zip(xs, pairwise(levels), strict=False):
        for index, y in enumerate(after):
            _fork(image, x + (box.width + _GAP) // 2, before[2 * index], before[2 * index + 1], y)
    for x, (name, ties), ys in zip(xs, columns, levels, strict=True):
        write(image, name, (x, _HEADING - 18), 28, MINT, box.width)
        for tie, y in zip(ties, ys, strict=True):
            _tie(image, tie, x, y, box)
    return finish(image, alt, sharp_colour=False)


def _fork(image: Image.Image, x: int, top: int, bottom: int, onward: int) -> None:
    image.paste(MINT, (x - 1, top, x + 2, bottom))
    for left, y in ((x - _GAP // 2, top), (x - _GAP // 2, bottom), (x, onward)):
        image.paste(MINT, (left, y - 1, left + _GAP // 2 + 2, y + 2))


def _tie(image: Image.Image, tie: Tie, x: int, y: int, box: _Box) -> None:
    left, right, score_room = x - box.width // 2 + 10, x + box.width // 2 - 10, box.size + 16
    slab(image, (x, y), (box.width, 2 * box.half), SHADE)
    image.paste(_FADED, (left, y, right, y + 1))
    for slot, middle in zip(tie, (y - box.half // 2, y + box.half // 2), strict=True):
        colour = {True: GOLD, False: _FADED, None: PAPER}[slot.won]
        for index, name in enumerate(slot.names):
            level = middle + (2 * index + 1 - len(slot.names)) * (box.size + 3) // 2
            write(image, name, (left, level), box.size, colour, right - left - score_room * bool(slot.score), "left")
        if slot.score:
            write(image, slot.score, (right, middle), box.size + 6, colour, score_room - 2, "right")
