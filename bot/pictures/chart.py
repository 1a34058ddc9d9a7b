"""A line chart, for a rating over time or the points expected over a deal."""

import math

from PIL import Image, ImageDraw

from bot.pictures.canvas import GOLD, INK, PAPER, WIDTH, WINE, Picture, Point, disc, finish
from bot.pictures.lettering import write
from bot.translations import Language
from bot.words import plain_name

_HEIGHT = 380
_LEFT, _TOP, _RIGHT, _BOTTOM = 92, 78, 690, 322
_LINE, _AREA, _GRID, _LABEL = "#17694a", "#dfe8cd", "#cfc5a6", "#6b5a48"
_MOST_DOTS = 24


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
    low, high = span or _span_around(values)

    def height_of(value: float) -> float:
        return _BOTTOM - (min(max(value, low), high) - low) / (high - low) * (_BOTTOM - _TOP)

    across = [index / (len(values) - 1) for index in range(len(values))] if len(values) > 1 else [0.5]
    points = [(_LEFT + share * (_RIGHT - _LEFT), height_of(value)) for share, value in zip(across, values, strict=True)]
    image = Image.new("RGB", (WIDTH, _HEIGHT), PAPER)
    ImageDraw.Draw(image).polygon([*points, (points[-1][0], _BOTTOM), (points[0][0], _BOTTOM)], _AREA)
    for tick in _ticks(low, high):
        y = round(height_of(tick))
        image.paste(_GRID, (_LEFT, y, _RIGHT, y + 1))
        write(image, _figure(tick), (_LEFT - 14, y), 24, _LABEL, _LEFT - 20, "right")
    _curve(image, points)
    _dots(image, [(round(x), round(y)) for x, y in points], marks)
    write(image, title, (WIDTH // 2, 36), 32, INK, WIDTH - 48)
    write(image, x_label, ((_LEFT + _RIGHT) // 2, _BOTTOM + 32), 24, _LABEL, _RIGHT - _LEFT)
    figures = {"first": values[0], "last": values[-1], "low": min(values), "high": max(values)}
    alt = t(
        "{title}: a chart that goes from {first} to {last}. Lowest {low}, highest {high}.",
        title=plain_name(title, 100),
        **{name: _figure(value) for name, value in figures.items()},
    )
    return finish(image, alt)


def _span_around(values: tuple[float, ...]) -> tuple[float, float]:
    margin = max((max(values) - min(values)) * 0.1, 1)
    return min(values) - margin, max(values) + margin


def _ticks(low: float, high: float) -> list[float]:
    """Up to seven round numbers."""
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= 6)
    return [step * index for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _figure(value: float) -> str:
    return f"{round(value, 1) + 0:g}".replace("-", "−")


def _curve(image: Image.Image, points: list[tuple[float, float]]) -> None:
    """Drawn at twice the size and reduced, because Pillow's lines are jagged."""
    left, top = _LEFT - 4, _TOP - 4
    large = Image.new("L", (2 * (_RIGHT + 4 - left), 2 * (_BOTTOM + 4 - top)))
    doubled = [(2 * (x - left), 2 * (y - top)) for x, y in points]
    is_dense = len(points) > 100
    ImageDraw.Draw(large).line(doubled, 255, 5 if is_dense else 9, None if is_dense else "curve")
    image.paste(_LINE, (left, top), large.reduce(2))


def _dots(image: Image.Image, points: list[Point], marks: tuple[int, ...]) -> None:
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        disc(image, point, 7, _LINE)
    for index, point in enumerate(points):
        if index in marks:
            disc(image, point, 13, WINE)
            disc(image, point, 7, GOLD)
