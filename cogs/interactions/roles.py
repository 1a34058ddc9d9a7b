"""The check on a role that the bot hands out, made when a manager names it and again before it is given."""

import discord

from bot.text.refusal import Refusal
from bot.text.translations import N_


def require_harmless(role: discord.Role) -> None:
    """Refuse a role that would give its wearers any power, or that the bot cannot give."""
    if role.is_default() or role.managed:
        raise Refusal(N_("Nobody can be given that role, so make a new one for the champions."))
    granted = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    if role.permissions.value or any(allowed.value for allowed in granted):
        raise Refusal(N_("That role carries permissions, in the server or in a channel, so choose one that has none."))
    require_may_give_roles(role.guild)
    if not role.is_assignable():
        raise Refusal(N_("The bot can give only roles below its own, so move that role down the list."))


def require_may_give_roles(guild: discord.Guild) -> None:
    if not guild.me.guild_permissions.manage_roles:
        raise Refusal(N_("The bot lacks the Manage Roles permission, so give it that first."))
