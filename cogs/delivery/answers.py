"""The answer to a tap, which Discord wants within three seconds. So it waits in no queue and uploads nothing."""

from __future__ import annotations

import asyncio
from contextlib import suppress

import discord

from bot.client import ANSWER_SECONDS
from bot.core.retry import retrying
from cogs.delivery.faults import ALREADY_ANSWERED, NETWORK_ERRORS, REQUEST_SECONDS, Fault, fault_of, is_passing
from cogs.delivery.live import BLANK, LiveMessage
from cogs.delivery.message import Message
from cogs.delivery.render import Image, Payload
from cogs.delivery.writers import Token, may_attach
from cogs.ui.blocks import Art, Download, Screen

ATTEMPTS = 6  # at finding a lost answer, which take up most of its token's life


async def answer(live: LiveMessage, interaction: discord.Interaction, *, in_place: bool, private: bool) -> Token | None:
    """Answer in place of the clicked message, or with a new one. The message then catches up, files and all.

    If the clicked message has just been deleted, a private one is answered anew, and a public one not at all.
    """
    with live.held():
        live.wake(at_once=True)
        screen = (await live.screen() or BLANK).without(Download)
        try:
            if in_place and interaction.message:
                if await _update(live, interaction, interaction.message, screen):
                    return _keep(live, interaction, interaction.message.id, is_public=not private)
                if not private:
                    return None
            async with asyncio.timeout(REQUEST_SECONDS):
                reply = await interaction.response.send_message(**Payload(screen).for_send(), ephemeral=private)
        except NETWORK_ERRORS as error:
            if is_passing(error) or getattr(error, "code", None) == ALREADY_ANSWERED:
                live.outbox.tasks.start(_find(live, interaction))
            raise
        message_id, is_public = reply.message_id or interaction.id, not (private or reply.is_ephemeral())
        if live.is_stored and not is_public:
            return Token(interaction, message_id, is_public=False)  # Discord has hidden it, so it is of no use
        live.posted(message_id, _as_shown(screen, None))
        return _keep(live, interaction, message_id, is_public=is_public)


async def _update(
    live: LiveMessage, interaction: discord.Interaction, clicked: discord.Message, screen: Screen
) -> bool:
    """Say whether the clicked message was still there."""
    for dismissed in [each for each in live.messages.values() if each.is_gone and live.writer.private]:
        del live.messages[dismissed.id]
    message = live.adopt(clicked.id)
    if (newest := live.newest) and message is not newest:
        newest.is_missed = True
        newest.mark_unknown()
        screen = live.farewell or screen
    # The old picture stays for a moment, so that the buttons do not jump, unless the new one would be late.
    kept = message.image or Image.on(clicked) if screen.art and may_attach(interaction) else None
    if message.in_flight or (kept and kept.art != screen.art and not live.has_time_for_pictures):
        kept = None
    return await _edit(message, interaction, screen, kept)


async def _edit(message: Message, interaction: discord.Interaction, screen: Screen, kept: Image | None) -> bool:
    try:
        with message.writing():
            async with asyncio.timeout(REQUEST_SECONDS):
                await interaction.response.edit_message(**Payload(screen, kept).for_edit())
            message.shown, message.image = _as_shown(screen, kept), kept
    except discord.HTTPException as error:
        if fault_of(error) is Fault.MESSAGE_GONE:
            message.is_gone = True
            return False
        if kept is None or fault_of(error) is not Fault.REJECTED:
            raise
        return await _edit(message, interaction, screen, None)
    return True


def _as_shown(screen: Screen, kept: Image | None) -> Screen | None:
    """With an old picture it is no screen that anybody wants."""
    if screen.art == (kept and kept.art):
        return screen
    return None if kept else screen.without(Art)


async def _find(live: LiveMessage, interaction: discord.Interaction) -> None:
    """An answer whose response was lost may have arrived. Once it is too late to, ask which message it is."""

    async def ask() -> discord.Message:
        async with asyncio.timeout(REQUEST_SECONDS):
            return await interaction.original_response()

    await asyncio.sleep(ANSWER_SECONDS)
    with suppress(*NETWORK_ERRORS):
        found = await retrying(ask, is_passing, attempts=ATTEMPTS)
        if not (live.is_stored and found.flags.ephemeral):
            live.posted(found.id, None)
            _keep(live, interaction, found.id, is_public=not found.flags.ephemeral)


def _keep(live: LiveMessage, interaction: discord.Interaction, message_id: int, *, is_public: bool) -> Token:
    token = Token(interaction, message_id, is_public)
    live.writer.add(token)
    live.wake()
    return token
