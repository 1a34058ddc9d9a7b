"""A JPEG joined from tiles that were each encoded once, since little changes from one move to the next.

A JPEG is a run of blocks, 16 pixels square. With a restart marker before each, no block depends on another, so the
bytes of one can stand in for another's. A tile is a rectangle of blocks, painted on the cloth at its own place.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

from bot.pictures.canvas import backdrop

BLOCK = 16
WIDTH = 512  # twice the width at which a phone shows it
_ACROSS = WIDTH // BLOCK
# Markers count from 0 to 7, over and over. That divides a row, so a block's marker follows from its column.
_MARKERS = [bytes((0xFF, 0xD0 + (column - 1) % 8)) for column in range(_ACROSS)]
_ANY_MARKER = re.compile(rb"\xff[\xd0-\xd7]")
_START_OF_SCAN, _SCAN_HEADER_BYTES, _END = b"\xff\xda", 14, b"\xff\xd9"
# Coarser as the detail gets finer, for brightness and for colour. The first steps are small, or the cloth would band.
_QUANTISERS = [
    [min(first + step * (x + y), 99) for y in range(8) for x in range(8)] for first, step in ((4, 7), (4, 11))
]


class Box(NamedTuple):
    """A rectangle whose sides are whole blocks, in pixels."""

    left: int
    top: int
    width: int
    height: int


class Tile(NamedTuple):
    """A box, encoded: the bytes of each run of its blocks. A run is a row, unless the box spans the picture."""

    box: Box
    runs: tuple[bytes, ...]


def tile(box: Box, paint: Callable[..., None], *arguments: Any) -> Tile:
    """Call `paint` with the box's piece of the cloth and the arguments, and encode what it leaves."""
    image = _cloth(box)
    paint(image, *arguments)
    _, scan = _encoded(image)
    if box.width == WIDTH:  # its markers are right as they are
        return Tile(box, (_MARKERS[0] + scan,))
    blocks = _ANY_MARKER.split(scan)
    first, across = box.left // BLOCK, box.width // BLOCK
    marked = [b""] * (2 * len(blocks))
    marked[::2], marked[1::2] = _MARKERS[first : first + across] * (box.height // BLOCK), blocks
    return Tile(box, tuple(b"".join(marked[start : start + 2 * across]) for start in range(0, len(marked), 2 * across)))


def joined(height: int, tiles: Iterable[Tile]) -> bytes:
    """The cloth with the tiles on it, as a JPEG. No two tiles may overlap."""
    header, bare = _bare(height)
    blocks = list(bare)
    for box, runs in tiles:
        start = box.top // BLOCK * _ACROSS + box.left // BLOCK
        length = box.width * box.height // (BLOCK * BLOCK * len(runs))
        nothing = [b""] * length
        for run in runs:
            blocks[start : start + length] = nothing
            blocks[start] = run
            start += _ACROSS
    blocks[0] = header + blocks[0][2:]  # the first block has no marker
    blocks.append(_END)
    return b"".join(blocks)


@cache
def _bare(height: int) -> tuple[bytes, tuple[bytes, ...]]:
    header, scan = _encoded(_cloth(Box(0, 0, WIDTH, height)))
    return header, tuple(_MARKERS[place % _ACROSS] + block for place, block in enumerate(_ANY_MARKER.split(scan)))


def _cloth(box: Box) -> Image.Image:
    return backdrop("cloth").crop((box.left, box.top, box.left + box.width, box.top + box.height))


def _encoded(image: Image.Image) -> tuple[bytes, bytes]:
    """The header, and the scan, which is the blocks with markers between them."""
    file = BytesIO()
    image.save(file, "JPEG", qtables=_QUANTISERS, subsampling="4:2:0", restart_marker_blocks=1)
    data = file.getvalue()
    scan = data.index(_START_OF_SCAN) + _SCAN_HEADER_BYTES
    return data[:scan], data[scan : -len(_END)]
