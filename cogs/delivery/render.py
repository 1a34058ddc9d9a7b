"""A screen turned into what discord.py sends."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from functools import lru_cache
from io import BytesIO
from itertools import takewhile
from typing import Any

import discord
from discord import ComponentType as Kind

from cogs.ui.blocks import Art, Block, Button, Caption, Download, MemberSelect, Option, Row, Screen, Select

Component = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Image:
    """A message's picture: freshly drawn, with its `data`, or already on Discord, with its `id`."""

    art: Art | None  # None if it is known only from the message
    filename: str
    alt: str
    data: bytes = b""
    id: int | None = None

    @classmethod
    def draw(cls, art: Art) -> Image:
        picture = art.draw(*art.arguments, **dict(art.keywords))
        # Clients cache by name, so a new picture needs a new one.
        name = hashlib.blake2b(picture.data, digest_size=6).hexdigest()
        return cls(art, f"{name}.{picture.extension}", picture.alt, picture.data)

    @classmethod
    def on(cls, message: object, art: Art | None = None) -> Image | None:
        """The picture that a message holds. Discord gives its id in the gallery, not among the attachments."""
        if not isinstance(message, discord.Message):
            return None
        parts = (part for container in message.components for part in getattr(container, "children", ()))
        item = next((part.items[0] for part in parts if isinstance(part, discord.MediaGalleryComponent)), None)
        if item is None:
            return None
        filename = item.media.url.partition("?")[0].rpartition("/")[2]
        media_id = item.media.attachment_id or next((a.id for a in message.attachments if a.filename == filename), None)
        return cls(art, filename, item.description or "", id=media_id) if media_id else None

    def or_kept(self, kept: Image | None) -> Image:
        """The same picture need not be uploaded again."""
        return replace(self, data=b"", id=kept.id) if kept and kept.filename == self.filename else self

    def to_dict(self) -> dict[str, object]:
        """Stand in for an attachment that an edit keeps."""
        return {"id": str(self.id), "filename": self.filename}


class Payload:
    """The arguments of one request. `image` goes where the screen has its `Art`."""

    def __init__(self, screen: Screen, image: Image | None = None) -> None:
        screen = screen if image else screen.without(Art)
        self._kept = [image] if image and image.id else []
        named = [(block.name, block.content) for block in screen.blocks if isinstance(block, Download)]
        named += [(image.filename, image.data)] if image and image.data else []
        self._files = [discord.File(BytesIO(content), name) for name, content in named]
        mentions = discord.AllowedMentions.none()
        if screen.mentions:
            mentions.users = [discord.Object(user_id) for user_id in screen.mentions]
        # The controls at the foot stand outside the container, where a phone has room for one more button in a row.
        foot = list(takewhile(lambda block: isinstance(block, Row | Select), reversed(screen.blocks)))[::-1]
        body = [block for block in screen.blocks[: len(screen.blocks) - len(foot)] if not _is_blank(block)]
        components = [_component(block, image) for block in foot]
        self._arguments: dict[str, Any] = {"allowed_mentions": mentions}
        if screen.is_plain:
            self._arguments["content"] = "\n".join(map(str, body))
        else:
            inside = [_component(block, image) for block in body or ["…"]]
            components.insert(0, {"type": Kind.container.value, "accent_color": screen.colour, "components": inside})
        self._arguments["view"] = _Components(components, is_v2=not screen.is_plain)

    def for_send(self) -> dict[str, Any]:
        return self._arguments | ({"files": self._files} if self._files else {})

    def for_edit(self) -> dict[str, Any]:
        return self._arguments | {"attachments": [*self._files, *self._kept]}


class _Components(discord.ui.LayoutView):
    """Ready-made components. Building discord.py's own items would be the larger part of answering a tap."""

    def __init__(self, components: list[Component], *, is_v2: bool) -> None:
        super().__init__(timeout=None)
        self._ready, self._is_v2 = components, is_v2
        self.stop()  # or discord.py would keep it, and time it out; the router handles every click

    def to_components(self) -> list[Component]:
        return self._ready

    def has_components_v2(self) -> bool:
        return self._is_v2


def _is_blank(block: Block) -> bool:
    """Discord refuses a message with an empty text, and a picture may need no caption."""
    return not (block.text if isinstance(block, Caption) else block)


def _component(block: Block, image: Image | None) -> Component:
    match block:
        case str():
            return {"type": Kind.text_display.value, "content": block}
        case Caption(text):
            return _component(text, image)
        case Row(buttons):
            return {"type": Kind.action_row.value, "components": list(map(_button, buttons))}
        case MemberSelect(name, placeholder):
            members = {"type": Kind.user_select.value, "custom_id": name, "placeholder": placeholder}
            return {"type": Kind.action_row.value, "components": [members]}
        case Select(name, placeholder, options):
            select = {"custom_id": name, "placeholder": placeholder, "options": list(map(_option, options))}
            return {"type": Kind.action_row.value, "components": [{"type": Kind.string_select.value, **select}]}
        case Art() if image:
            item = {"media": {"url": f"attachment://{image.filename}"}, "description": image.alt}
            return {"type": Kind.media_gallery.value, "items": [item]}
        case Download(name):
            return {"type": Kind.file.value, "file": {"url": f"attachment://{name}"}}
    return {"type": Kind.separator.value}


def _button(button: Button) -> Component:
    target = "url" if button.style is discord.ButtonStyle.link else "custom_id"
    fixed = {"type": Kind.button.value, "style": button.style.value, target: button.custom_id}
    return fixed | {"disabled": button.disabled} | _present(label=button.label, emoji=_emoji(button.emoji))


def _option(option: Option) -> Component:
    fixed = {"label": option.label, "value": str(option.value), "default": option.chosen}
    return fixed | _present(description=option.description, emoji=_emoji(option.emoji))


def _present(**fields: object) -> Component:
    return {name: value for name, value in fields.items() if value}


@lru_cache(maxsize=256)
def _emoji(text: str | None) -> Component | None:
    emoji = discord.PartialEmoji.from_str(text) if text else None
    return _present(name=emoji.name, id=emoji.id and str(emoji.id)) if emoji else None
