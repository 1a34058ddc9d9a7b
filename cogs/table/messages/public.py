"""A table's public messages. Three are left when the game is over: the lobby, the table and the closing message."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import discord

from bot.table import Ending, Scene, Table
from bot.table.place import Venue
from bot.text.translations import Language, language
from cogs.delivery.answers import answer
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import Fault
from cogs.delivery.kept import KeptMessages, Wanted
from cogs.delivery.writers import Token, TokenWriter, Writer
from cogs.interactions.replies import is_forced_private
from cogs.table.results import result_screen
from cogs.table.screens.lobby import closed_lobby_screen, draw_screen, lobby_screen
from cogs.table.screens.notices import invitation_screen, question_screen, reminder_screen, start_screen
from cogs.table.screens.table import table_screen
from cogs.ui.blocks import Screen

LOBBY, START, TABLE, CLOSING = "lobby 0", "start 0", "table 0", "closing 0"  # as stored
BURIED_UNDER = 5  # messages from others
NOT_REDRAWN, FAILING, OFFLINE = "not yet redrawn", "requests are failing", "the gateway is down"  # outages


class PublicMessages(KeptMessages):
    """Says which messages a table wants, and tells the table what became of them."""

    def __init__(self, delivery: Delivery, table: Table, on_news: Callable[[], None]) -> None:
        super().__init__(delivery, f"table {table.id}", table.place.guild_id)
        self._delivery, self._table, self._on_news = delivery, table, on_news
        self._is_guest = table.place.venue is Venue.GUEST
        self._is_restored = False
        self._t: Language | None = None
        self._tricks_seen = table.progress.tricks

    def wanted(self) -> Iterator[Wanted]:
        table, progress = self._table, self._table.progress
        is_over, in_lobby = progress.ending is not None, not (progress.deals or progress.ending)

        def message(slot: str, screen: Callable[[Language, Scene], Screen], **facts: bool) -> Wanted:
            async def compose() -> Screen:
                t = await self._with_the_servers_deck() if slot in (LOBBY, TABLE) else language(table.language)
                return screen(t, table.scene())

            return Wanted(slot, table.place.channel_id, compose, **facts)

        if progress.had_lobby and (progress.deals or in_lobby or self.message_id(LOBBY)):
            yield message(LOBBY, self._lobby, is_final=not in_lobby)
        invitation = f"invitation {max(0, progress.invitations - 1)}"  # a new one each time, as an edit notifies nobody
        if in_lobby and (progress.has_invitations or self.message_id(invitation)):
            yield message(invitation, invitation_screen, is_once=True)
        if progress.waited and not (progress.tricks or is_over):
            yield message(START, partial(start_screen, waited=progress.waited), is_once=True)
        if progress.deals:
            yield message(TABLE, self._table_screen, is_final=is_over)
        for number in progress.questions:
            yield message(f"question {number}", partial(_question, number))
        if table.reminder_is_due:  # one a turn, because an edit notifies nobody
            is_once = table.setup.clock.is_slow or self._is_guest
            yield message(f"reminder {progress.moves}", reminder_screen, is_once=is_once)
        if is_over and progress.deals:
            yield Wanted(CLOSING, table.place.channel_id, self._closing, is_final=not progress.awaits_unsealing)

    def new_writer(self, channel_id: int) -> Writer:
        return TokenWriter(private=False) if self._is_guest else super().new_writer(channel_id)

    @property
    def in_play(self) -> str:
        """The slot of the lobby, and later of the table."""
        return TABLE if self._table.progress.deals else LOBBY

    def restore(self) -> None:
        """Pick up after a restart. The clock waits until the table has been redrawn."""
        self._is_restored = not self._is_guest

    def refresh(self) -> None:
        progress = self._table.progress
        if progress.ending is Ending.LOST_CHANNEL:
            return self.release()
        if progress.tricks != self._tricks_seen and self.talk_below(TABLE) >= BURIED_UNDER:
            self.move_down(TABLE)
        self._tricks_seen = progress.tricks
        return super().refresh()

    def lend(self, token: Token) -> None:
        """Where the bot is a guest, each tap is its only means to write."""
        if self._is_guest:
            # A follow-up that Discord would hide is no use for a public message.
            token = replace(token, follow_ups_left=0) if is_forced_private(token.interaction) else token
            self.writer(self._table.place.channel_id).add(token)
            for live in self.lives:
                live.wake()

    async def answer(self, interaction: discord.Interaction, *, as_new: bool = False) -> Token | None:
        """Answer with the public message that was clicked, or `as_new` with the one in play. None if that cannot be."""
        if as_new:
            live = None if is_forced_private(interaction) else self.live(self.in_play)
        else:
            # Not a question or a reminder: it will soon go, and follow-ups would be shown as replies to nothing.
            lasting = filter(None, map(self.live, (LOBBY, TABLE, CLOSING)))
            live = next(
                (each for each in lasting if interaction.message and interaction.message.id in each.messages), None
            )
        return await answer(live, interaction, in_place=not as_new, private=False) if live else None

    def on_news(self) -> None:
        table, main = self._table, self.live(self.in_play)
        if main is None or main.fault or (main.newest and main.newest.shown):
            self._is_restored = False
        table.report_outage(NOT_REDRAWN, is_on=self._is_restored)
        table.report_outage(FAILING, is_on=any(live.fault is Fault.PASSING for live in self.lives))
        table.report_outage(OFFLINE, is_on=self.is_offline and not self._is_guest)
        self._on_news()
        if table.progress.ending and self.is_final:
            table.report_result_shown()

    async def on_channel_gone(self, channel_id: int) -> None:
        await self._table.report_place_gone()

    async def _with_the_servers_deck(self) -> Language:
        """It is read once, so that no move waits for the database."""
        if self._t is None:
            settings = await self._delivery.bot.app.servers.of(self._table.place.guild_id)
            self._t = language(self._table.language, settings.deck)
        return self._t

    def _lobby(self, t: Language, scene: Scene) -> Screen:
        if scene.view:
            return draw_screen(t, self._delivery.emoji.faces(t), scene, scene.draw, scene.first_dealer)
        return closed_lobby_screen(t) if scene.ending else lobby_screen(t, scene, self._delivery.bot.invite_link)

    def _table_screen(self, t: Language, scene: Scene) -> Screen:
        return table_screen(t, self._delivery.emoji.faces(t), scene)

    async def _closing(self) -> Screen:
        table, t = self._table, await self._with_the_servers_deck()
        return await result_screen(self._delivery.bot.app, t, self._delivery.emoji.faces(t), table, table.scene())


def _question(number: int, t: Language, scene: Scene) -> Screen:
    return question_screen(t, scene, next(each for each in scene.questions if each.number == number))
