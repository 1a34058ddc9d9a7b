"""The routes that a bot calls. Each takes the world, the request's body and files, and the parts of its path."""

import base64
import re
import time
from copy import copy

from tests.harness.loopback import components, shapes
from tests.harness.loopback.errors import ApiError, require
from tests.harness.loopback.interactions import DEFER_REPLY, DEFER_UPDATE, FORM, REPLY, TOKEN_SECONDS, UPDATE
from tests.harness.loopback.messages import EPHEMERAL, LOADING, Message

ROUTES = []  # method, path, bucket and handler; the handler's name is the route's


def route(method, path, bucket="other"):
    def register(handler):
        ROUTES.append((method, re.compile(path.replace("*", "([^/]+)")), bucket, handler))
        return handler

    return register


@route("GET", "/users/@me")
def me(world, body, uploads):
    return shapes.BOT.json()


@route("GET", "/oauth2/applications/@me")
def application(world, body, uploads):
    return shapes.application()


@route("GET", "/gateway/bot")
def gateway(world, body, uploads):
    starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": world.gateway_url, "shards": world.gateway.shards, "session_start_limit": starts}


@route("GET", "/applications/*/commands")
def list_commands(world, body, uploads, application_id):
    return world.commands


@route("PUT", "/applications/*/commands", "commands")
def sync(world, body, uploads, application_id):
    for command in body:
        components.check_command(command)
    world.commands = [each | {"id": str(shapes.snowflake()), "application_id": application_id} for each in body]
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


@route("DELETE", "/applications/*/emojis/*", "emoji")
def delete_emoji(world, body, uploads, application_id, emoji_id):
    if world.emoji.pop(emoji_id, None) is None:
        raise ApiError(10014)


@route("POST", "/channels/*/messages", "write")
def send(world, body, uploads, channel_id):
    channel, nonce = _channel(world, channel_id), body.get("nonce")
    require(len(str(nonce)) <= 25, "a nonce is at most 25 characters")
    sent_at, earlier = world.nonces.get(nonce, (0, None))
    if earlier and body.get("enforce_nonce") and time.monotonic() - sent_at < 120 and not earlier.deleted:
        return earlier.json()
    message = Message(channel, nonce=nonce)
    message.write(body, uploads, world.emoji.keys())
    if nonce is not None:
        world.nonces[nonce] = (time.monotonic(), message)
    while world.nonces and next(iter(world.nonces.values()))[0] < time.monotonic() - 120:
        del world.nonces[next(iter(world.nonces))]
    return world.post(message).json()


@route("PATCH", "/channels/*/messages/*", "write")
def edit(world, body, uploads, channel_id, message_id):
    return world.edit(_public(world, channel_id, message_id), body, uploads).json()


@route("DELETE", "/channels/*/messages/*", "delete")
def delete(world, body, uploads, channel_id, message_id):
    world.delete(_public(world, channel_id, message_id))


@route("POST", "/interactions/*/*/callback", None)
def answer(world, body, uploads, interaction_id, token):
    interaction = world.interactions.get(token)
    if interaction is None or str(interaction.id) != interaction_id:
        raise ApiError(10062)
    interaction.attempts += 1
    if interaction.answer is not None:
        raise ApiError(40060)
    if interaction.age > world.answer_seconds:
        raise ApiError(10062)
    kind, data = body["type"], body.get("data") or {}
    message = interaction.original = _first_answer(world, interaction, kind, data, uploads)
    interaction.answer, interaction.answered_at = kind, time.monotonic()
    interaction.shown = copy(message)
    interaction.done.set()
    about = {"id": interaction_id, "type": interaction.type}
    if message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = kind == DEFER_REPLY
        about["response_message_ephemeral"] = message.viewer is not None
    shown = {"message": message.json()} if kind in (REPLY, UPDATE) else {}
    return {"interaction": about, "resource": {"type": kind, **shown}}


@route("POST", "/webhooks/*/*", "token")
def follow_up(world, body, uploads, application_id, token):
    interaction = _answered(world, token)
    if interaction.original and interaction.original.flags & LOADING:
        # It fills in the deferred answer, and so is public if that was, whatever its own flags say.
        return world.edit(interaction.original, body, uploads).json()
    message = _reply(interaction, body)
    message.write(body, uploads, world.emoji.keys())
    interaction.followups.append(message)
    return world.post(message).json()


@route("GET", "/webhooks/*/*/messages/*", "token")
def fetch_by_token(world, body, uploads, application_id, token, message_id):
    return _reachable(world, token, message_id).json()


@route("PATCH", "/webhooks/*/*/messages/*", "token")
def edit_by_token(world, body, uploads, application_id, token, message_id):
    return world.edit(_reachable(world, token, message_id), body, uploads).json()


@route("DELETE", "/webhooks/*/*/messages/*", "token")
def delete_by_token(world, body, uploads, application_id, token, message_id):
    world.delete(_reachable(world, token, message_id))


def _first_answer(world, interaction, kind, data, uploads):
    if kind in (UPDATE, DEFER_UPDATE):
        require(interaction.clicked, "only a click has a message to update")
        if interaction.clicked.deleted:
            raise ApiError(10008)
        return world.edit(interaction.clicked, data, uploads) if kind == UPDATE else interaction.clicked
    if kind == FORM:
        return None
    require(kind in (REPLY, DEFER_REPLY), f"no answer is of type {kind}")
    message = _reply(interaction, data)
    if kind == REPLY:
        message.write(data, uploads, world.emoji.keys())
    else:
        message.flags = LOADING
    return world.post(message)


def _reply(interaction, body):
    viewer = interaction.user if (body.get("flags") or 0) & EPHEMERAL else None
    origin = {"id": str(interaction.id), "type": interaction.type, "user": interaction.user.json()}
    return Message(interaction.channel, viewer, origin=origin)


def _channel(world, channel_id):
    if int(channel_id) not in world.channels:
        raise ApiError(10003)
    return world.channels[int(channel_id)]


def _public(world, channel_id, message_id):
    message = world.messages[_channel(world, channel_id).id].get(int(message_id))
    if message is None or message.viewer:
        raise ApiError(10008)
    return message


def _answered(world, token):
    interaction = world.interactions.get(token)
    if interaction and interaction.age > TOKEN_SECONDS:
        raise ApiError(50027)
    if interaction is None or interaction.answer is None:
        raise ApiError(10015)
    return interaction


def _reachable(world, token, message_id):
    """A token reaches the messages that it made, and the one whose click it updated."""
    interaction = _answered(world, token)
    reach = {str(each.id): each for each in (interaction.original, *interaction.followups) if each}
    message = interaction.original if message_id == "@original" else reach.get(message_id)
    if message is None or message.deleted:
        raise ApiError(10008)
    return message
