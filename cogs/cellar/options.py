"""Reading the options and button parts that the cellar's commands share."""

from __future__ import annotations

import discord
from discord.app_commands import Choice

from bot.cellar import ALL
from bot.engine import VARIANTS
from bot.table.place import Venue
from bot.text.translations import language
from bot.text.words import game_name
from cogs.interactions.replies import place_of
from cogs.interactions.router import unknown_button

GAME_CHOICES = [Choice(name=game_name(language(), kind), value=kind) for kind in VARIANTS]


def server_of(interaction: discord.Interaction) -> int:
    return place_of(interaction).guild_id


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot can send a message of its own here."""
    allowed, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return place_of(interaction).venue is Venue.CHANNEL and allowed.view_channel and may_send


def known_kind(kind: str) -> str:
    if kind != ALL and kind not in VARIANTS:
        raise unknown_button()
    return kind
