"""Answering an interaction. The text goes at once, and the outbox adds any picture or file."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import cast

import discord

from bot.client import TressetteBot
from bot.table import Person
from bot.table.lobby import MAX_CUT_LENGTH
from bot.table.place import Place, Venue
from bot.text.refusal import Refusal
from bot.text.translations import Language, language
from cogs.delivery.answers import answer
from cogs.delivery.delivery import Delivery
from cogs.delivery.message import LiveMessage, Priority, fixed
from cogs.delivery.outbox import Outbox
from cogs.delivery.render import Image, Payload
from cogs.delivery.writers import Token, TokenWriter, may_attach
from cogs.interactions import forms
from cogs.ui.blocks import GREY, Art, Button, Download, Screen, rows
from cogs.ui.text import timestamp

FOLLOW_UP_SECONDS = 120  # it may carry a large export


def language_of(interaction: discord.Interaction) -> Language:
    """The language of private messages to this user."""
    return language(interaction.locale)


def in_words(interaction: discord.Interaction, refusal: Refusal) -> str:
    """A refusal for this user. A value named `time` is in running time, and is shown on their own clock."""
    if isinstance(moment := refusal.values.get("time"), float):
        refusal.values["time"] = timestamp(cast(TressetteBot, interaction.client).app.timekeeper.on_calendar(moment))
    return refusal.sentence(language_of(interaction))


def person_of(interaction: discord.Interaction) -> Person:
    return Person(interaction.user.id, interaction.user.display_name)


def place_of(interaction: discord.Interaction) -> Place:
    assert interaction.channel_id is not None
    has_the_bot = interaction.guild_id is not None and interaction.client.get_guild(interaction.guild_id) is not None
    venue = Venue.CHANNEL if has_the_bot else Venue.GUEST
    return Place(interaction.guild_id or interaction.channel_id, interaction.channel_id, venue)


def is_forced_private(interaction: discord.Interaction) -> bool:
    """Discord hides every answer to somebody who uses their own install in a server that does not allow it."""
    is_external = interaction.guild_id is not None and not interaction.is_guild_integration()
    return is_external and place_of(interaction).venue is Venue.GUEST and not interaction.permissions.use_external_apps


def lend_token(interaction: discord.Interaction, borrow: Callable[[Token], None]) -> None:
    """Hand over the interaction's token once it has been answered here, even with a refusal."""
    interaction.extras["borrow"] = borrow


def outbox_of(client: discord.Client) -> Outbox:
    return cast(Delivery, cast(TressetteBot, client).get_cog("Delivery")).outbox


async def send(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> Token | None:
    """Answer with a new message, or follow up with one if the interaction has its answer."""
    if not interaction.response.is_done():
        message = LiveMessage(TokenWriter(private=not public), f"reply {interaction.id}", may_post=False)
        return await _answer(message, interaction, screen, in_place=False, private=not public)
    screen = _as_preferred(interaction, screen, private=not public)
    screen = screen if may_attach(interaction) else screen.without(Art, Download)
    image = await asyncio.to_thread(Image.draw, screen.art) if screen.art else None
    async with asyncio.timeout(FOLLOW_UP_SECONDS):
        await interaction.followup.send(**Payload(screen, image).for_send(), ephemeral=not public)
    return None


async def update(interaction: discord.Interaction, screen: Screen) -> None:
    """Redraw the message that was clicked, or the one that has already answered this interaction."""
    outbox, clicked = outbox_of(interaction.client), interaction.message
    private, message_id = clicked is None or clicked.flags.ephemeral, clicked.id if clicked else interaction.id
    message = interaction.extras.get("reply") or outbox.by_id.get(message_id)
    has_moved_on = message is not None and "reply" not in interaction.extras and message.message_id != message_id
    if message is None or has_moved_on:
        message = LiveMessage(TokenWriter(private=private), f"reply {interaction.id}", message_id, may_post=False)
    if not interaction.response.is_done():
        await _answer(message, interaction, screen, in_place=True, private=private)
        return
    if "reply" not in interaction.extras and isinstance(message.writer, TokenWriter):  # it was deferred
        message.writer.add(Token(interaction, message_id, is_public=not private))
        interaction.extras["reply"] = outbox.by_id[message_id] = message
    outbox.show(message, fixed(_as_preferred(interaction, screen, private=private)), Priority.TURN)


async def say(interaction: discord.Interaction, sentence: str, *buttons: Button) -> Token | None:
    """Tell one person one thing."""
    return await send(interaction, Screen.of(sentence, *rows(buttons), colour=GREY))


async def ask_for_cut(interaction: discord.Interaction, form_id: str) -> None:
    """Open the form in which a player types the word that cuts the pack."""
    t = language_of(interaction)
    about = t("Everyone sees it, and it changes every shuffle of this game.")
    word = forms.text("word", t("Any word"), about, max_length=MAX_CUT_LENGTH)
    await forms.ask(interaction, form_id, t("Cut the pack"), word)


async def _answer(
    message: LiveMessage, interaction: discord.Interaction, screen: Screen, *, in_place: bool, private: bool
) -> Token | None:
    outbox, screen = outbox_of(interaction.client), _as_preferred(interaction, screen, private=private)
    message.compose = fixed(screen)
    token = await answer(outbox, message, interaction, screen, in_place=in_place, private=private)
    if token is None:
        return await send(interaction, screen)
    interaction.extras["reply"] = message
    if borrow := interaction.extras.get("borrow"):
        borrow(token)
    outbox.show(message, message.compose, Priority.TURN)
    return token


def _as_preferred(interaction: discord.Interaction, screen: Screen, *, private: bool) -> Screen:
    preferences = cast(TressetteBot, interaction.client).app.preferences.of(interaction.user.id)
    return screen.without(Art) if private and not preferences.pictures else screen
