"""The routes that take the bot's token. Each gets the world, the request's body and files, and its path's parts."""

import base64
import re

from tests.harness.loopback import shapes
from tests.harness.loopback.commands import ENTRY_POINT, SLASH, check_command
from tests.harness.loopback.errors import ApiError, require
from tests.harness.loopback.messages import Message
from tests.harness.loopback.places import OBFUSCATED, PRIVATE_THREAD, PUBLIC_THREAD, TEXT, Role, Thread
from tests.harness.loopback.shapes import BOT, JOINED, bits

ROUTES = []  # method, path, bucket and handler; the handler's name is the route's
NONCE_SECONDS = 120
CREATORS_FIELDS = {"name", "archived", "auto_archive_duration"}  # all that the docs let a thread's creator change
OLD_SECONDS, OLD_EDITS = 3600, 3  # Discord does not say how many edits it allows to an old message


def route(method, path, bucket="other"):
    def register(handler):
        ROUTES.append((method, re.compile(path.replace("*", "([^/]+)")), bucket, handler))
        return handler

    return register


# The application


@route("GET", "/users/@me")
def me(world, body, uploads):
    return BOT.json()


@route("GET", "(?:/oauth2)?/applications/@me")
def application(world, body, uploads):
    return world.application.json()


@route("GET", "/gateway/bot")
def gateway(world, body, uploads):
    starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": world.gateway_url, "shards": world.gateway.shards, "session_start_limit": starts}


@route("GET", "/applications/*/commands")
def list_commands(world, body, uploads, application_id):
    """Translations come only to those who ask for them."""
    return world.commands if body.get("with_localizations") in ("1", "true", "True") else _untranslated(world.commands)


@route("PUT", "/applications/*/commands", "commands")
def sync(world, body, uploads, application_id):
    installs = world.application.integration_types
    for command in body:
        check_command(command, installs)
    had, has = (any(each.get("type") == ENTRY_POINT for each in commands) for commands in (world.commands, body))
    if had and not has:
        raise ApiError(50240)
    ids = {each["name"]: each["id"] for each in world.commands}
    world.commands = [
        _as_stored(each, installs)
        | {"id": ids.get(each["name"], str(shapes.snowflake())), "application_id": application_id}
        for each in body
    ]
    return world.commands


@route("GET", "/applications/*/emojis")
def list_emoji(world, body, uploads, application_id):
    return {"items": list(world.emoji.values())}


@route("POST", "/applications/*/emojis", "emoji")
def add_emoji(world, body, uploads, application_id):
    name = body["name"]
    require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "an emoji's name is 2 to 32 letters, digits and underscores")
    require(all(each["name"] != name for each in world.emoji.values()), "that emoji name is taken")
    require(len(base64.b64decode(body["image"].partition(",")[2])) <= 256 * 1024, "an emoji is at most 256 KiB")
    emoji = {"id": str(shapes.snowflake()), "name": name, "roles": [], "animated": False, "available": True}
    world.emoji[emoji["id"]] = emoji
    return emoji


@route("PATCH", "/applications/*/emojis/*", "emoji")
def rename_emoji(world, body, uploads, application_id, emoji_id):
    if emoji_id not in world.emoji:
        raise ApiError(10014)
    world.emoji[emoji_id]["name"] = body["name"]
    return world.emoji[emoji_id]


@route("DELETE", "/applications/*/emojis/*", "emoji")
def delete_emoji(world, body, uploads, application_id, emoji_id):
    if world.emoji.pop(emoji_id, None) is None:
        raise ApiError(10014)


# Messages


@route("POST", "/channels/*/messages", "write")
def send(world, body, uploads, channel_id):
    channel, nonce = _channel(world, channel_id), body.get("nonce")
    _need(channel, channel.talking)
    if uploads:
        _need(channel, "attach_files")
    if isinstance(channel, Thread) and channel.locked:
        raise ApiError(160005)
    if any(each.id in world.closed_dms for each in channel.people):
        raise ApiError(50007)
    require(len(str(nonce)) <= 25, "a nonce is at most 25 characters")
    while world.nonces and next(iter(world.nonces.values())).age > NONCE_SECONDS:
        del world.nonces[next(iter(world.nonces))]
    if (earlier := world.nonces.get(nonce)) and body.get("enforce_nonce"):
        if earlier.deleted:
            raise ApiError(10008)
        return earlier.json()
    message = Message(channel, nonce=nonce)
    world.write(message, body, uploads)
    if nonce is not None:
        world.nonces.setdefault(nonce, message)
    return world.post(message).json()


