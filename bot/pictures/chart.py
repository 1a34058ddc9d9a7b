"""Line charts: of a rating over time, and of the points expected over a deal."""

import math
from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.pictures.canvas import GOLD, INK, PAPER, WIDTH, WINE, Picture, Point, disc, finish
from bot.pictures.lettering import write
from bot.text.translations import Language
from bot.text.words import plain_name

_HEIGHT = 380
_LEFT, _TOP, _RIGHT, _BOTTOM = 92, 78, 690, 322
_LINE, _AREA, _GRID, _LABEL = "#17694a", "#dfe8cd", "#cfc5a6", "#6b5a48"
_FALL = "#c81e1e"
_MOST_DOTS, _MOST_LABELS, _DENSE = 24, 14, 100
_TURN_WIDTH = 0.55  # of the way from one turn to the next


def chart_picture(
    t: Language,
    title: str,
    values: tuple[float, ...],
    *,
    x_label: str,
    span: tuple[float, float] | None = None,
    marks: tuple[int, ...] = (),
) -> Picture:
    """`span` fixes the vertical axis; `marks` are the indexes of values to highlight."""
    if not values or not all(map(math.isfinite, values)):
        raise ValueError("a chart needs at least one value, and every value must be finite")
    if span and span[0] >= span[1]:
        raise ValueError("a chart's span must run from low to high")
    across = [index / (len(values) - 1) for index in range(len(values))] if len(values) > 1 else [0.5]
    image, points = _plot(t, title, x_label, zip(across, values, strict=True), span or _span_around(values))
    _dots(image, [(round(x), round(y)) for x, y in points], marks)
    return finish(image, _alt(t, title, values))


def course_picture(
    t: Language,
    title: str,
    turns: tuple[tuple[int, float, float], ...],
    end: float | None,
    numbers: tuple[int, ...],
    *,
    fewer_is_better: bool,
) -> Picture:
    """Points over a deal. A turn is its trick, or 0, with the points before and after it, and `end` is the result.

    Up is always better, and each turn that changes the points is drawn as a fall, with the next of `numbers`.
    """
    places = [turn + edge for turn in range(len(turns)) for edge in (0, _TURN_WIDTH)]
    values = [points for _, *both in turns for points in both]
    if end is not None:
        places, values = [*places, len(turns)], [*values, end]
    low, high = math.floor(min(values) - 0.3), math.ceil(max(values) + 0.3)
    if fewer_is_better:  # the margin is no reason to show points that nobody can have
        low = max(low, min(math.floor(min(values)), 0))
    span = (high, low) if fewer_is_better else (low, high)
    across = (place / places[-1] for place in places)
    image, points = _plot(t, title, t("Trick"), zip(across, values, strict=True), span, room_below=30)
    falls = iter(numbers)
    for (trick, before, after), start, stop in zip(turns, points[::2], points[1::2], strict=False):
        middle = round((start[0] + stop[0]) / 2)
        if trick and (len(turns) <= _MOST_LABELS or trick % 2):
            write(image, str(trick), (middle, _BOTTOM + 24), 24, _LABEL, 40)
        if before != after:
            _curve(image, [start, stop], _FALL, 15)
            mark = (middle + 6, round(start[1]) - 24)
            disc(image, mark, 18, _FALL)
            write(image, str(next(falls)), mark, 28, "white", 32)
    if end is not None:
        disc(image, (round(points[-1][0]), round(points[-1][1])), 8, _LINE)
    return finish(image, _alt(t, title, tuple(values)))


def _plot(
    t: Language,
    title: str,
    x_label: str,
    line: Iterable[tuple[float, float]],
    span: tuple[float, float],
    room_below: int = 0,
) -> tuple[Image.Image, list[tuple[float, float]]]:
    """Draw values, each at a share of the width, on an axis whose `span` runs from the bottom to the top."""
    bottom, top = span

    def height_of(value: float) -> float:
        return _BOTTOM - min(max((value - bottom) / (top - bottom), 0), 1) * (_BOTTOM - _TOP)

    points = [(_LEFT + share * (_RIGHT - _LEFT), height_of(value)) for share, value in line]
    image = Image.new("RGB", (WIDTH, _HEIGHT + room_below), PAPER)
    ImageDraw.Draw(image).polygon([*points, (points[-1][0], _BOTTOM), (points[0][0], _BOTTOM)], _AREA)
    for tick in _ticks(*sorted(span)):
        y = round(height_of(tick))
        image.paste(_GRID, (_LEFT, y, _RIGHT, y + 1))
        write(image, _figure(t, tick), (_LEFT - 14, y), 24, _LABEL, _LEFT - 20, "right")
    _curve(image, points, _LINE, 5 if len(points) > _DENSE else 9)
    write(image, title, (WIDTH // 2, 36), 32, INK, WIDTH - 48)
    write(image, x_label, ((_LEFT + _RIGHT) // 2, _BOTTOM + 32 + room_below), 24, _LABEL, _RIGHT - _LEFT)
    return image, points


def _alt(t: Language, title: str, values: tuple[float, ...]) -> str:
    figures = {"first": values[0], "last": values[-1], "low": min(values), "high": max(values)}
    return t(
        "{title}: a chart that goes from {first} to {last}. Lowest {low}, highest {high}.",
        title=plain_name(title, 100),
        **{name: _figure(t, value) for name, value in figures.items()},
    )


def _span_around(values: tuple[float, ...]) -> tuple[float, float]:
    margin = max((max(values) - min(values)) * 0.1, 1)
    return min(values) - margin, max(values) + margin


def _ticks(low: float, high: float) -> list[float]:
    """Up to seven round numbers."""
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= 6)
    return [step * index for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _figure(t: Language, value: float) -> str:
    rounded = round(value, 1) + 0.0
    return (f"{rounded:.0f}" if rounded.is_integer() else t.decimal(rounded)).replace("-", "−")


def _curve(image: Image.Image, points: list[tuple[float, float]], colour: str, width: int) -> None:
    """Drawn at twice the size and reduced, because Pillow's lines are jagged."""
    left, top = _LEFT - 4, _TOP - 4
    large = Image.new("L", (2 * (_RIGHT + 4 - left), 2 * (_BOTTOM + 4 - top)))
    doubled = [(2 * (x - left), 2 * (y - top)) for x, y in points]
    ImageDraw.Draw(large).line(doubled, 255, width, None if len(points) > _DENSE else "curve")
    image.paste(colour, (left, top), large.reduce(2))


def _dots(image: Image.Image, points: list[Point], marks: tuple[int, ...]) -> None:
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        disc(image, point, 7, _LINE)
    for index, point in enumerate(points):
        if index in marks:
            disc(image, point, 13, WINE)
            disc(image, point, 7, GOLD)
