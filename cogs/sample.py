"""What `tressette doctor` needs from the cogs. The running bot does not load this extension."""

from typing import Any

import discord
from discord.ext import commands

from bot.client import TressetteBot
from bot.engine import PACK
from bot.table import Scene
from bot.text.decks import DECKS, FIRST_DECK
from bot.text.translations import language
from cogs.delivery.emoji import emoji_name, faces_among
from cogs.delivery.render import Image, Payload
from cogs.table.screens.table import table_screen
from cogs.ui.text import Faces


class Sample(commands.Cog):
    """Renders a public table just as a game would, with the card emoji once they have been counted."""

    def __init__(self, bot: TressetteBot) -> None:
        self._bot = bot
        self._faces: Faces = {}

    async def count_emoji(self) -> tuple[int, int]:
        known = {emoji.name: emoji for emoji in await self._bot.fetch_application_emojis()}
        self._faces = faces_among(FIRST_DECK, known)
        wanted = {emoji_name(deck, card) for deck in DECKS for card in PACK}
        return len(wanted & known.keys()), len(wanted)

    async def render(self, scene: Scene, shown: discord.Message | None = None) -> dict[str, Any]:
        screen = table_screen(language(), self._faces, scene)
        payload = Payload(screen, Image.draw(screen.art).or_kept(Image.on(shown)) if screen.art else None)
        return payload.for_edit() if shown else payload.for_send()

    def has_picture(self, message: discord.Message) -> bool:
        return Image.on(message) is not None


async def setup(bot: TressetteBot) -> None:
    await bot.add_cog(Sample(bot))
