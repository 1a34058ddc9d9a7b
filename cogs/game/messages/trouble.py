"""Why a table cannot be shown in its channel, in words."""

import discord

from bot.translations import N_, Language
from cogs.delivery.faults import Fault

_TROUBLES = {
    Fault.FORBIDDEN: N_("Discord does not let me post here; if this is a private thread, mention me to add me to it."),
    Fault.FILTERED: N_("This server's filter blocks the table, so ask a manager to exempt me from AutoMod."),
    Fault.KEEPS_BEING_DELETED: N_("Something deletes the table as soon as I post it, so play from your hand for now."),
}


def missing_permission(interaction: discord.Interaction) -> str | None:
    return missing_from(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread))


def missing_from(granted: discord.Permissions, *, in_thread: bool) -> str | None:
    """The untranslated name of a permission without which the bot cannot post in a channel."""
    if not granted.view_channel:
        return N_("View Channel")
    if in_thread:
        return None if granted.send_messages_in_threads else N_("Send Messages in Threads")
    return None if granted.send_messages else N_("Send Messages")


def posting_warning(t: Language, permission: str | None, fault: Fault | None = None) -> str | None:
    if permission:
        return t("I lack the {permission} permission here, so ask a manager to grant it.", permission=t(permission))
    return t(_TROUBLES[fault]) if fault else None
