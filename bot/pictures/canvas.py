"""The shipped art, the colours, and the few strokes that every picture is made of."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import BinaryIO

from PIL import Image, ImageDraw

DATA = files("data")
WIDTH = 720  # a little over twice the width at which a phone shows it
MAX_BYTES = 100_000
MAX_ALT_LENGTH = 1024  # Discord's limit

Point = tuple[int, int]
Size = tuple[int, int]

INK = "#2b1a14"
PAPER = "#fdf6e3"
GOLD = "#ffcf4a"
WINE = "#9c1c38"
MINT = "#bfe3cf"
SHADE = "#0b2e20"
SIDE_COLOURS = ("#2268c4", "#cf5f0a")  # the blue and orange of the messages' partnership marks


@dataclass(frozen=True)
class Picture:
    """An encoded image, with the words that stand for it."""

    data: bytes
    extension: str
    alt: str

    @classmethod
    def jpeg(cls, data: bytes, alt: str) -> Picture:
        return cls(data, "jpg", alt if len(alt) <= MAX_ALT_LENGTH else alt[: MAX_ALT_LENGTH - 1] + "…")


def finish(image: Image.Image, alt: str, *, quality: int = 80, sharp_colour: bool = True) -> Picture:
    """Encode as JPEG, which is several times quicker than PNG or WebP. Full-size chroma keeps red indexes sharp.

    Callers choose a quality that fits the first time; the lower ones hold the limit whatever was drawn.
    """
    for attempt in (quality, quality * 2 // 3, quality // 4):
        with _file_in_memory() as file:
            image.save(file, "JPEG", quality=attempt, subsampling="4:4:4" if sharp_colour else "4:2:0")
            file.seek(0)
            encoded = file.read()
        if len(encoded) <= MAX_BYTES:
            break
    return Picture.jpeg(encoded, alt)


def _file_in_memory() -> BinaryIO:
    """Pillow lets other threads run while it encodes only if the file has a descriptor, which takes Linux."""
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):
            return os.fdopen(os.memfd_create("picture"), "r+b", buffering=0)
    return BytesIO()


def load(name: str) -> Image.Image:
    return Image.open(BytesIO((DATA / f"{name}.webp").read_bytes())).convert("RGBA")


@cache
def backdrop(name: str) -> Image.Image:
    """Shared between threads: copy it before drawing."""
    return load(f"scenery/{name}").convert("RGB")


def baize(height: int) -> Image.Image:
    """A fresh table of any height, made by repeating the middle line of a low one."""
    low = backdrop("baize")
    half = min(height, low.height) // 2
    band = low.crop((0, half, WIDTH, half + 1)).resize((WIDTH, 32), Image.Resampling.NEAREST)
    image = Image.new("RGB", (WIDTH, height), None)
    for top in range(half, height - half, band.height):
        image.paste(band, (0, top))
    image.paste(low.crop((0, 0, WIDTH, half)))
    image.paste(low.crop((0, low.height - half, WIDTH, low.height)), (0, height - half))
    return image


@cache
def prop(name: str, height: int) -> Image.Image:
    return scaled(f"scenery/{name}", height)


def scaled(name: str, height: int) -> Image.Image:
    full = load(name)
    return full.resize((round(full.width * height / full.height), height), Image.Resampling.LANCZOS)


def place(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    image.paste(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2), sprite)


def slab(image: Image.Image, centre: Point, size: Size, colour: str, radius: int = 12) -> None:
    """A rectangle with smooth, round corners, which Pillow does not draw."""
    left, top = centre[0] - size[0] // 2, centre[1] - size[1] // 2
    right, bottom = left + size[0], top + size[1]
    image.paste(colour, (left + radius, top, right - radius, bottom))
    image.paste(colour, (left, top + radius, right, bottom - radius))
    corners = ((x, y) for y in (top, bottom - radius) for x in (left, right - radius))
    for corner, quarter in zip(corners, _quarters(radius), strict=True):
        image.paste(colour, corner, quarter)


def disc(image: Image.Image, centre: Point, radius: int, colour: str) -> None:
    slab(image, centre, (2 * radius, 2 * radius), colour, radius)


@cache
def _quarters(radius: int) -> tuple[Image.Image, ...]:
    large = Image.new("L", (8 * radius, 8 * radius))
    ImageDraw.Draw(large).ellipse((0, 0, 8 * radius - 1, 8 * radius - 1), 255)
    circle = large.reduce(4)
    return tuple(circle.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))
