"""Text that always fits its place, in whatever script it came."""

import re
import unicodedata
from functools import cache, lru_cache, partial
from importlib.resources import files
from io import BytesIO
from threading import Lock
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.canvas import Point
from bot.text.translations import Language
from bot.text.words import COMPUTER_NAMES, MAX_NAME_LENGTH, computer_label, plain_name, told_apart

SMALLEST = 22  # in a picture 720 pixels wide
SMALLEST_ON_THE_TABLE = 18  # which has fewer pixels
SIZES = (SMALLEST_ON_THE_TABLE, 20, SMALLEST, 24, 28, 32, 38, 46, 54)
_FONTS = files("data") / "fonts"
_LONGEST = 400  # characters looked at; far more than any picture has room for
_FREETYPE = Lock()  # a face serves one thread at a time


class Stamp(NamedTuple):
    """A drawn letter or line, and its offset from the point at which it is written."""

    mask: Image.Image
    left: int
    top: int
    advance: float


@cache
def _characters() -> frozenset[str]:
    return frozenset((_FONTS / "characters.txt").read_text(encoding="utf-8"))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every host has, so a picture is the same everywhere.
    source = BytesIO((_FONTS / "Vollkorn-Bold.ttf").read_bytes())
    return ImageFont.truetype(source, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int) -> Stamp:
    """FreeType is slow, so a name never seen before is put together from letters already drawn."""
    with _FREETYPE:
        font = _font(size)
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls")
        return Stamp(mask, left, top, font.getlength(character))


def drawable(text: str) -> str:
    """The text without emoji or stacked accents, and with an ellipsis for each run of letters that the font lacks."""
    composed = unicodedata.normalize("NFC", plain_name(text[:_LONGEST], _LONGEST)) if text.strip() else ""
    return re.sub(r"…[… ]*…", "…", " ".join("".join(map(_nearest, composed)).split()))


def _nearest(character: str) -> str:
    if unicodedata.category(character)[0] in "MC":
        return ""
    if character in _characters():
        return character
    # Decorative alphabets decompose into plain letters.
    parts = (part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part))
    return "".join(part for part in parts if part in _characters()).strip() or ("…" if character.isalnum() else " ")


def player_name(t: Language, name: str, number: int) -> str:
    """A name that can be drawn, or else the player's number."""
    kept = drawable(name)
    is_lost = not any(map(str.isalnum, kept)) and (kept != name.strip() or not kept)
    return t("Player {number}", number=number) if is_lost else kept


@lru_cache(maxsize=2048)
def player_names(t: Language, names: tuple[str, ...], room: int, smallest: int = SMALLEST) -> tuple[str, ...]:
    """Names that are still told apart when each is drawn in so many pixels."""
    drawn = [player_name(t, name, number) for number, name in enumerate(names, 1)]
    computers = {computer_label(t, seat) for seat in range(len(COMPUTER_NAMES))}
    people = [place for place, name in enumerate(drawn) if name not in computers]
    for limit in range(MAX_NAME_LENGTH, 4, -1):
        short = dict(zip(people, told_apart(t, [drawn[place] for place in people], limit), strict=True))
        if all(width_of(name, smallest) <= room for name in short.values()):
            break
    return tuple(short.get(place, name) for place, name in enumerate(drawn))


def width_of(text: str, size: int) -> int:
    return round(sum(_glyph(character, size).advance for character in text))


def fit(text: str, size: int, room: int, smallest: int = SMALLEST) -> tuple[str, int]:
    """Shrink the text until it fits, and past the smallest size cut it short."""
    text = drawable(text)
    natural = width_of(text, smallest)
    for smaller in reversed(SIZES):
        if (
            smallest <= smaller <= size
            and natural * smaller <= room * smallest * 1.05
            and width_of(text, smaller) <= room
        ):
            return text, smaller
    left = float(room - width_of("…", smallest))
    for length, character in enumerate(text):
        left -= _glyph(character, smallest).advance
        if left < 0:
            return text[:length].rstrip(" …") + "…", smallest
    return text, smallest


def write(
    image: Image.Image,
    text: str,
    at: Point,
    size: int,
    colour: str,
    room: int,
    align: Literal["left", "centre", "right"] = "centre",
    *,
    smallest: int = SMALLEST,
) -> None:
    """Write one line, with the middle of its capitals level with `at`."""
    line = _line(text[:_LONGEST], size, room, smallest)
    x = round(at[0] - line.advance * {"left": 0, "centre": 0.5, "right": 1}[align])
    image.paste(colour, (x + line.left, at[1] + line.top), line.mask)


@lru_cache(maxsize=512)
def _line(text: str, size: int, room: int, smallest: int) -> Stamp:
    text, size = fit(text, size, room, smallest)
    width, margin = width_of(text, size), size // 4
    mask = Image.new("L", (width + 2 * margin, size + 2 * margin))
    x = float(margin)
    for character in text:
        glyph = _glyph(character, size)
        mask.paste(255, (round(x) + glyph.left, size + glyph.top), glyph.mask)
        x += glyph.advance
    return Stamp(mask, -margin, round(size * 0.33) - size, width)


write_on_table = partial(write, smallest=SMALLEST_ON_THE_TABLE)


def load_lettering() -> None:
    common = drawable("".join(map(chr, range(33, 127))) + " …−–·àèéìòùčćđšžČĆĐŠŽ")
    for size in SIZES:
        width_of(common, size)
