"""One player's private message, which can be written only with the token of one of their recent taps."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.engine import Signal
from bot.table import Table
from bot.table.place import Venue
from bot.table.table import Progress
from bot.text.translations import language
from cogs.delivery.answers import answer
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import Fault
from cogs.delivery.message import LiveMessage, Priority
from cogs.delivery.writers import Token, TokenWriter
from cogs.interactions import replies
from cogs.interactions.permissions import missing_permission
from cogs.table.messages.trouble import posting_warning
from cogs.table.results import result_screen
from cogs.table.screens.hand import Extras, hand_screen
from cogs.ui.blocks import GREY, Art, Screen


class Hand:
    """Keeps one person's hand up to date. At a person's own table it is the only message."""

    def __init__(self, delivery: Delivery, table: Table, user_id: int, trouble: Callable[[], Fault | None]) -> None:
        self.taps = 0  # being handled; their answers will redraw it
        self._writer = TokenWriter(private=True)
        self.message = LiveMessage(self._writer, f"{table.id} hand", on_news=self._heard, farewell=self._farewell)
        self._delivery, self._table, self._user_id, self._trouble = delivery, table, user_id, trouble
        self._t = language()
        self._missing_permission: str | None = None
        self._extras: tuple[Progress | None, Extras] = None, Extras()  # and the moment that they are for
        self._left_behind: deque[int] = deque(maxlen=4)
        self._last_id: int | None = None

    @property
    def is_live(self) -> bool:
        """Whether the player will see a change without asking for it."""
        message = self.message
        return bool(self.taps) or (not self._writer.refusal and (message.can_be_edited or message.can_be_posted))

    def refresh(self) -> None:
        if not self.taps:
            progress = self._table.progress
            is_urgent = progress.on_turn == self._user_id
            priority = Priority.TURN if is_urgent else Priority.NOTICE if progress.ending else Priority.WAITING
            self._delivery.outbox.show(self.message, self._compose, priority)

    def move_down(self) -> None:
        """Follow a table that has just been posted to the bottom of the channel."""
        if self._table.is_seated(self._user_id):
            self.message.must_post = True
            self.refresh()

    def borrow(self, token: Token, *, post: bool = False) -> None:
        """Use the token of a tap on another message, with which a new hand can be posted."""
        self._meet(token.interaction)
        self._writer.add(token)
        self.message.must_post = self.message.must_post or post

    async def answer(
        self,
        interaction: discord.Interaction,
        *,
        signal: Signal | None = None,
        notice: str | None = None,
        as_new: bool = False,
    ) -> Token | None:
        """Answer with the hand: in place for a tap on one, and otherwise as a new message."""
        self._meet(interaction)
        self._extras = self._table.progress, Extras(signal, notice)
        # A hand is never drawn into a message that others can see, whatever the tap claims to be. Nobody else sees
        # the bot's DM, and there an ordinary message is better, since it outlasts a restart of Discord.
        is_unseen = interaction.context.dm_channel and self._table.place.venue is Venue.OWN
        clicked = interaction.message
        if as_new or (clicked and clicked.flags.ephemeral == is_unseen):
            clicked = None
        if clicked and clicked.id in self._left_behind and self.message.can_be_edited:
            await replies.update(interaction, await self._farewell())
            return None
        outbox, screen = self._delivery.outbox, await self._compose()
        token = await answer(
            outbox, self.message, interaction, screen, in_place=clicked is not None, private=not is_unseen
        )
        self._last_id = self.message.message_id
        return token

    def _meet(self, interaction: discord.Interaction) -> None:
        self._t = replies.language_of(interaction)
        has_channel = self._table.place.venue is Venue.CHANNEL
        self._missing_permission = missing_permission(interaction) if has_channel else None

    async def _compose(self) -> Screen:
        table, t, app = self._table, self._t, self._delivery.bot.app
        scene, preferences = table.scene(self._user_id), app.preferences.of(self._user_id)
        if scene.ending and scene.place.venue is Venue.OWN:
            screen = await result_screen(app, t, self._delivery.emoji.faces(t), table, scene)
            return screen if preferences.pictures else screen.without(Art)
        moment, extras = self._extras
        warning = posting_warning(t, self._missing_permission, self._trouble())
        extras = replace(extras if moment == table.progress else Extras(), warning=warning, preferences=preferences)
        return hand_screen(t, self._delivery.emoji.faces(t), scene, self._user_id, extras)

    async def _farewell(self) -> Screen:
        """The old hand stays, because the new one is shown as a reply to it."""
        t = self._t
        return Screen.of("-# " + t("Your hand has moved down ↓"), colour=GREY)

    def _heard(self, message: LiveMessage) -> None:
        if self._last_id not in (None, message.message_id):
            self._left_behind.append(self._last_id or 0)
        self._last_id = message.message_id
        if message.fault and not self.taps:
            self._table.report_unreachable(self._user_id)
        elif message.is_settled and message.shown and not self.taps and self._table.place.venue is Venue.OWN:
            self._table.report_result_shown()
