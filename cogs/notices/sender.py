"""A stored notice, worded and posted."""

from __future__ import annotations

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from typing import cast

from discord.ext import commands

from bot.client import TressetteBot
from bot.core.schedule import NotNow
from bot.notices.service import Notice
from bot.text.translations import Language, language
from cogs.delivery.faults import NETWORK_ERRORS, Fault, fault_of
from cogs.delivery.render import Image, Payload
from cogs.interactions.feature import Feature
from cogs.ui.blocks import Art, Screen

log = logging.getLogger(__name__)

NONCE_LENGTH = 25

Wording = Callable[[Language, Notice], Awaitable[Screen | None]]  # None: it is no longer true


def word(bot: TressetteBot, kind: str, wording: Wording) -> None:
    """Say how a kind of notice reads. It is worded when it is sent, and can notify only the people whom it concerns."""
    cast(NoticeSender, bot.get_cog("NoticeSender")).wordings[kind] = wording


class NoticeSender(Feature):
    """Also starts the schedule, since most of its jobs end in a message."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.wordings: dict[str, Wording] = {}
        self.app.notices.send_with(self._post)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.app.schedule.start()

    async def _post(self, notice: Notice, may_notify: Collection[int]) -> None:
        screen = await self.wordings[notice.kind](language(notice.language), notice)
        if screen is None:
            return
        screen = replace(screen, mentions=tuple(each for each in screen.mentions if each in may_notify))
        if not self._may_attach(notice.channel_id):
            screen = screen.without(Art)
        image = await asyncio.to_thread(Image.draw, screen.art) if screen.art else None
        channel = self.bot.get_partial_messageable(notice.channel_id)
        # Discord answers a repeated nonce with the first message, so a retry or a restart does not post it twice.
        nonce = hashlib.sha256(notice.key.encode()).hexdigest()[:NONCE_LENGTH]
        try:
            await self.outbox.request(lambda: channel.send(**Payload(screen, image).for_send(), nonce=nonce))
        except NETWORK_ERRORS as error:
            if fault_of(error) is Fault.PASSING:
                raise NotNow(repr(error)) from error
            log.warning("A notice is refused: server=%s channel=%s: %s", notice.guild_id, notice.channel_id, error)

    def _may_attach(self, channel_id: int) -> bool:
        channel = self.bot.get_channel(channel_id)
        guild = getattr(channel, "guild", None)
        return bool(guild and channel.permissions_for(guild.me).attach_files)  # type: ignore[union-attr]