@route("GET", "/channels/*/messages/*")
def fetch(world, body, uploads, channel_id, message_id):
    _need(_channel(world, channel_id), "read_message_history")
    return _public(world, channel_id, message_id).json()


@route("PATCH", "/channels/*/messages/*", "write")
def edit(world, body, uploads, channel_id, message_id):
    message = _public(world, channel_id, message_id)
    _refuse_if_archived(message.channel)
    if uploads:
        _need(message.channel, "attach_files")
    if message.age > OLD_SECONDS:
        message.old_edits += 1
        if message.old_edits > OLD_EDITS:
            raise ApiError(30046)
    return world.edit(message, body, uploads).json()


@route("DELETE", "/channels/*/messages/*", "delete")
def delete(world, body, uploads, channel_id, message_id):
    message = _public(world, channel_id, message_id)
    _refuse_if_archived(message.channel)
    world.delete(message)


@route("PUT", "/channels/*/messages/pins/*")
def pin(world, body, uploads, channel_id, message_id):
    message = _public(world, channel_id, message_id)
    _need(message.channel, "pin_messages")
    message.pinned = True


# Channels and threads


@route("POST", "/users/@me/channels")
def open_dm(world, body, uploads):
    """This succeeds even where DMs are closed; it is the message that is refused."""
    return world.dm(_user(world, body["recipient_id"])).json()


@route("GET", "/channels/*")
def fetch_channel(world, body, uploads, channel_id):
    return _channel(world, channel_id).json()


@route("POST", "/channels/*/threads", "thread")
def create_thread(world, body, uploads, channel_id):
    kind = body.get("type") or PRIVATE_THREAD
    return _new_thread(world, channel_id, body, kind, invitable=body.get("invitable", True))


@route("POST", "/channels/*/messages/*/threads")
def create_thread_on_message(world, body, uploads, channel_id, message_id):
    if _public(world, channel_id, message_id).id in world.channels:
        raise ApiError(160004)
    return _new_thread(world, channel_id, body, PUBLIC_THREAD, id=int(message_id))


@route("PATCH", "/channels/*")
def edit_thread(world, body, uploads, channel_id):
    thread = _thread(world, channel_id)
    if thread.owner_id != BOT.id or thread.locked or body.keys() - CREATORS_FIELDS:
        _need(thread, "manage_threads")
    if body.get("archived") is not False:
        _refuse_if_archived(thread)
    world.change_thread(thread, **{key: body[key] for key in body.keys() & vars(thread).keys()})
    return thread.json()


@route("DELETE", "/channels/*")
def delete_thread(world, body, uploads, channel_id):
    thread = _thread(world, channel_id)
    _need(thread, "manage_threads")
    world.delete_channel(thread)
    return thread.json()


@route("PUT", "/channels/*/thread-members/*")
def add_to_thread(world, body, uploads, channel_id, user_id):
    thread = _thread(world, channel_id)
    _refuse_if_archived(thread)
    _need(thread, "send_messages_in_threads")
    user = BOT if user_id == "@me" else _user(world, user_id)
    if not thread.parent.admits(user):
        raise ApiError(50001)
    thread.members.add(user.id)


@route("GET", "/channels/*/thread-members/*")
def fetch_thread_member(world, body, uploads, channel_id, user_id):
    if int(user_id) not in _thread(world, channel_id).members:
        raise ApiError(10007)
    return {"id": channel_id, "user_id": user_id, "join_timestamp": JOINED, "flags": 0}


@route("DELETE", "/channels/*/thread-members/*")
def remove_from_thread(world, body, uploads, channel_id, user_id):
    thread = _thread(world, channel_id)
    _refuse_if_archived(thread)
    if (thread.type, thread.owner_id) != (PRIVATE_THREAD, BOT.id):
        _need(thread, "manage_threads")
    thread.members.discard(int(user_id))


# Servers and roles


@route("GET", "/users/@me/guilds")
def list_guilds(world, body, uploads):
    after = int(body.get("after", 0))
    guilds = [world.guilds[each] for each in sorted(world.guilds) if each > after and world.guilds[each].has_bot]
    return [
        {"id": str(each.id), "name": "Loopback", "features": [], "permissions": str(each.permissions_of(BOT))}
        for each in guilds[: int(body.get("limit", 200))]
    ]


@route("GET", "/guilds/*")
def fetch_guild(world, body, uploads, guild_id):
    whole = _guild(world, guild_id).json()
    return {key: value for key, value in whole.items() if key not in ("members", "channels", "threads")}


