"""The parts of a screen. They compare by value, which is how delivery knows what is out of date."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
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
    """A button. A link's `custom_id` is its address."""

    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False

    @classmethod
    def link(cls, label: str, url: str) -> Button:
        return cls(label, url, ButtonStyle.link)


@dataclass(frozen=True, slots=True)
class Row:
    """Up to five buttons, side by side."""

    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Option:
    """One line of a select."""

    label: str
    value: str
    emoji: str | None = None
    description: str | None = None
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    """A list to pick one option from."""

    custom_id: str
    placeholder: str
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class MemberSelect(Select):
    """A list of the server's members, which Discord fills in."""

    options: tuple[Option, ...] = ()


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
class Caption:
    """The few words that go with a picture, and what is said in their place when the picture is not there."""

    text: str
    in_full: str


@dataclass(frozen=True, slots=True)
class Download:
    """An attached file."""

    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Divider:
    """A thin line."""


Block = str | Row | Select | Art | Caption | Download | Divider


@dataclass(frozen=True, slots=True)
class Screen:
    """All that one message shows."""

    blocks: tuple[Block, ...]
    colour: int = WINE
    mentions: tuple[int, ...] = ()  # the users whom it may notify
    is_plain: bool = False

    @classmethod
    def of(cls, *blocks: Block | None, colour: int = WINE, mentions: Iterable[int] = ()) -> Screen:
        """Make a screen of the blocks that are not None or empty."""
        return cls(tuple(block for block in blocks if block), colour, tuple(mentions))

    @classmethod
    def notice(cls, text: str, *buttons: Button | None, mentions: Iterable[int] = ()) -> Screen:
        """Plain text with buttons. What must notify is sent like this, or its push notification would be empty."""
        return cls((text, *rows(buttons)), mentions=tuple(mentions), is_plain=True)

    @property
    def art(self) -> Art | None:
        return next((block for block in self.blocks if isinstance(block, Art)), None)

    def without(self, *kinds: type) -> Screen:
        kept = (block for block in self.blocks if not isinstance(block, kinds))
        if Art in kinds:
            kept = (block.in_full if isinstance(block, Caption) else block for block in kept)
        return replace(self, blocks=tuple(kept))


def rows(buttons: Iterable[Button | None], width: int = BUTTONS_IN_A_ROW) -> list[Row]:
    kept = tuple(button for button in buttons if button)
    return [Row(kept[start : start + width]) for start in range(0, len(kept), width)]


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)
