"""Estimates of how large things are on a phone, for laying out a message that keeps its shape."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import TypeVar

from cogs.ui.blocks import Button, Row, Select

# Pixels, on a screen 390 wide.
TEXT_ROOM = 262
BUTTON_ROOM = 302
SMALL_SIZE = 13
_EMOJI = 22
NARROWEST_BUTTON = 60
BUTTON_GAP = 8
LINE_HEIGHT, SMALL_LINE_HEIGHT = 22, 18
ROW_HEIGHT, _SELECT_HEIGHT = 40, 48  # with the gap above
PICTURE_WIDTH = 265
FRAME_HEIGHT = 50  # of a container around a picture and the texts above and below it

SMALL = "-# "
_DRAWN = re.compile(r"<:\w+:\d+>|[\u231a-\u27bf\U0001f000-\U0001faff]")
_UNSEEN = re.compile(r"^-# |[*\\\u200b-\u200f\u2068\u2069\ufe0f]")
_TIME = re.compile(r"<t:\d+:R>")
_NARROW, _WIDE = frozenset(" \N{NO-BREAK SPACE}.,:;!'()·fijlrtI"), frozenset("mwMW…→⅓⅔")

Item = TypeVar("Item")


@lru_cache(maxsize=4096)
def text_width(text: str, size: int = 16) -> float:
    seen, emoji = _DRAWN.subn("", _UNSEEN.sub("", text))
    ems = sum(0.28 if c in _NARROW else 0.86 if c in _WIDE else 0.68 if c.isupper() else 0.555 for c in seen)
    return (ems + emoji * _EMOJI / 16) * size


@lru_cache(maxsize=4096)
def line_count(text: str) -> int:
    """How many lines of a phone's screen it takes, wrapped between words."""
    count = 0
    for line in text.splitlines():
        size = SMALL_SIZE if line.startswith(SMALL) else 16
        words = _TIME.sub("in 60 seconds", line.removeprefix(SMALL)).split(" ")
        count += len(_packed(words, partial(text_width, size=size), text_width(" ", size), TEXT_ROOM))
    return count


@lru_cache(maxsize=4096)
def text_height(text: str) -> int:
    heights = ((SMALL_LINE_HEIGHT if line.startswith(SMALL) else LINE_HEIGHT, line) for line in text.splitlines())
    return sum(height * line_count(line) for height, line in heights)


def controls_height(controls: Iterable[Row | Select]) -> int:
    return sum(ROW_HEIGHT if isinstance(each, Row) else _SELECT_HEIGHT for each in controls)


def small(*texts: str | None) -> list[str]:
    """Each line of these texts, in small print."""
    return [SMALL + line.removeprefix(SMALL) for text in texts if text for line in text.splitlines()]


def packed_lines(phrases: Iterable[str], joint: str = " · ", size: int = 16) -> list[str]:
    """Join phrases into lines that break only between them."""
    gap = text_width(joint, size)
    return [joint.join(line) for line in _packed(phrases, lambda each: text_width(each, size), gap, TEXT_ROOM)]


def button_width(button: Button) -> float:
    return max(NARROWEST_BUTTON, 24 + text_width(button.label, 14) + (25 if button.emoji else 0))


@lru_cache(maxsize=512)
def padded(label: str, width: int) -> str:
    """A button's label, with space on either side that brings it to about this width."""
    space = "\N{FIGURE SPACE}" * round((width - text_width(label, 14)) / 8)
    return space[: len(space) // 2] + label + space[len(space) // 2 :]


def packed_rows(buttons: Iterable[Button | None], room: int = BUTTON_ROOM) -> list[Row]:
    """Rows that do not wrap."""
    rows = _packed(filter(None, buttons), button_width, BUTTON_GAP, room)
    return [Row(tuple(row)) for row in rows]


def _packed(items: Iterable[Item], width_of: Callable[[Item], float], gap: float, room: int) -> list[list[Item]]:
    rows: list[list[Item]] = []
    left = 0.0
    for item in items:
        width = width_of(item)
        if width > left or not rows:
            rows.append([])
            left = room
        rows[-1].append(item)
        left -= width + gap
    return rows
