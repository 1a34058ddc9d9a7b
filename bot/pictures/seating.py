"""Where everything goes on the table, for each number of seats. Seat 0 is nearest; the rest run anticlockwise."""

from typing import NamedTuple

from bot.pictures.canvas import Point


class Place(NamedTuple):
    plate: Point
    card: Point
    score: Point
    button: Point  # the dealer's
    speech: Point
    tail: Point  # the way from the speech bubble to the speaker


def _at_the_side(sign: int, plate_y: int, card_y: int) -> Place:
    x = 360 + sign * 258
    return Place(
        (x, plate_y), (360 + sign * 112, card_y), (x, plate_y + 47), (x - 60, plate_y + 44), (x, plate_y - 64), (0, 1)
    )


def _at_the_corner(sign: int) -> Place:
    x = 360 + sign * 104
    return Place(
        (x, 36), (360 + sign * 56, 150), (x + sign * 130, 36), (x + sign * 184, 36), (x + sign * 130, 86), (0, -1)
    )


_NEAR = Place((360, 444), (360, 327), (230, 444), (476, 444), (226, 380), (1, 1))
_FAR = Place((360, 36), (360, 153), (230, 36), (476, 36), (494, 100), (-1, -1))

PLACES = {
    2: (_NEAR, _FAR),
    3: (_NEAR, _at_the_side(1, 160, 190), _at_the_side(-1, 160, 190)),
    4: (_NEAR, _at_the_side(1, 240, 240), _FAR, _at_the_side(-1, 240, 240)),
    5: (
        _NEAR._replace(speech=(540, 444)),
        _at_the_side(1, 250, 322),
        _at_the_corner(1),
        _at_the_corner(-1),
        _at_the_side(-1, 250, 322),
    ),
}
STOCK = {2: (86, 240), 3: (360, 124)}
