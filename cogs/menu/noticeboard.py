"""The panel and the daily post, in a server's home channel."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

import discord
from discord.ext import commands

from bot.cellar import Ranking
from bot.client import TressetteBot
from bot.core.retry import retrying
from bot.menu.noticeboards import NoticeboardRow
from bot.table import Scene, Table
from bot.table.place import Venue
from cogs.delivery.kept import KeptMessages, Wanted
from cogs.interactions.feature import Feature
from cogs.menu.screens import News, daily_post_screen, panel_screen
from cogs.ui.blocks import Screen

PANEL = "panel"
LAG = 10  # seconds for which changes are gathered, since Discord caps the edits of an old message
MOST_LOBBIES = 3


class Noticeboard(KeptMessages):
    """One server's. Neither message is ever posted twice: a panel would lose its pin, and a manager may delete both."""

    def __init__(self, cog: Feature, guild: discord.Guild) -> None:
        super().__init__(cog.delivery, f"noticeboard {guild.id}", guild.id)
        self._cog, self._app, self._guild = cog, cog.app, guild
        self._row, self._home = NoticeboardRow(guild.id), 0
        self._last_at_start = {channel.id: channel.last_message_id or 0 for channel in guild.text_channels}
        self._is_post_buried = False
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, row: NoticeboardRow, home_channel: int | None) -> None:
        old = self._row
        if old.post_day and old.post_day != row.post_day:
            was_buried = self._last_at_start.get(old.post_channel or 0, 0) > (self.message_id(old.post_day) or 0)
            self._is_post_buried = was_buried or self.talk_below(old.post_day) > 0
        self._row, self._home = row, home_channel or 0
        self.refresh()

    def look_again(self, within: float = LAG) -> None:
        loop = asyncio.get_running_loop()
        if self._timer is None or self._timer.when() > loop.time() + within:
            self.stop_looking()
            self._timer = loop.call_later(within, self._look)

    def stop_looking(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def wanted(self) -> Iterator[Wanted]:
        row = self._row
        if row.has_panel and self._home:
            yield Wanted(PANEL, self._home, self._panel, is_once=True)
        if row.post_day and row.post_channel:
            post = partial(self._daily_post, date.fromisoformat(row.post_day))
            yield Wanted(row.post_day, row.post_channel, post, is_once=True)

    def stays(self, slot: str) -> bool:
        return slot != PANEL and self._is_post_buried

    def on_news(self) -> None:
        if self.was_deleted(PANEL) and self._row.has_panel:
            self._row = self._row._replace(has_panel=False)
            give_up = partial(self._app.noticeboards.set_panel, self.guild_id, has_panel=False)
            self._cog.outbox.tasks.start(retrying(give_up))

    def _look(self) -> None:
        self._timer = None
        self.refresh()

    async def _panel(self) -> Screen:
        return panel_screen(await self._cog.server_language(self._guild), await self._news(), self._lobbies())

    async def _daily_post(self, day: date) -> Screen:
        podium = await self._app.daily.podium(self.guild_id, day - timedelta(1))
        return daily_post_screen(await self._cog.server_language(self._guild), podium, await self._news())

    async def _news(self) -> News:
        board = await self._app.cellar.board(self.guild_id, 0, Ranking())
        evening = await self._app.tournaments.next_evening(self.guild_id)
        if evening and not self._is_for_all(evening.channel_id):
            evening = None
        if board.season_ends_at:
            self.look_again(max(0, board.season_ends_at - self._app.now()) + LAG)
        return News(board, evening)

    def _lobbies(self) -> list[Scene]:
        here = (table for table in self._app.tables.loaded if table.place.guild_id == self.guild_id)
        waiting = [table for table in here if table.way_in(0).may_join and self._is_for_all(table.place.channel_id)]
        return [table.scene() for table in waiting[:MOST_LOBBIES]]

    def _is_for_all(self, channel_id: int) -> bool:
        """Whether all who see the home channel can see this one: as itself, its public thread, or one open to all."""
        guild = self._cog.bot.get_guild(self.guild_id)
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else channel.parent
        return channel is not None and (
            channel.id == self._home or channel.permissions_for(channel.guild.default_role).view_channel
        )


class Noticeboards(Feature):
    """Tells each server's noticeboard when what it says may have changed."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._boards: dict[int, Noticeboard] = {}
        self._reading = asyncio.Lock()
        self.app.noticeboards.subscribe(self._read_again)
        self.app.tables.subscribe(self._table_changed)
        self.app.tournaments.subscribe(lambda tournament: self._look_again(tournament.guild_id))

    async def cog_unload(self) -> None:
        for board in self._boards.values():
            board.stop_looking()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild_id in await retrying(self.app.noticeboards.servers):
            await retrying(partial(self._read, guild_id))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._read_again(guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Whatever else can change a server's bottles or names begins with a tap or a command there."""
        self._look_again(interaction.guild_id or 0)

    @commands.Cog.listener()
    async def on_person_erased(self, user_id: int) -> None:
        for board in self._boards.values():
            board.look_again()

    def _table_changed(self, table: Table) -> None:
        if table.place.venue is Venue.CHANNEL:
            self._look_again(table.place.guild_id)

    def _look_again(self, guild_id: int) -> None:
        if board := self._boards.get(guild_id):
            board.look_again()

    def _read_again(self, guild_id: int) -> None:
        self.outbox.tasks.start(retrying(partial(self._read, guild_id)))

    async def _read(self, guild_id: int) -> None:
        async with self._reading:
            row, settings = await self.app.noticeboards.of(guild_id), await self.app.servers.of(guild_id)
            guild = self.bot.get_guild(guild_id)
            if guild is None and guild_id in self._boards:
                self._boards.pop(guild_id).stop_looking()
            elif guild and (guild_id in self._boards or row != NoticeboardRow(guild_id)):
                board = self._boards[guild_id] = self._boards.get(guild_id) or Noticeboard(self, guild)
                board.follow(row, settings.home_channel)
