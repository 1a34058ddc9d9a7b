"""Forms. The router gives the handler of a form's id one argument for each field, in order.

A field that takes several answers, or may have none, is annotated `list[str]` or `list[int]`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands, ui

from cogs.ui.blocks import Option

USER_OPTION = discord.AppCommandOptionType.user.value

Field = ui.Label[ui.Modal]


async def ask(interaction: discord.Interaction, form_id: str, title: str, *fields: Field) -> None:
    """Answer with a form of up to five fields. Its title and their labels have room for 45 characters."""
    form = ui.Modal(title=title, custom_id=form_id)
    for field in fields:
        form.add_item(field)
    form.stop()  # the router takes the answer
    await interaction.response.send_modal(form)


def text(name: str, label: str, about: str, *, max_length: int, default: str | None = None) -> Field:
    return _field(label, about, ui.TextInput(custom_id=name, max_length=max_length, default=default))


def one_of(name: str, label: str, options: Iterable[Option], about: str | None = None) -> Field:
    listed = [
        discord.SelectOption(label=each.label, value=each.value, description=each.description, default=each.chosen)
        for each in options
    ]
    return _field(label, about, ui.Select(custom_id=name, options=listed))


def any_of(name: str, label: str, options: Iterable[Option], about: str | None = None) -> Field:
    boxes = [discord.CheckboxGroupOption(label=each.label, value=each.value, default=each.chosen) for each in options]
    group: ui.CheckboxGroup[ui.Modal]
    group = ui.CheckboxGroup(custom_id=name, options=boxes, required=False, min_values=0, max_values=len(boxes))
    return _field(label, about, group)


def members(name: str, label: str, about: str | None = None, *, most: int = 1) -> Field:
    return _field(label, about, ui.UserSelect(custom_id=name, max_values=most, required=True))


def text_channel(name: str, label: str, about: str, default: int | None) -> Field:
    kinds, chosen = [discord.ChannelType.text], [discord.Object(default)] if default else []
    select: ui.ChannelSelect[ui.Modal]
    select = ui.ChannelSelect(custom_id=name, channel_types=kinds, default_values=chosen, required=True)
    return _field(label, about, select)


def picked(interaction: discord.Interaction, user_ids: Iterable[int]) -> list[discord.Member | discord.User]:
    """The people who were chosen in a form or a select, as Discord describes them in the interaction."""
    # discord.py reads them by itself only for a command, so they are passed off as a command's options.
    options: list[Any] = [{"type": USER_OPTION, "name": str(each), "value": str(each)} for each in user_ids]
    data: dict[str, Any] = dict(interaction.data or {})
    return [person for _, person in app_commands.Namespace(interaction, data.get("resolved", {}), options)]


def _field(label: str, about: str | None, component: ui.Item[ui.Modal]) -> Field:
    return ui.Label(text=label, description=about, component=component)
