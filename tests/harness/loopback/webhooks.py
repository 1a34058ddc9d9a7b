"""The routes that take an interaction's token, and so work even where the bot is not a member."""

import time
from copy import copy

from tests.harness.loopback.components import check_form
from tests.harness.loopback.errors import ApiError, require
from tests.harness.loopback.interactions import DEFER_REPLY, DEFER_UPDATE, FORM, REPLY, TOKEN_SECONDS, UPDATE
from tests.harness.loopback.messages import EPHEMERAL, LOADING, Message
from tests.harness.loopback.rest import route

FOLLOW_UPS = 5  # for each token, where the bot is not a member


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
    if not interaction.channel.has_bot and len(interaction.followups) >= FOLLOW_UPS:
        raise ApiError(40094)
    message = _reply(interaction, body)
    message.replies_to = interaction.original
    world.write(message, body, uploads)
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
        check_form(data)
        return None
    require(kind in (REPLY, DEFER_REPLY), f"no answer is of type {kind}")
    message = _reply(interaction, data)
    if kind == REPLY:
        world.write(message, data, uploads)
    else:
        message.flags = LOADING
    return world.post(message)


def _reply(interaction, body):
    is_private = (body.get("flags") or 0) & EPHEMERAL or interaction.must_be_private
    return Message(interaction.channel, interaction.user if is_private else None, origin=interaction)


def _answered(world, token):
    interaction = world.interactions.get(token)
    if interaction and interaction.age > TOKEN_SECONDS:
        raise ApiError(50027)
    if interaction is None or interaction.answer is None:
        raise ApiError(10015)
    if interaction.channel.id not in world.channels:
        raise ApiError(10003)
    return interaction


def _reachable(world, token, message_id):
    """A token reaches its own follow-ups and its original: the reply that it made, or the message that it updated."""
    interaction = _answered(world, token)
    reach = {str(each.id): each for each in (interaction.original, *interaction.followups) if each}
    message = interaction.original if message_id == "@original" else reach.get(message_id)
    if message is None or message.deleted:
        raise ApiError(10008)
    return message
