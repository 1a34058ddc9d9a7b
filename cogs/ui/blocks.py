"""The parts of a screen. They compare by value, which is how delivery knows what is out of date."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from discord import ButtonStyle

from bot.pictures import Picture

BUTTONS_IN_A_ROW = 5

WINE = 0x8E2443
BAIZE = 0x2E7D5B
GOLD = 0xE0A72E
GREY = 0x747F8D


def custom_id(action: str, *parts: object) -> str:
    """Name a control. The router hands the parts to the handler of `action`."""
    return ":".join((action, *(str(int(part) if isinstance(part, bool) else part) for part in parts)))


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    emoji: str | None = None
    description: str | None = None
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    custom_id: str
    placeholder: str
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class Art:
    """A picture that is drawn only when it is about to be uploaded. A screen has at most one."""

    draw: Callable[..., Picture]
    arguments: tuple[Hashable, ...]
    keywords: tuple[tuple[str, Hashable], ...] = ()

    @classmethod
    def of(cls, draw: Callable[..., Picture], *arguments: Any, **keywords: Any) -> Art:
        return cls(draw, arguments, tuple(keywords.items()))


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Divider:
    pass


Block = str | Row | Select | Art | Download | Divider


@dataclass(frozen=True, slots=True)
class Screen:
    blocks: tuple[Block, ...]
    colour: int = WINE
    mention: int | None = None  # the one user whom it may notify

    @classmethod
    def of(cls, *blocks: Block | None, colour: int = WINE, mention: int | None = None) -> Screen:
        """Make a screen of the blocks that are not None or empty."""
        return cls(tuple(block for block in blocks if block), colour, mention)


def rows(buttons: Iterable[Button | None], width: int = BUTTONS_IN_A_ROW) -> list[Row]:
    kept = tuple(button for button in buttons if button)
    return [Row(kept[start : start + width]) for start in range(0, len(kept), width)]


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)
