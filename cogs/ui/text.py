"""Names, cards and times as they are written in a message."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from bot.engine import Card, Suit
from bot.table import Chair
from bot.table.place import Place, Venue
from bot.text.translations import Language
from bot.text.words import MAX_NAME_LENGTH, card_name, computer_label, plain_name, told_apart

Faces = Mapping[Card, str]  # the cards that have an emoji of their own

SUIT_EMOJI = {Suit.DENARI: "🪙", Suit.COPPE: "🏆", Suit.SPADE: "⚔️", Suit.BASTONI: "🪵"}
SIDE_MARKS = ("🔵", "🟠")
SEASON_POINTS = "⭐"  # from evenings
BOARD_NAME_LENGTH = 14  # what fits on one line of a phone beside a place and a figure

_MARKUP = re.compile(r"[\\*_~|`<>#\-\[\]():./+]")


@lru_cache(maxsize=4096)
def escaped(text: str, limit: int = MAX_NAME_LENGTH) -> str:
    """A user's text as plain text: no markdown, link, mention or timestamp, and no hold on its neighbours."""
    text = _MARKUP.sub(r"\\\g<0>", plain_name(text, limit)).replace("@", "@\u200b")
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text)
    return f"\u200e\u2068{text}\u2069\u200e" if right_to_left else text


def short_names(t: Language, chairs: Sequence[Chair], limit: int = MAX_NAME_LENGTH) -> tuple[str, ...]:
    """The seats' names, told apart and not yet escaped."""
    return told_apart(t, [chair.person.name if chair.person else None for chair in chairs], limit)


def seat_names(t: Language, chairs: Sequence[Chair], limit: int = MAX_NAME_LENGTH) -> tuple[str, ...]:
    """The seats' names for a message. The robot marks a seat that the computer is playing."""
    named = zip(short_names(t, chairs, limit), chairs, strict=True)
    return tuple(escaped(name) + (" 🤖" if chair.computer else "") for name, chair in named)


def name_in(t: Language, chairs: Sequence[Chair], seat: int, chair: Chair, limit: int = MAX_NAME_LENGTH) -> str:
    """The name that somebody had, or would have, in one of these seats."""
    return escaped(short_names(t, [*chairs[:seat], chair, *chairs[seat + 1 :]], limit)[seat])


def seat_labels(t: Language, chairs: Sequence[Chair]) -> tuple[str, ...]:
    """The seats' names for pictures, buttons and records, where nothing needs escaping."""
    names = short_names(t, chairs)
    return tuple(names[seat] if chair.person else computer_label(t, seat) for seat, chair in enumerate(chairs))


def face(faces: Faces, card: Card) -> str:
    return faces.get(card) or SUIT_EMOJI[card.suit]


def short_cards(t: Language, faces: Faces, cards: Iterable[Card]) -> str:
    """The deck's own emoji show the whole card. A standard one shows only the suit, and needs the corner's rank."""
    return " ".join(faces.get(card) or f"{card.rank.code}{SUIT_EMOJI[card.suit]}" for card in cards)


def long_card(t: Language, faces: Faces, card: Card) -> str:
    return f"{face(faces, card)} {card_name(t, card)}"


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def board_line(place: int | None, who: str, figure: str, *, is_own: bool) -> str:
    # Escaped, or Discord would make a list of it and renumber the shared places.
    line = " ".join((f"{place}\\." if place else "–", who, figure))
    return f"**{line}**" if is_own else line


def timestamp(moment: float, style: str = "R") -> str:
    """A time that each reader's client shows in its own zone and language."""
    return f"<t:{int(moment)}:{style}>"


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def link_to(place: Place) -> str:
    is_private = place.guild_id == place.channel_id and place.venue is not Venue.CHANNEL
    return f"https://discord.com/channels/{'@me' if is_private else place.guild_id}/{place.channel_id}"
