"""A screen turned into what discord.py sends."""

from __future__ import annotations

import hashlib
import logging
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import takewhile
from typing import Any, cast

import discord
from discord import ui

from cogs.delivery.drawing import FOR_ANSWERS, Easel
from cogs.ui.blocks import Art, Block, Divider, Download, Row, Screen, Select

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Upload:
    """A picture that a message already has."""

    art: Art
    filename: str
    alt: str
    id: int | None = None

    def to_dict(self) -> dict[str, object]:
        """Stand in for an attachment that an edit keeps."""
        return {"id": self.id, "filename": self.filename}


@dataclass(slots=True)
class Payload:
    view: ui.LayoutView
    mentions: discord.AllowedMentions
    files: list[discord.File] = field(default_factory=list)
    upload: Upload | None = None

    @property
    def keeps_picture(self) -> bool:
        return self.upload is not None and self.upload.id is not None

    def for_send(self) -> dict[str, Any]:
        return {"view": self.view, "allowed_mentions": self.mentions} | ({"files": self.files} if self.files else {})

    def for_edit(self) -> dict[str, Any]:
        attachments = [*self.files, self.upload] if self.keeps_picture else self.files
        return {"view": self.view, "allowed_mentions": self.mentions, "attachments": attachments}

    def uploaded_to(self, message: object) -> Upload | None:
        """The picture as the message now holds it. Discord gives its id in the gallery, not among the attachments."""
        if self.upload is None or not isinstance(message, discord.Message):
            return None
        parts = (part for container in message.components for part in getattr(container, "children", ()))
        gallery = next((part for part in parts if isinstance(part, discord.MediaGalleryComponent)), None)
        media_id = gallery.items[0].media.attachment_id if gallery else None
        media_id = media_id or next((a.id for a in message.attachments if a.filename == self.upload.filename), None)
        return replace(self.upload, id=media_id) if media_id else None


async def render(screen: Screen, *, files: bool, kept: Upload | None = None, easel: Easel = FOR_ANSWERS) -> Payload:
    """Build a fresh view. Without `files`, pictures and downloads are left out."""
    mentions = discord.AllowedMentions.none()
    if screen.mention:
        mentions.users = [discord.Object(screen.mention)]
    payload = Payload(ui.LayoutView(timeout=None), mentions)
    container: ui.Container[ui.LayoutView] = ui.Container(accent_colour=screen.colour)
    # The controls at the foot stand outside the container, where a phone has room for one more button in a row.
    foot = list(takewhile(lambda block: isinstance(block, Row | Select), reversed(screen.blocks)))[::-1]
    for block in screen.blocks[: len(screen.blocks) - len(foot)]:
        if isinstance(block, Art):
            if files and (upload := await _picture(payload, block, kept, easel)):
                item = discord.MediaGalleryItem(f"attachment://{upload.filename}", description=upload.alt)
                container.add_item(ui.MediaGallery(item))
        elif isinstance(block, Download):
            if files:
                payload.files.append(discord.File(BytesIO(block.content), block.name))
                container.add_item(ui.File(f"attachment://{block.name}"))
        else:
            container.add_item(_item(block))
    for part in (container, *map(_item, foot)):
        payload.view.add_item(part)
    payload.view.stop()  # or discord.py would keep it, and time it out; the router handles every click
    return payload


async def _picture(payload: Payload, art: Art, kept: Upload | None, easel: Easel) -> Upload | None:
    if kept and kept.art == art:
        payload.upload = kept
        return kept
    try:
        picture = await easel.draw(art)
    except Exception:
        log.exception("A picture could not be drawn, so its message goes out as text")
        return None
    if picture is None:
        return None
    # Clients cache by name, so a new picture needs a new one.
    filename = f"{hashlib.blake2b(picture.data, digest_size=6).hexdigest()}.{picture.extension}"
    payload.files.append(discord.File(BytesIO(picture.data), filename))
    payload.upload = Upload(art, filename, picture.alt)
    return payload.upload


def _item(block: Block) -> ui.Item[Any]:
    match block:
        case Row(buttons):
            return ui.ActionRow(
                *(
                    ui.Button(label=b.label, custom_id=b.custom_id, style=b.style, emoji=b.emoji, disabled=b.disabled)
                    for b in buttons
                )
            )
        case Select(name, placeholder, options):
            choices = [
                discord.SelectOption(
                    label=o.label, value=o.value, emoji=o.emoji, description=o.description, default=o.chosen
                )
                for o in options
            ]
            return ui.ActionRow(ui.Select(custom_id=name, placeholder=placeholder, options=choices))
        case Divider():
            return ui.Separator()
    return ui.TextDisplay(cast(str, block))
