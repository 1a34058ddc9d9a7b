"""Naming the champions' role. Discord does not tell the bot which roles open a channel that it cannot see."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle, Interaction

from bot.client import TressetteBot
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.interactions import replies
from cogs.interactions.feature import click
from cogs.interactions.roles import require_harmless, require_may_give_roles
from cogs.interactions.router import Access, unknown_button
from cogs.servers.changing import ChangesSettings
from cogs.ui.blocks import GREY, Button, Screen, custom_id
from cogs.ui.confirming import confirmation


def checked(interaction: Interaction, role: discord.Role) -> int:
    """The id of a role that this manager may name, as far as the bot can tell."""
    _require_manage_roles(interaction)
    require_harmless(role)
    manager = interaction.user
    if isinstance(manager, discord.Member) and manager.id != role.guild.owner_id and role >= manager.top_role:
        raise Refusal(N_("You can name only a role below your own highest, so choose another."))
    return role.id


def question_about(t: Language, role: discord.Role) -> Screen | None:
    """None if the bot can see every channel for itself."""
    if all(channel.permissions_for(role.guild.me).view_channel for channel in role.guild.channels):
        return None
    return confirmation(
        t,
        "### " + t("Does {role} open a private channel?", role=role.mention),
        t("Some channels are hidden from me, so I cannot tell. If it does, whoever wins a tournament would get in."),
        yes=Button(t("It opens none"), custom_id("vouchrole", role.id)),
        back=Button(t("Make a new role"), custom_id("newrole"), ButtonStyle.primary),
    )


class ChampionsRole(ChangesSettings):
    """The two answers to that question."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._making: set[int] = set()  # servers

    @click("vouchrole", Access.MANAGER)
    async def vouch(self, interaction: Interaction, role_id: int) -> None:
        role = interaction.guild.get_role(role_id) if interaction.guild else None
        if role is None:
            raise unknown_button()
        checked(interaction, role)
        await self._name(interaction, role)

    @click("newrole", Access.MANAGER)
    async def make(self, interaction: Interaction) -> None:
        guild = self.bot.get_guild(interaction.guild_id or 0)
        if guild is None:
            raise unknown_button()
        _require_manage_roles(interaction)
        require_may_give_roles(guild)
        await interaction.response.defer()
        if guild.id in self._making:  # a double tap
            return
        self._making.add(guild.id)
        try:
            name = (await self.public_language(interaction))("Tressette champion")
            role = await self.outbox.request(partial(guild.create_role, name=name, permissions=discord.Permissions()))
        except NETWORK_ERRORS as error:
            raise Refusal(N_("Discord has not let me make a role, so try again, or make one yourself.")) from error
        finally:
            self._making.discard(guild.id)
        await self._name(interaction, role)

    async def _name(self, interaction: Interaction, role: discord.Role) -> None:
        await self.change(interaction, lambda old: replace(old, champion_role=role.id))
        t = replies.language_of(interaction)
        told = t("The champions of the next tournament will wear {role}.", role=role.mention)
        await replies.update(interaction, Screen.of(told, colour=GREY))


def _require_manage_roles(interaction: Interaction) -> None:
    if not interaction.permissions.manage_roles:
        raise Refusal(N_("This needs the Manage Roles permission, so ask somebody who has it."))
