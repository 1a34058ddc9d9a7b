"""Places that the bot is not in, which simcord lacks: a DM or group between people, or a server without the bot.

Each is a channel of no server that is not the bot's DM. People use the bot there by having installed it themselves.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import discord
from simcord.backend import Backend, serializers
from simcord.backend.access import channel_accessible
from simcord.backend.models import Channel
from simcord.enums import ChannelType

GROUP = discord.ChannelType.group.value
IN_SERVER, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2  # Discord's contexts of an interaction
SERVER_INSTALL, USER_INSTALL = 0, 1
GUEST_PERMISSIONS = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)
MEMBER_PERMISSIONS = GUEST_PERMISSIONS | discord.Permissions(
    view_channel=True, send_messages=True, use_application_commands=True, use_external_apps=True
)


def open_chat(backend: Backend, user_ids: Sequence[int], name: str | None = None) -> Channel:
    """A DM between two people, or a group of more."""
    return _open(backend, user_ids, name, type=ChannelType.DM if len(user_ids) == 2 else GROUP)


def open_other_server(backend: Backend, user_ids: Sequence[int], name: str) -> Channel:
    """A channel in a server without the bot. simcord knows nothing of the server, whose id is the channel's parent."""
    return _open(backend, user_ids, name, type=ChannelType.TEXT, parent_id=backend.snowflake())


def _open(backend: Backend, user_ids: Sequence[int], name: str | None, **fields: Any) -> Channel:
    channel = backend.create_channel(None, name, recipient_ids=list(user_ids), **fields)
    refusal = {"status": 403, "code": 50001, "message": "Missing Access"}
    backend.faults.append({"method": "*", "path": f"/channels/{channel.id}*", "times": None, **refusal})
    return channel


def is_guest(backend: Backend, channel: Channel) -> bool:
    return channel.guild_id is None and channel.id not in backend.dm_channels.values()


def may_enter(backend: Backend, channel: Channel, user_id: int) -> bool:
    if channel.guild_id is None:
        return user_id in channel.recipient_ids
    return channel_accessible(backend, channel.id, user_id)


def context_of(backend: Backend, channel: Channel) -> int:
    if channel.type not in (ChannelType.DM, GROUP):
        return IN_SERVER
    return IN_OTHER_DM if is_guest(backend, channel) else IN_BOT_DM


def commands_in(backend: Backend, channel: Channel, user_id: int, kind: int) -> list[dict[str, Any]]:
    """The commands of one kind that Discord would offer a person here, as the bot synced them."""
    if not is_guest(backend, channel):
        return backend.visible_commands(user_id=user_id, channel_id=channel.id, type=kind)
    return [
        command
        for command in backend.commands.get(None, {}).values()
        if command["type"] == kind
        and USER_INSTALL in (command.get("integration_types") or ())
        and context_of(backend, channel) in (command.get("contexts") or (IN_SERVER, IN_BOT_DM, IN_OTHER_DM))
    ]


def member_of(backend: Backend, channel: Channel, user_id: int) -> dict[str, Any]:
    """A person as a member of the channel's server, as an interaction describes them."""
    if channel.guild_id is None:
        member = {"roles": [], "joined_at": backend.now_iso(), "flags": 0, "deaf": False, "mute": False}
        return member | {"permissions": str(MEMBER_PERMISSIONS.value)}
    guild = backend.get_guild(channel.guild_id)
    permissions = backend.compute_permissions(guild.id, user_id, channel.id)
    described = serializers.member_payload(backend, guild, guild.members[user_id], with_user=False)
    return {**described, "permissions": str(permissions)}


def locate(backend: Backend, channel: Channel, user_id: int, payload: dict[str, Any]) -> None:
    """Make an interaction say where it comes from, and by whose install."""
    context = payload["context"] = context_of(backend, channel)
    if channel.guild_id is not None:
        payload["authorizing_integration_owners"] = {str(SERVER_INSTALL): str(channel.guild_id)}
        return
    owners = {str(SERVER_INSTALL): "0"} if context == IN_BOT_DM else {str(USER_INSTALL): str(user_id)}
    payload |= {"authorizing_integration_owners": owners, "app_permissions": str(GUEST_PERMISSIONS.value)}
    if context == IN_SERVER:
        server = str(channel.parent_id)
        payload["channel"] |= {"guild_id": server, "parent_id": None}
        payload |= {
            "guild_id": server,
            "guild": {"id": server, "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": member_of(backend, channel, user_id) | {"user": payload.pop("user")},
            "app_permissions": str(MEMBER_PERMISSIONS.value),
        }
