"""What every board and panel shares."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import discord

from bot.engine import Card
from bot.tasks import Tasks
from bot.translations import N_
from cogs.delivery.pacer import Pacer
from cogs.delivery.slack import Slack

if TYPE_CHECKING:
    from bot.client import TressetteBot


@dataclass(frozen=True, slots=True)
class Post:
    bot: TressetteBot
    pacer: Pacer
    tasks: Tasks
    slack: Slack
    faces: dict[Card, str] = field(default_factory=dict)


def missing_permission(interaction: discord.Interaction) -> str | None:
    """The untranslated name of a permission without which the bot cannot post in this channel."""
    granted = interaction.app_permissions
    if not granted.view_channel:
        return N_("View Channel")
    if isinstance(interaction.channel, discord.Thread):
        return None if granted.send_messages_in_threads else N_("Send Messages in Threads")
    return None if granted.send_messages else N_("Send Messages")
