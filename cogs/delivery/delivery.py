"""The cog that holds the outbox, and uploads the deck as application emoji."""

from __future__ import annotations

import asyncio
import logging

from discord.ext import commands

from bot.client import TressetteBot
from bot.engine import PACK, Card
from bot.pictures import card_emoji
from bot.text.translations import language
from bot.text.words import card_name
from cogs.delivery.faults import NETWORK_ERRORS, REQUEST_SECONDS, Fault, backoff, fault_of
from cogs.delivery.message import Priority
from cogs.delivery.outbox import Outbox

log = logging.getLogger(__name__)

ATTEMPTS = 4


class Delivery(commands.Cog):
    """What every feature needs in order to show a screen."""

    def __init__(self, bot: TressetteBot) -> None:
        self.bot = bot
        self.outbox = Outbox(bot.app.settings.rate_limit)
        self.faces: dict[Card, str] = {}  # all forty cards or none, so that a hand is never half in each style
        self._wants_faces = bot.app.settings.card_emoji

    async def cog_unload(self) -> None:
        await self.outbox.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._wants_faces:
            self._wants_faces = False
            self.outbox.tasks.start(self._load_faces())

    async def _load_faces(self) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return self.faces.update(await self._upload_missing())
            except NETWORK_ERRORS as error:
                if fault_of(error) is not Fault.PASSING or attempt == ATTEMPTS:
                    return log.warning("The card emoji could not be uploaded, so standard emoji stand in: %r", error)
                await asyncio.sleep(backoff(attempt))
        return None

    async def _upload_missing(self) -> dict[Card, str]:
        async with asyncio.timeout(REQUEST_SECONDS):
            known = {emoji.name: emoji for emoji in await self.bot.fetch_application_emojis()}
        for card in PACK:
            if (name := emoji_name(card)) not in known:
                await self.outbox.turn(Priority.TABLE)
                async with asyncio.timeout(REQUEST_SECONDS):
                    if coded := known.get(f"card_{card}"):  # as earlier releases named it
                        known[name] = await coded.edit(name=name)
                    else:
                        known[name] = await self.bot.create_application_emoji(name=name, image=card_emoji(card))
        return {card: str(known[emoji_name(card)]) for card in PACK}


def emoji_name(card: Card) -> str:
    """What a screen reader says for a card's emoji, such as `King_of_coins`."""
    return card_name(language(), card).replace(" ", "_")
