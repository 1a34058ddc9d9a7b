"""Sending files, privately and within Discord's limits."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable

import discord

from bot.cellar import File
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.delivery.writers import may_attach
from cogs.interactions import replies
from cogs.interactions.throttle import Throttle
from cogs.ui.blocks import GREY, Download, Screen

EXPORTS, EXPORT_MINUTES = 3, 10
NO_MORE_FOLLOW_UPS = 40094  # after five, where only the user has installed the application

Export = Callable[[int, int], AsyncIterator[list[File]]]  # given whose it is, and the most bytes for a message


def require_attachments(interaction: discord.Interaction) -> None:
    if not may_attach(interaction):
        raise Refusal(N_("The bot lacks the Attach Files permission here, so try another channel or ask for it."))


class Exporter:
    """Sends one kind of export, to each server or person only so often."""

    def __init__(self, export: Export, now: Callable[[], float]) -> None:
        self._export = export
        self._throttle = Throttle(EXPORTS, EXPORT_MINUTES * 60, now)

    async def send(self, interaction: discord.Interaction, owner: int) -> None:
        require_attachments(interaction)
        if not self._throttle.allows(owner):
            message = N_("That is more than {limit} exports in {minutes} minutes, so wait a while.")
            raise Refusal(message, limit=EXPORTS, minutes=EXPORT_MINUTES)
        t = replies.language_of(interaction)
        await replies.say(interaction, t("Gathering the files. A large export comes zipped, in several messages."))
        sent = 0
        async for files in self._export(owner, interaction.filesize_limit):
            downloads = (Download(file.name, file.content) for file in files)
            try:
                await replies.send(interaction, Screen.of(*downloads, colour=GREY))
            except discord.HTTPException as error:
                if error.code != NO_MORE_FOLLOW_UPS:
                    raise
                advice = t("Discord allows no more files here, so ask again in a server that has the bot.")
                await replies.update(interaction, Screen.of(advice, colour=GREY))
                return
            sent += len(files)
        done = t.plural("The export is complete: {count} file.", "The export is complete: {count} files.", sent)
        await replies.update(interaction, Screen.of(done, colour=GREY))
