"""Messages as Discord keeps them: who may see each, and which files it holds."""

import re
import time
from dataclasses import dataclass, field

from tests.harness.loopback import components as parts
from tests.harness.loopback import shapes
from tests.harness.loopback.errors import ApiError, AttachmentGone, require
from tests.harness.loopback.places import Channel
from tests.harness.loopback.shapes import User

EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15


@dataclass(frozen=True)
class File:
    """An attachment."""

    name: str
    data: bytes
    id: int = field(default_factory=shapes.snowflake)

    @property
    def url(self):
        return f"https://cdn.invalid/attachments/{self.id}/{self.name}"

    def json(self):
        sizes = {"size": len(self.data), "url": self.url, "proxy_url": self.url}
        return {"id": str(self.id), "filename": self.name, **sizes}


@dataclass(eq=False)
class Message:
    """A message as it stands now."""

    channel: Channel
    viewer: User | None = None  # the only one who sees an ephemeral message
    author: User = shapes.BOT
    id: int = field(default_factory=shapes.snowflake)
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    files: list = field(default_factory=list)
    nonce: str | None = None
    origin: object = None  # the interaction that it answers
    replies_to: "Message | None" = None  # what a client shows above a follow-up
    pings: frozenset = frozenset()  # the ids of those whom it notified when it was sent
    made_at: float = field(default_factory=time.monotonic)
    old_edits: int = 0  # made after its first hour
    deleted: bool = False
    pinned: bool = False
    sent: str = field(default_factory=shapes.timestamp)
    edited: str | None = None
    text: str = ""  # every word that it shows, the pictures' alt text included
    alt: str = ""  # that of its picture
    controls: list = field(default_factory=list)

    @property
    def age(self):
        return time.monotonic() - self.made_at

    def enabled(self, *actions):
        """The ids of the buttons and selects that can be used, for any of these actions."""
        names = [control["custom_id"] for control in self.controls if not control.get("disabled")]
        return [name for name in names if name.partition(":")[0] in actions]

    def write(self, body, uploads, emoji_ids):
        """Apply the body of a send or an edit, wholly or not at all. With `emoji_ids` None, components go unchecked."""
        flags = (self.flags | (body.get("flags") or 0)) & V2
        content = body.get("content", self.content) or ""
        components = body.get("components", self.components) or []
        files = self._files_after(body, uploads)
        if not (content or components or files or body.get("embeds")):
            raise ApiError(50006)
        require(len(content) <= 2000, "content is at most 2000 characters")
        if flags:
            require(not content and not body.get("embeds"), "a Components V2 message has no content or embeds")
        else:
            require(all(part["type"] == parts.ROW for part in components), "these components need the V2 flag")
            require(len(components) <= 5, "a plain message has at most 5 rows")
        everything = parts.walk(components)
        if emoji_ids is not None:
            parts.check(components, emoji_ids)
        _resolve_media(everything, files)
        if self.channel.filter and self.viewer is None:
            raise ApiError(self.channel.filter)
        said = " ".join([content, *(part.get("content", "") for part in everything)])
        if self.channel.guild and any(word in said for word in self.channel.guild.blocked_words):
            raise ApiError(200000)
        is_new = not (self.text or self.controls or self.flags)
        self.flags, self.content, self.components, self.files = flags, content, components, files
        words, self.controls = [content], []
        for number, part in enumerate(everything, 1):
            part.setdefault("id", number)
            if "custom_id" in part:
                self.controls.append(part)
            else:
                words += [part.get("content"), *[item.get("description") for item in part.get("items", ())]]
        self.text = "\n".join(filter(None, words))
        self.alt = "\n".join(item.get("description") or "" for part in everything for item in part.get("items", ()))
        if is_new:  # an edit notifies nobody
            self.pings = _pinged(self.text, body.get("allowed_mentions"))

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author.json(),
            "content": self.content,
            "components": self.components,
            # A V2 message gives its files' ids in the components that show them, and nowhere else.
            "attachments": [] if self.flags & V2 else [file.json() for file in self.files],
            "flags": self.flags | (EPHEMERAL if self.viewer else 0),
            "timestamp": self.sent,
            "edited_timestamp": self.edited,
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": self.pinned,
            "tts": False,
            **(_answering(self.origin) if self.origin else {}),
            **({"nonce": self.nonce} if self.nonce else {}),
        }

    def _files_after(self, body, uploads):
        if any(len(file.data) > self.channel.max_file_bytes for file in uploads.values()):
            raise ApiError(40005)
        if body.get("attachments") is None:
            return [*self.files, *uploads.values()]
        known = {str(file.id): file for file in self.files} | uploads
        wanted = [str(each.get("id")) for each in body["attachments"]]
        if not set(wanted) <= set(known):
            raise AttachmentGone
        kept = [each for each in body["attachments"] if str(each["id"]) not in uploads]
        require(all(each.get("filename") for each in kept), "an attachment that is kept needs its filename")
        return [known[name] for name in wanted]


def _answering(interaction):
    about = {"id": str(interaction.id), "type": interaction.type, "user": interaction.user.json()}
    return {"webhook_id": str(shapes.APPLICATION_ID), "interaction_metadata": about}


def _pinged(text, allowed):
    named = frozenset(map(int, re.findall(r"<@!?(\d+)>", text)))
    if allowed is None or "users" in allowed.get("parse", ()):
        return named
    return named & set(map(int, allowed.get("users", ())))


def _resolve_media(everything, files):
    by_reference = {f"attachment://{file.name}": file for file in files} | {file.url: file for file in files}
    for media in parts.media_of(everything):
        require(media["url"] in by_reference, f"the referenced attachment {media['url']} was not found")
        file = by_reference[media["url"]]
        media.update(url=file.url, proxy_url=file.url, attachment_id=str(file.id), loading_state=2)