@route("GET", "/guilds/*/(channels|roles)")
def list_channels_or_roles(world, body, uploads, guild_id, which):
    return [each for each in _guild(world, guild_id).json()[which] if not each.get("flags", 0) & OBFUSCATED]


@route("POST", "/guilds/*/roles")
def create_role(world, body, uploads, guild_id):
    """It goes to the bottom of the list, and has everybody's permissions unless it is told otherwise."""
    guild = _guild(world, guild_id)
    if not guild.permissions_of(BOT) & bits("manage_roles"):
        raise ApiError(50013)
    return world.add_role(guild, Role(body["name"], int(body.get("permissions", guild.everyone)))).json()


@route("GET", "/guilds/*/threads/active")
def list_threads(world, body, uploads, guild_id):
    return {"threads": _guild(world, guild_id).json()["threads"], "members": []}


@route("GET", "/guilds/*/members/*")
def fetch_member(world, body, uploads, guild_id, user_id):
    return _guild(world, guild_id).member(_user(world, user_id, unknown=10007))


@route("PUT", "/guilds/*/members/*/roles/*")
def give_role(world, body, uploads, guild_id, user_id, role_id):
    _role_in_reach(world, guild_id, role_id).wearers.add(_user(world, user_id, unknown=10007).id)


@route("DELETE", "/guilds/*/members/*/roles/*")
def take_role(world, body, uploads, guild_id, user_id, role_id):
    _role_in_reach(world, guild_id, role_id).wearers.discard(_user(world, user_id, unknown=10007).id)


def _as_stored(command, installs):
    """Discord does not give back what it was sent: it fills in some defaults and leaves out others."""
    permissions = command.get("default_member_permissions")
    return _without_defaults(command) | {
        "type": command.get("type", SLASH),
        "description": command.get("description") or "",
        "default_member_permissions": None if permissions is None else str(permissions),
        "contexts": command.get("contexts"),
        "integration_types": command.get("integration_types") or installs,
        "version": str(shapes.snowflake()),
    }


def _without_defaults(part):
    kept = {key: value for key, value in part.items() if value or key not in ("required", "autocomplete", "options")}
    return kept | ({"options": [_without_defaults(each) for each in kept["options"]]} if "options" in kept else {})


def _untranslated(value):
    if isinstance(value, dict):
        return {key: _untranslated(each) for key, each in value.items() if not key.endswith("_localizations")}
    return [_untranslated(each) for each in value] if isinstance(value, list) else value


def _new_thread(world, channel_id, body, kind, **fields):
    parent = _channel(world, channel_id)
    if parent.type != TEXT:
        raise ApiError(50024)
    _need(parent, "create_public_threads" if kind == PUBLIC_THREAD else "create_private_threads")
    require(0 < len(body["name"]) <= 100, "a thread's name is 1 to 100 characters")
    if len(parent.guild.active_threads) >= parent.guild.max_threads:
        raise ApiError(160006)
    return world.thread(parent, kind, name=body["name"], **fields).json()


def _user(world, user_id, unknown=10013):
    if int(user_id) not in world.users:
        raise ApiError(unknown)
    return world.users[int(user_id)]


def _guild(world, guild_id):
    guild = world.guilds.get(int(guild_id))
    if guild is None or not guild.has_bot:
        raise ApiError(10004)
    return guild


def _role_in_reach(world, guild_id, role_id):
    guild = _guild(world, guild_id)
    if int(role_id) not in guild.roles:
        raise ApiError(10011)
    role, highest = guild.roles[int(role_id)], max((each.position for each in guild.roles_of(BOT.id)), default=0)
    if not guild.permissions_of(BOT) & bits("manage_roles") or role.position >= highest:
        raise ApiError(50013)
    return role


def _channel(world, channel_id):
    channel = world.channels.get(int(channel_id))
    if channel is None:
        raise ApiError(10003)
    if not channel.has_bot or not channel.admits(BOT):
        raise ApiError(50001)
    return channel


def _thread(world, channel_id):
    thread = _channel(world, channel_id)
    if not isinstance(thread, Thread):
        raise ApiError(50013)  # only a thread can be changed without Manage Channels
    return thread


def _public(world, channel_id, message_id):
    message = world.messages[_channel(world, channel_id).id].get(int(message_id))
    if message is None or message.viewer:
        raise ApiError(10008)
    return message


def _need(channel, permission):
    if channel.guild and not channel.permissions_of(BOT) & bits(permission):
        raise ApiError(50013)


def _refuse_if_archived(channel):
    if isinstance(channel, Thread) and channel.archived:
        raise ApiError(50083)
