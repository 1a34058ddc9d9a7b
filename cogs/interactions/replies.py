"""Answering an interaction."""

from __future__ import annotations

import discord

from bot.table import Person
from bot.table.place import Place, Venue
from bot.translations import Language, language
from cogs.delivery.render import render
from cogs.ui.blocks import GREY, Button, Screen, rows


def language_of(interaction: discord.Interaction) -> Language:
    """The language of private messages to this user."""
    return language(interaction.locale)


def person_of(interaction: discord.Interaction) -> Person:
    return Person(interaction.user.id, interaction.user.display_name)


def place_of(interaction: discord.Interaction) -> Place:
    assert interaction.channel_id is not None
    has_the_bot = interaction.guild_id is not None and interaction.client.get_guild(interaction.guild_id) is not None
    venue = Venue.CHANNEL if has_the_bot else Venue.GUEST
    return Place(interaction.guild_id or interaction.channel_id, interaction.channel_id, venue)


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


async def send(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> None:
    """Answer with a new message, or follow up with one if the interaction has its answer."""
    payload = await render(screen, files=may_attach(interaction))
    if interaction.response.is_done():
        await interaction.followup.send(**payload.for_send(), ephemeral=not public)
    else:
        await interaction.response.send_message(**payload.for_send(), ephemeral=not public)


async def update(interaction: discord.Interaction, screen: Screen) -> None:
    """Redraw the message that was clicked, or the one that has already answered this interaction."""
    payload = await render(screen, files=may_attach(interaction))
    if interaction.response.is_done():
        await interaction.edit_original_response(**payload.for_edit())
    else:
        await interaction.response.edit_message(**payload.for_edit())


async def say(interaction: discord.Interaction, sentence: str, *buttons: Button) -> None:
    """Tell one person one thing."""
    await send(interaction, Screen.of(sentence, *rows(buttons), colour=GREY))
