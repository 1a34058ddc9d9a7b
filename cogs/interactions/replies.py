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
from cogs.delivery.live import BLANK, LiveMessage
from cogs.delivery.message import Priority, fixed
from cogs.delivery.outbox import Outbox
from cogs.delivery.render import Payload
from cogs.delivery.writers import Token, TokenWriter, may_attach
from cogs.interactions import forms
from cogs.ui.blocks import GREY, Art, Button, Download, Screen, rows
from cogs.ui.text import timestamp

FOLLOW_UP_SECONDS = 120  # it may carry a large export


def language_of(interaction: discord.Interaction) -> Language:
    """The language and the deck of private messages to this user."""
    chosen = cast(TressetteBot, interaction.client).app.preferences.of(interaction.user.id)
    return language(interaction.locale, chosen.deck)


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
        return await _answer(_reply(interaction, screen, private=not public), interaction, in_place=False)
    screen = _as_preferred(interaction, screen, private=not public)
    screen = screen if may_attach(interaction) else screen.without(Art, Download)
    image = await outbox_of(interaction.client).draw(screen.art)
    async with asyncio.timeout(FOLLOW_UP_SECONDS):
        await interaction.followup.send(**Payload(screen, image).for_send(), ephemeral=not public)
    return None


async def update(interaction: discord.Interaction, screen: Screen) -> None:
    """Redraw the message that was clicked, or the one that has already answered this interaction."""
    clicked, reply = interaction.message, interaction.extras.get("reply")
    known = outbox_of(interaction.client).messages.get(clicked.id) if clicked else None
    if reply:
        reply.show(fixed(_as_preferred(interaction, screen, private=reply.writer.private)), Priority.TURN)
    elif known and isinstance(known.owner, LiveMessage) and known.owner.is_stored:  # it has a screen of its own
        if not (interaction.response.is_done() or await answer(known.owner, interaction, in_place=True, private=False)):
            await send(interaction, screen)
    else:
        reply = _reply(interaction, screen, private=clicked is None or clicked.flags.ephemeral)
        if not interaction.response.is_done():
            await _answer(reply, interaction, in_place=True)
        else:  # it was deferred
            message = reply.adopt(clicked.id if clicked else interaction.id)
            reply.writer.add(Token(interaction, message.id, is_public=not reply.writer.private))
            interaction.extras["reply"] = reply


async def say(interaction: discord.Interaction, sentence: str, *buttons: Button) -> Token | None:
    """Tell one person one thing."""
    return await send(interaction, Screen.of(sentence, *rows(buttons), colour=GREY))


async def ask_for_cut(interaction: discord.Interaction, form_id: str) -> None:
    """Open the form in which a player types the word that cuts the pack."""
    t = language_of(interaction)
    about = t("Everyone sees it, and it changes every shuffle of this game.")
    word = forms.text("word", t("Any word"), about, max_length=MAX_CUT_LENGTH)
    await forms.ask(interaction, form_id, t("Cut the pack"), word)


def _reply(interaction: discord.Interaction, screen: Screen, *, private: bool) -> LiveMessage:
    reply = LiveMessage(outbox_of(interaction.client), TokenWriter(private=private), f"reply {interaction.id}")
    reply.is_once = True
    reply.show(fixed(_as_preferred(interaction, screen, private=private)), Priority.TURN)
    return reply


async def _answer(reply: LiveMessage, interaction: discord.Interaction, *, in_place: bool) -> Token | None:
    token = await answer(reply, interaction, in_place=in_place, private=reply.writer.private)
    if token is None:  # the public message has just been deleted
        return await send(interaction, await reply.screen() or BLANK)
    interaction.extras["reply"] = reply
    if borrow := interaction.extras.get("borrow"):
        borrow(token)
    return token


def _as_preferred(interaction: discord.Interaction, screen: Screen, *, private: bool) -> Screen:
    preferences = cast(TressetteBot, interaction.client).app.preferences.of(interaction.user.id)
    return screen.without(Art) if private and not preferences.pictures else screen
