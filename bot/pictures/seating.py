"""Where everything goes on the table, for each number of seats. The first is nearest; the rest run anticlockwise."""

from typing import NamedTuple

from bot.pictures.canvas import Point


class Place(NamedTuple):
    """The centres of one seat's things."""

    plate: Point
    card: Point
    speech: Point = (0, 0)  # nobody speaks at a table of five
    tail: Point = (0, 1)  # the way from the speech bubble to the speaker


def _at_the_side(sign: int, y: int) -> Place:
    x = 360 + sign * 250
    return Place((x, y), (360 + sign * 100, y), (x, y - 62))


_NEAR = Place((214, 248), (360, 213), (492, 248), (-1, 0))
_FAR = Place((506, 42), (360, 79), (228, 42), (1, 0))

PLACES = {
    2: (_NEAR, _FAR),
    3: (_NEAR, _at_the_side(1, 124), _at_the_side(-1, 124)),
    4: (_NEAR, _at_the_side(1, 158), _FAR, _at_the_side(-1, 158)),
    5: (
        Place((360, 258), (360, 213)),
        Place((606, 200), (458, 213)),
        Place((556, 66), (409, 79)),
        Place((164, 66), (311, 79)),
        Place((114, 200), (262, 213)),
    ),
}
STOCK = {2: (84, 120), 3: (360, 78)}
