"""Views in, image bytes out. Every function is pure and thread-safe."""

from dataclasses import dataclass
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.engine import Card, Cards, View, format_cards
from bot.translations import Language
from bot.words import card_name, plain_name


@dataclass(frozen=True)
class Picture:
    data: bytes
    extension: str
    alt: str


def _plain(words: str, size: tuple[int, int], kind: str) -> bytes:
    image, out = Image.new("RGB", size, "#17573f"), BytesIO()
    font = ImageFont.truetype(BytesIO((files("data") / "fonts" / "Vollkorn-Bold.ttf").read_bytes()), 30)
    ImageDraw.Draw(image).text((16, 16), words, font=font)
    image.save(out, kind)
    return out.getvalue()


def _picture(words: str, alt: str = "") -> Picture:
    return Picture(_plain(words, (720, 200), "JPEG"), "jpg", (alt or words)[:1024])


def table_picture(t: Language, view: View, names: tuple[str, ...]) -> Picture:
    return _picture(f"{t.listing(map(plain_name, names))}\n{view.score}\n{format_cards(view.trick.cards)}")


def hand_picture(t: Language, cards: Cards) -> Picture:
    return _picture(format_cards(cards), t.listing(card_name(t, card) for card in cards))


def end_picture(t: Language, view: View, names: tuple[str, ...], paid: tuple[int, ...]) -> Picture:
    return _picture(f"{t.listing(plain_name(names[seat]) for seat in paid)}\n{view.score}")


def cards_picture(t: Language, rows: tuple[tuple[str, Cards], ...]) -> Picture:
    return _picture("\n".join(f"{plain_name(label)}: {format_cards(cards)}" for label, cards in rows))


def shelves_picture(t: Language, title: str, shelves: tuple[tuple[int, str, int], ...]) -> Picture:
    return _picture("\n".join([title, *(f"{place}. {plain_name(name)} {count}" for place, name, count in shelves)]))


def chart_picture(
    t: Language,
    title: str,
    values: tuple[float, ...],
    *,
    x_label: str,
    span: tuple[float, float] | None = None,
    marks: tuple[int, ...] = (),
) -> Picture:
    return _picture(f"{title}\n{x_label}\n{values[-1]:g}")


def card_emoji(card: Card) -> bytes:
    return _plain(str(card), (128, 128), "PNG")


def warm_up() -> None:
    _picture("")
