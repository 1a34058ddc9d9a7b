"""All of one table's messages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.table import Table
from bot.table.place import Venue
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import Fault, fault_of
from cogs.delivery.render import Payload
from cogs.delivery.writers import Token, may_attach
from cogs.interactions import replies
from cogs.interactions.permissions import missing_permission
from cogs.table.messages.direct import TurnMessages
from cogs.table.messages.hand import Hand
from cogs.table.messages.public import LOBBY, TABLE, PublicMessages
from cogs.table.screens.notes import NOTHING_CHOSEN, Chosen
from cogs.ui.blocks import GREY, Screen


class TableMessages:
    """A table's hands and, unless it is one person's own, its public messages."""

    def __init__(self, delivery: Delivery, table: Table) -> None:
        self.table = table
        self.public = None if table.place.venue is Venue.OWN else PublicMessages(delivery, table, self._follow_table)
        self._delivery, self._place = delivery, table.place
        self._hands: dict[int, Hand] = {}
        self._turn_messages = TurnMessages(delivery, table)
        table.check_link = self._check_link

    def refresh(self) -> None:
        """The table has changed."""
        if self._place != self.table.place:
            self._place, self._hands = self.table.place, {}
        on_turn = self.table.progress.on_turn
        if on_turn and not (on_turn in self._hands and self._hands[on_turn].live.is_within_reach):
            self.table.report_unreachable(on_turn)
        for hand in self._hands.values():
            hand.refresh()
        self._turn_messages.refresh()
        if self.public:
            self.public.refresh()

    def touched(self, interaction: discord.Interaction) -> None:
        """Every interaction says what the bot may do in its channel, and where the bot is a guest brings a token."""
        if self.public and self._place.venue is Venue.CHANNEL:
            may_post = not missing_permission(interaction)
            self.public.permit(self._place.channel_id, post=may_post, files=may_attach(interaction))
        replies.lend_token(interaction, self._lend)

    @contextmanager
    def answering(self, interaction: discord.Interaction) -> Iterator[Hand]:
        """Leave a person's hand to the answer while their tap is handled. If no answer gets there, it is redrawn."""
        user_id = interaction.user.id
        if user_id not in self._hands:
            trouble = self.public.trouble if self.public else None
            self._hands[user_id] = Hand(self._delivery, self.table, user_id, trouble)
        hand = self._hands[user_id]
        with hand.live.held():
            yield hand

    async def answer_with_hand(
        self,
        interaction: discord.Interaction,
        *,
        chosen: Chosen = NOTHING_CHOSEN,
        notice: str | None = None,
        as_new: bool = False,
    ) -> None:
        """Answer in place of a private message that was clicked, unless `as_new`, and otherwise with a new one."""
        with self.answering(interaction) as hand:
            # A guest can keep a public message up to date only if it answers the taps on that message in place.
            token = await self.public.answer(interaction) if self.public and self._place.venue is Venue.GUEST else None
            if token:
                hand.borrow(token)
                hand.live.move_down()
            self._lend(token or await hand.answer(interaction, chosen=chosen, notice=notice, as_new=as_new))

    async def answer_in_public(self, interaction: discord.Interaction, *, as_new: bool = False) -> None:
        """Answer with the public message that was clicked, or `as_new` with a guest's table; else with the hand."""
        with self.answering(interaction) as hand:
            try:
                token = await self.public.answer(interaction, as_new=as_new) if self.public else None
            except discord.HTTPException as error:
                if fault_of(error) is Fault.FILTERED:
                    await self._close_unseen_lobby(interaction)
                raise
            if token and not token.is_public:
                await self._close_unseen_lobby(interaction)
                t = replies.language_of(interaction)
                told = t("Only you would see a table here, as you may not post, so ask a manager, or play alone.")
                await interaction.edit_original_response(**Payload(Screen.of(told, colour=GREY)).for_edit())
                return
            if token and self.table.is_seated(interaction.user.id):
                hand.borrow(token)
            self._lend(token or await hand.answer(interaction))

    async def _close_unseen_lobby(self, interaction: discord.Interaction) -> None:
        if self.public and self.public.in_play == LOBBY and not self.public.message_id(LOBBY):
            await self.table.leave_lobby(interaction.user.id)

    def _lend(self, token: Token | None) -> None:
        if self.public and token:
            self.public.lend(token)

    def _follow_table(self) -> None:
        """Each player's hand stands below the table, and tells why if that cannot be seen."""
        assert self.public is not None
        table_id = None if self.table.progress.ending else self.public.message_id(TABLE)
        trouble = self.public.trouble
        for user_id, hand in self._hands.items():
            if table_id and table_id > hand.live.below and self.table.is_seated(user_id):
                hand.live.move_below(table_id)
            if trouble != hand.trouble:
                hand.trouble = trouble
                hand.refresh()

    async def _check_link(self) -> bool:
        """Whether the player on turn can have seen it, and their tap would reach us."""
        hand = self._hands.get(self.table.progress.on_turn or 0)
        lives = [*(self.public.lives if self.public else ()), *([hand.live] if hand else ())]
        if any(live.is_held_up for live in lives):
            return False
        return await self._delivery.bot.hears_from(self.table.place.guild_id)
