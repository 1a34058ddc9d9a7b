"""Where everything goes on the table, for each number of seats. The first is nearest; the rest run anticlockwise."""

from typing import NamedTuple

from bot.pictures.canvas import Point
from bot.pictures.mosaic import WIDTH, Box

HAND_HEIGHT = 144
FOOT = 16  # of a table with no hand beneath it
BANNER = Box(0, 0, WIDTH, 128)
ROW_HEIGHT = 144
_LEFT, _UP = (-1, 0), (0, -1)


class Place(NamedTuple):
    """One seat's things."""

    plate: Box
    card: Box
    speech: Box | None = None
    tail: Point = _UP  # the way from the speech to the speaker
    drawn: Box | None = None


class Seating(NamedTuple):
    """A table. Only the monte, which is gone by the first card, lies where something else does."""

    height: int
    places: tuple[Place, ...]
    last_trick: Box | None = None
    badge: Box | None = None  # trumps, or the contract
    stock: Box | None = None  # or the monte
    drawn_labels: tuple[Box, ...] = ()


def _card(left: int, top: int) -> Box:
    return Box(left, top, 96, 144)


def _small_card(left: int, top: int) -> Box:
    return Box(left, top, 80, 112)


def _sides(card_top: int, plate_top: int) -> tuple[Place, Place]:
    """On the right and on the left."""
    right, left = (
        Place(Box(edge, plate_top, 112, 64), _card(card, card_top), Box(edge, plate_top + 64, 112, 48))
        for edge, card in ((400, 304), (0, 112))
    )
    return right, left


def _near(foot: int, speech_width: int = 112) -> Place:
    return Place(Box(16, foot - 48, 192, 48), _card(208, foot - 144), Box(304, foot - 48, speech_width, 48), _LEFT)


_FAR = Place(Box(304, 0, 192, 48), _card(208, 16), Box(304, 48, 112, 48))
_RIGHT_OF_FOUR, _LEFT_OF_FOUR = _sides(96, 128)

SEATINGS = {
    2: Seating(
        304,
        (
            _near(304, 96)._replace(drawn=_small_card(416, 192)),
            _FAR._replace(drawn=_small_card(416, 48)),
        ),
        last_trick=Box(0, 0, 112, 128),
        stock=Box(0, 128, 112, 128),
        drawn_labels=(Box(400, 160, 112, 32),),
    ),
    3: Seating(
        272,
        (_near(272, 128), *_sides(48, 96)),
        last_trick=Box(0, 0, 112, 96),
        badge=Box(400, 0, 112, 96),
        stock=Box(112, 32, 288, 160),
    ),
    4: Seating(
        304,
        (_near(304), _RIGHT_OF_FOUR, _FAR, _LEFT_OF_FOUR),
        last_trick=Box(0, 0, 112, 128),
        badge=Box(416, 48, 96, 80),
    ),
    5: Seating(
        352,
        (
            Place(Box(176, 304, 160, 48), _card(208, 160)),
            Place(Box(400, 208, 112, 64), _card(304, 160)),
            Place(Box(352, 112, 160, 48), _card(256, 16)),
            Place(Box(0, 112, 160, 48), _card(160, 16)),
            Place(Box(0, 208, 112, 64), _card(112, 160)),
        ),
        last_trick=Box(0, 0, 112, 112),
    ),
}


def in_a_row(seats: int, top: int) -> tuple[Place, ...]:
    """Names over small cards, to leave room for a big moment. Play runs from left to right, and ends at the nearest."""
    width = 128 if seats < 5 else 96
    lefts = [(WIDTH - seats * width) // 2 + (seat - 1) % seats * width for seat in range(seats)]
    return tuple(Place(Box(left, top, width, 32), Box(left, top + 32, width, 112)) for left in lefts)


def _with_speech(place: Place) -> Place:
    return place._replace(speech=place.plate._replace(top=place.plate.top + ROW_HEIGHT))


def _with_a_draw(left: int) -> Place:
    top = BANNER.height
    played, drawn = Box(left, top + 32, 96, 112), Box(left + 96, top + 32, 96, 112)
    return Place(Box(left, top, 192, 32), played, Box(left, top + ROW_HEIGHT, 96, 32), drawn=drawn)


# The games with declarations, while those are on show.
UNDER_THE_BANNER = {
    2: Seating(
        SEATINGS[2].height,
        (_with_a_draw(288), _with_a_draw(32)),
        drawn_labels=tuple(Box(left, BANNER.height + ROW_HEIGHT, 96, 32) for left in (128, 384)),
    ),
    4: Seating(SEATINGS[4].height, tuple(map(_with_speech, in_a_row(4, BANNER.height)))),
}
