"""Which permission is missing in a channel, by the name that Discord gives it."""

import discord

from bot.text.refusal import Refusal
from bot.text.translations import N_, Language


class MissingPermission(Refusal):
    """The bot may not do what it needs to in a channel."""

    def __init__(self, permission: str) -> None:
        super().__init__(N_("I lack the {permission} permission here, so ask a manager to grant it."))
        self.permission = permission

    def sentence(self, t: Language) -> str:
        return t(self.message, permission=t(self.permission))


def missing_permission(interaction: discord.Interaction) -> str | None:
    return missing_from(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread))


def missing_from(granted: discord.Permissions, *, in_thread: bool) -> str | None:
    """The untranslated name of a permission without which nobody can post in a channel."""
    if not granted.view_channel:
        return N_("View Channel")
    if in_thread:
        return None if granted.send_messages_in_threads else N_("Send Messages in Threads")
    return None if granted.send_messages else N_("Send Messages")


def may_post(channel: discord.abc.GuildChannel | discord.Thread, member: discord.Member) -> bool:
    """By roles and overwrites alone, which do not say who is in a private thread."""
    return not missing_from(channel.permissions_for(member), in_thread=isinstance(channel, discord.Thread))
