"""One player's private message, which can be written only with the token of one of their recent taps."""

from __future__ import annotations

from dataclasses import replace

import discord

from bot.table import Table
from bot.table.place import Venue
from bot.table.table import Progress
from bot.text.translations import N_, Language, language
from cogs.delivery.answers import answer
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import Fault
from cogs.delivery.live import LiveMessage
from cogs.delivery.message import Priority
from cogs.delivery.writers import Token, TokenWriter
from cogs.interactions import replies
from cogs.interactions.permissions import MissingPermission, missing_permission
from cogs.table.results import result_screen
from cogs.table.screens.hand import hand_screen
from cogs.table.screens.notes import NOTHING_CHOSEN, Chosen, Extras
from cogs.ui.blocks import GREY, Art, Screen

_TROUBLES = {
    Fault.FORBIDDEN: N_("Discord does not let me post here; if this is a private thread, mention me to add me to it."),
    Fault.FILTERED: N_("This server's filter blocks the table, so ask a manager to exempt me from AutoMod."),
    Fault.KEEPS_BEING_DELETED: N_("Something deletes the table as soon as I post it, so play from your hand for now."),
}


def posting_warning(t: Language, permission: str | None, fault: Fault | None = None) -> str | None:
    """Why a table cannot be shown in its channel."""
    if permission:
        return MissingPermission(permission).sentence(t)
    return t(_TROUBLES[fault]) if fault else None


class Hand:
    """Keeps one person's hand up to date. At a person's own table it is the only message."""

    def __init__(self, delivery: Delivery, table: Table, user_id: int, trouble: Fault | None) -> None:
        self.live = LiveMessage(delivery.outbox, TokenWriter(private=True), f"{table.id} hand", self._heard)
        self.trouble = trouble  # with the public messages
        self._delivery, self._table, self._user_id = delivery, table, user_id
        self._locale = discord.Locale.american_english
        self._missing_permission: str | None = None
        self._extras: tuple[Progress | None, Extras] = None, Extras()  # and the moment that they are for
        self.refresh()

    def refresh(self) -> None:
        progress = self._table.progress
        is_urgent = progress.on_turn == self._user_id
        priority = Priority.TURN if is_urgent else Priority.NOTICE if progress.ending else Priority.WAITING
        self.live.show(self._compose, priority)

    def borrow(self, token: Token) -> None:
        """Use the token of a tap on another message, with which a new hand can be posted."""
        self._meet(token.interaction)
        self.live.writer.add(token)

    async def answer(
        self,
        interaction: discord.Interaction,
        *,
        chosen: Chosen = NOTHING_CHOSEN,
        notice: str | None = None,
        as_new: bool = False,
    ) -> Token | None:
        """Answer with the hand: in place for a tap on one, and otherwise as a new message."""
        self._extras = self._table.progress, Extras(chosen, notice)
        self._meet(interaction)
        # A hand is never drawn into a message that others can see, whatever the tap claims to be. Nobody else sees
        # the bot's DM, and there an ordinary message is better, since it outlasts a restart of Discord.
        is_unseen = interaction.context.dm_channel and self._table.place.venue is Venue.OWN
        clicked = interaction.message
        in_place = not as_new and clicked is not None and clicked.flags.ephemeral != is_unseen
        return await answer(self.live, interaction, in_place=in_place, private=not is_unseen)

    def _meet(self, interaction: discord.Interaction) -> None:
        t, self._locale = replies.language_of(interaction), interaction.locale
        has_channel = self._table.place.venue is Venue.CHANNEL
        self._missing_permission = missing_permission(interaction) if has_channel else None
        # An old hand stays, because the new one may be shown as a reply to it.
        self.live.farewell = Screen.of("-# " + t("Your hand has moved down ↓"), colour=GREY)
        self.refresh()

    async def _compose(self) -> Screen:
        table, app = self._table, self._delivery.bot.app
        scene, preferences = table.scene(self._user_id), app.preferences.of(self._user_id)
        t = language(self._locale, preferences.deck)
        if scene.ending and scene.place.venue is Venue.OWN:
            screen = await result_screen(app, t, self._delivery.emoji.faces(t), table, scene)
            return screen if preferences.pictures else screen.without(Art)
        moment, extras = self._extras
        warning = posting_warning(t, self._missing_permission, self.trouble)
        extras = replace(
            extras if moment == table.progress else Extras(),
            warning=warning,
            preferences=preferences,
            met=app.explanations.by(self._user_id),
        )
        return hand_screen(t, self._delivery.emoji.faces(t), scene, self._user_id, extras)

    def _heard(self) -> None:
        if self.live.fault:
            self._table.report_unreachable(self._user_id)
        elif self.live.is_settled and self._table.place.venue is Venue.OWN:
            self._table.report_result_shown()
