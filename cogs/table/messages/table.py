"""All of one table's messages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.engine import Signal
from bot.table import Table
from bot.table.place import Venue
from cogs.delivery.delivery import Delivery
from cogs.delivery.writers import Token, may_attach
from cogs.interactions import replies
from cogs.interactions.permissions import missing_permission
from cogs.table.messages.direct import TurnMessages
from cogs.table.messages.hand import Hand
from cogs.table.messages.public import PublicMessages

HELD_UP = 5  # seconds that a request has been in flight, after which the link counts as cut


class TableMessages:
    """A table's hands and, unless it is one person's own, its public messages."""

    def __init__(self, delivery: Delivery, table: Table) -> None:
        self.table = table
        self.public = None if table.place.venue is Venue.OWN else self._new_public(delivery)
        self._delivery = delivery
        self._hands: dict[int, Hand] = {}
        self._turn_messages = TurnMessages(delivery, table)
        table.check_link = self._check_link

    def refresh(self) -> None:
        """The table has changed."""
        if self.public and self.public.place != self.table.place:
            old, self.public, self._hands = self.public, self._new_public(self._delivery), {}
            old.abandon()
        on_turn = self.table.progress.on_turn
        if on_turn and not (on_turn in self._hands and self._hands[on_turn].is_live):
            self.table.report_unreachable(on_turn)
        self._refresh_hands()
        self._turn_messages.refresh()
        if self.public:
            self.public.refresh()

    def touched(self, interaction: discord.Interaction) -> None:
        """Every interaction says what the bot may do in its channel, and where the bot is a guest brings a token."""
        if self.public and self.table.place.venue is Venue.CHANNEL:
            self.public.permit(post=not missing_permission(interaction), files=may_attach(interaction))
        replies.lend_token(interaction, self._lend)

    @contextmanager
    def answering(self, interaction: discord.Interaction) -> Iterator[Hand]:
        """Leave a person's hand to the answer while their tap is handled. If no answer gets there, it is redrawn."""
        user_id = interaction.user.id
        if user_id not in self._hands:
            self._hands[user_id] = Hand(
                self._delivery, self.table, user_id, lambda: self.public.trouble if self.public else None
            )
        hand = self._hands[user_id]
        hand.taps += 1
        try:
            yield hand
        finally:
            hand.taps -= 1
            hand.refresh()

    async def answer_with_hand(
        self,
        interaction: discord.Interaction,
        *,
        signal: Signal | None = None,
        notice: str | None = None,
        as_new: bool = False,
    ) -> None:
        """Answer in place of a private message that was clicked, unless `as_new`, and otherwise with a new one."""
        clicked = interaction.message
        with self.answering(interaction) as hand:
            # A guest can keep a public message up to date only if it answers the taps on that message in place.
            is_on_public = self.table.place.venue is Venue.GUEST and clicked and not clicked.flags.ephemeral
            token = await self.public.answer(interaction) if self.public and is_on_public else None
            if token:
                hand.borrow(token, post=True)
            self._lend(token or await hand.answer(interaction, signal=signal, notice=notice, as_new=as_new))

    async def answer_in_public(self, interaction: discord.Interaction, *, as_new: bool = False) -> None:
        """Answer with the public message that was clicked, or `as_new` with a guest's table; else with the hand."""
        with self.answering(interaction) as hand:
            token = await self.public.answer(interaction, as_new=as_new) if self.public else None
            if token and self.table.is_seated(interaction.user.id):
                hand.borrow(token)
            self._lend(token or await hand.answer(interaction))

    def _lend(self, token: Token | None) -> None:
        if self.public and token:
            self.public.lend(token)

    def _new_public(self, delivery: Delivery) -> PublicMessages:
        return PublicMessages(delivery, self.table, on_posted=self._move_hands_down, on_trouble=self._refresh_hands)

    def _refresh_hands(self) -> None:
        for hand in self._hands.values():
            hand.refresh()

    def _move_hands_down(self) -> None:
        for hand in self._hands.values():
            hand.move_down()

    async def _check_link(self) -> bool:
        """Whether the player on turn can have seen it, and their tap would reach us."""
        hand = self._hands.get(self.table.progress.on_turn or 0)
        messages = [*(self.public.messages if self.public else ()), *([hand.message] if hand else ())]
        if any(message.is_held_up(HELD_UP) for message in messages):
            return False
        return await self._delivery.bot.hears_from(self.table.place.guild_id)
