"""All that one person sees in one channel, as the JSON that the page draws."""

from __future__ import annotations

import json
from typing import Any

from simcord.backend import Backend
from simcord.backend.models import Channel, Message
from simcord.enums import AppCommandType, ChannelType, MessageType

from bot.demo import places
from bot.demo.person import Json, Person
from bot.demo.simulation import Simulation
from bot.text.translations import LANGUAGES, Language, language

SHOWN = 100  # messages of a channel
LOADING = 1 << 7  # the flag of a deferred answer


def view(simulation: Simulation, person: Person, channel_id: int) -> Json:
    """Looking at a channel marks it as read. One that the person cannot enter gives way to the first."""
    backend, t = simulation.backend, language(person.locale)
    channels = {each.id: each for each in person.channels()}
    channel = channels.get(channel_id) or channels[simulation.channel_id]
    person.read[channel.id] = channel.last_message_id or 0
    # Discord announces only a public thread.
    messages = [each for each in person.messages(channel.id) if not _is_about_private_thread(backend, each)]
    return {
        "person": person.name,
        "user": str(person.id),
        "locale": person.locale,
        "languages": LANGUAGES,
        "words": _words(t),
        "people": [_person(each, t, is_manager=each is simulation.people[0]) for each in simulation.people],
        "users": {str(user.id): {"name": user.name, "bot": user.bot} for user in backend.users.values()},
        "roles": {str(role.id): role.name for role in simulation.guild.roles.values()},
        "channel": str(channel.id),
        "channels": [_channel(person, each, t) for each in sorted(channels.values(), key=_place_in_list)],
        "members": [str(each) for each in channel.recipient_ids or (one.id for one in simulation.people)],
        "commands": {name: leaf for name, (_, leaf) in sorted(person.commands(channel.id).items())},
        "menu": {name: leaf for name, (_, leaf) in person.commands(channel.id, AppCommandType.USER).items()},
        "messages": [_message(person, each) for each in messages[-SHOWN:]],
    }


def _person(person: Person, t: Language, *, is_manager: bool) -> Json:
    label = t("{name} (manager)", name=person.name) if is_manager else person.name
    return {"name": person.name, "label": label, "unread": sum(_unread(person, each) for each in person.channels())}


def _unread(person: Person, channel: Channel) -> int:
    """How many messages here would have notified the person."""
    new = (each for each in person.messages(channel.id) if each.id > person.read.get(channel.id, 0))
    return sum(person.id in each.ping_user_ids or channel.type in (ChannelType.DM, places.GROUP) for each in new)


def _place_in_list(channel: Channel) -> tuple[bool, bool, int, int]:
    is_chat = channel.type in (ChannelType.DM, places.GROUP)
    return channel.guild_id is None, not is_chat, channel.permission_channel_id(), channel.id


def _channel(person: Person, channel: Channel, t: Language) -> Json:
    backend = person.backend
    others = [backend.users[each].name for each in channel.recipient_ids if each != person.id]
    if channel.guild_id:
        section, mark = backend.guilds[channel.guild_id].name, "#"
    elif channel.name:
        section, mark = t("A server without the bot"), "#"
    else:
        section, mark = t("Direct messages"), "@"
    return {
        "id": str(channel.id),
        "name": channel.name or ", ".join(others) or backend.bot_user.name,
        "mark": "🔒" if channel.type == ChannelType.PRIVATE_THREAD else mark,
        "section": section,
        "type": channel.type,
        "thread": channel.is_thread,
        "archived": bool(channel.thread_metadata and channel.thread_metadata.archived),
        "unread": _unread(person, channel),
    }


def _new_thread(message: Message) -> int | None:
    about = message.system_metadata
    return about.channel_id if about and message.type == MessageType.THREAD_CREATED else None


def _is_about_private_thread(backend: Backend, message: Message) -> bool:
    thread = backend.channels.get(_new_thread(message) or 0)
    return thread is not None and thread.type == ChannelType.PRIVATE_THREAD


def _message(person: Person, message: Message) -> Json:
    thread = _new_thread(message)
    return {
        "id": str(message.id),
        "author": str(message.author_id),
        "time": message.timestamp,
        "content": message.content,
        "components": with_ids_as_text(message.components),
        "attachments": message.attachments,
        "private": message.is_ephemeral,
        "loading": bool(message.flags & LOADING),
        "mentioned": person.id in message.ping_user_ids,
        "thread": thread and str(thread),
        "reply": _reply(person, message),
    }


def with_ids_as_text(parts: object) -> Any:
    """discord.py sends the id of an emoji or of a select's default as a number, which is too long for JavaScript."""
    return json.loads(
        json.dumps(parts), object_hook=lambda part: part | {"id": str(part["id"])} if part.get("id") else part
    )


def _reply(person: Person, message: Message) -> Json | None:
    """The line above a message: the command that it answers, or the message that it follows."""
    backend = person.backend
    earlier = int(message.reference["message_id"]) if message.reference else None
    if message.interaction_metadata:
        interaction = backend.interactions[int(message.interaction_metadata["id"])]
        is_first = message.id == interaction.message_id
        if is_first and interaction.command_name:
            slash = "/" if interaction.command_type == AppCommandType.CHAT_INPUT else ""
            return {"user": str(interaction.user_id), "command": slash + interaction.command_name}
        earlier = interaction.source_message_id if is_first else interaction.message_id
    if earlier is None:
        return None
    original = backend.messages[message.channel_id].get(earlier)
    if original is None or not original.visible_to(person.id):
        return {}
    return {"user": str(original.author_id), "message": str(original.id)}


def _words(t: Language) -> dict[str, str]:
    """What the page says for itself."""
    return {
        "channels": t("Channels"),
        "members": t("Members"),
        "person": t("Play as"),
        "language": t("Language"),
        "compose": t("Type / for commands"),
        "send": t("Send"),
        "cancel": t("Cancel"),
        "private": t("Only you can see this"),
        "dismiss": t("Dismiss"),
        "used": t("used"),
        "thinking": t("Thinking…"),
        "thread": t("started a thread:"),
        "original": t("Tap to see the message"),
        "deleted": t("Original message was deleted"),
        "locked": t("No access"),
        "noAccess": t("You have no access to that channel."),
        "noCommand": t("That command is not offered here."),
        "notUnderstood": t("No option takes this:"),
        "choose": t("Make a selection"),
        "stopped": t("The demo has stopped. Start it again, and reload this page."),
    }
