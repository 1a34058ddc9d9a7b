"""The answer to a tap, which Discord wants within three seconds. So it waits in no queue and uploads nothing."""

from __future__ import annotations

import asyncio

import discord

from cogs.delivery.faults import REQUEST_SECONDS, Fault, fault_of
from cogs.delivery.message import LiveMessage
from cogs.delivery.outbox import Outbox
from cogs.delivery.render import Image, Payload
from cogs.delivery.writers import Token, TokenWriter, may_attach
from cogs.ui.blocks import Download, Screen


async def answer(
    outbox: Outbox,
    message: LiveMessage,
    interaction: discord.Interaction,
    screen: Screen,
    *,
    in_place: bool,
    private: bool,
) -> Token | None:
    """Answer in place of the clicked message, or with a new one. `Outbox.show` afterwards adds any files.

    If the clicked message has just been deleted, a private one is answered anew, and a public one not at all.
    """
    clicked, screen, kept = interaction.message if in_place else None, screen.without(Download), None
    if clicked:
        # The old picture stays for a moment, so that the buttons do not jump, unless the new one would be late.
        may_keep = screen.art and may_attach(interaction) and not message.writes
        kept = (message.image if message.message_id == clicked.id else None) or Image.on(clicked)
        if not may_keep or (kept and kept.art != screen.art and outbox.has_no_time_for_pictures(message.writer)):
            kept = None
        message.message_id, message.is_deleted = clicked.id, False
    message.cancel_retry()
    with message.writing():
        async with asyncio.timeout(REQUEST_SECONDS):
            is_updated, kept = await _update(interaction, screen, kept) if clicked else (False, None)
            if clicked and not is_updated and not private:
                return None
            if not is_updated:
                reply = await interaction.response.send_message(**Payload(screen).for_send(), ephemeral=private)
                message.message_id, message.is_deleted, message.must_post = (
                    reply.message_id or interaction.id,
                    False,
                    False,
                )
        is_whole = kept.art == screen.art if kept else screen.art is None
        message.wrote(screen if is_whole else None, kept)
    assert message.message_id is not None
    outbox.by_id[message.message_id] = message
    token = Token(interaction, message.message_id, is_public=not private)
    if isinstance(message.writer, TokenWriter):
        message.writer.add(token)
    return token


async def _update(interaction: discord.Interaction, screen: Screen, kept: Image | None) -> tuple[bool, Image | None]:
    """Say whether the clicked message was still there, and which picture it has kept."""
    try:
        await interaction.response.edit_message(**Payload(screen, kept).for_edit())
    except discord.HTTPException as error:
        if fault_of(error) is Fault.MESSAGE_GONE:
            return False, None
        if kept is None or fault_of(error) is not Fault.REJECTED:
            raise
        return await _update(interaction, screen, None)
    return True, kept
