"""Each deck's cards as application emoji."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from functools import partial

import discord

from bot.core.retry import retrying
from bot.engine import PACK, Card
from bot.pictures import card_emoji
from bot.text.decks import DECKS, FIRST_DECK
from bot.text.translations import Language, language
from bot.text.words import card_name
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.delivery.message import Priority
from cogs.delivery.outbox import Outbox
from cogs.ui.text import Faces

log = logging.getLogger(__name__)

ATTEMPTS = 4


def emoji_name(deck: str, card: Card) -> str:
    """What a screen reader says for a card's emoji, such as `King_of_coins` or `King_of_coins_triestine`."""
    name = card_name(language(), card).replace(" ", "_")
    return name if deck == FIRST_DECK else f"{name}_{deck}"


def faces_among(deck: str, known: Mapping[str, discord.Emoji]) -> Faces:
    """All forty cards or none, so that a hand is never half in each style."""
    names = {card: emoji_name(deck, card) for card in PACK}
    return {card: str(known[name]) for card, name in names.items()} if known.keys() >= {*names.values()} else {}


def _may_pass(error: BaseException) -> bool:
    """A refusal too: an upload that was repeated after a lost response finds its own name taken."""
    return isinstance(error, NETWORK_ERRORS)


class CardEmoji:
    """Uploads the emoji that the application lacks. Standard ones stand in for a deck until it is whole."""

    def __init__(self, client: discord.Client, outbox: Outbox) -> None:
        self._client, self._outbox = client, outbox
        self._faces: dict[str, Faces] = {}

    def faces(self, t: Language) -> Faces:
        return self._faces.get(t.deck, {})

    async def upload(self) -> None:
        try:
            await retrying(self._upload_missing, _may_pass, attempts=ATTEMPTS, first=1, longest=30)
        except NETWORK_ERRORS as error:
            log.warning("The card emoji could not be uploaded, so standard emoji stand in: %r", error)

    async def _upload_missing(self) -> None:
        known = {emoji.name: emoji for emoji in await self._outbox.request(self._client.fetch_application_emojis)}
        self._faces = {deck: faces_among(deck, known) for deck in DECKS}
        for deck in DECKS:
            for card in PACK:
                if (name := emoji_name(deck, card)) not in known:
                    known[name] = await self._outbox.request(partial(self._upload, deck, card, known), Priority.TABLE)
            self._faces[deck] = faces_among(deck, known)

    async def _upload(self, deck: str, card: Card, known: Mapping[str, discord.Emoji]) -> discord.Emoji:
        name = emoji_name(deck, card)
        if deck == FIRST_DECK and (coded := known.get(f"card_{card}")):  # as earlier releases named it
            return await coded.edit(name=name)
        return await self._client.create_application_emoji(name=name, image=card_emoji(deck, card))
