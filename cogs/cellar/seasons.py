"""`/tressette-admin season`, and the closing and announcing of seasons."""

from __future__ import annotations

import asyncio
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.cellar.seasons import Audience
from bot.core.tasks import Tasks
from bot.table.timing import DAY
from bot.text.refusal import Refusal
from bot.text.translations import N_, language
from cogs.cellar.options import may_post, server_of
from cogs.cellar.screens.hall import season_screen
from cogs.cellar.screens.moderation import done_screen, season_question
from cogs.cellar.upkeep import until_done
from cogs.delivery.message import LiveMessage, Priority, fixed
from cogs.delivery.writers import ChannelWriter
from cogs.interactions import replies
from cogs.interactions.feature import Feature, command
from cogs.interactions.router import Access
from data.cellar.season_ends import SeasonEnd

if TYPE_CHECKING:
    from bot.client import TressetteBot

NEVER = "never"
MONTHS_SUGGESTED = 12


class Seasons(Feature):
    """Closes each season on its date, and announces every closed one."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.seasons = bot.app.cellar.seasons
        self._tasks = Tasks()
        self._watching = asyncio.Lock()
        self._announced: set[str] = set()  # handed to the outbox in this run
        self._alarm: asyncio.Task[None] | None = None

    async def cog_unload(self) -> None:
        await self._tasks.stop()

    @command(N_("Close the season, now or on a date, and announce its champions here"), access=Access.MANAGER)
    @app_commands.describe(ends=N_("The season's last day, such as 2027-03-31, or never"))
    async def season(self, interaction: discord.Interaction, ends: Range[str, 1, 100] | None = None) -> None:
        guild_id, manager, t = server_of(interaction), replies.person_of(interaction), replies.language_of(interaction)
        moderation = self.app.cellar.moderation
        if ends is None:
            await replies.send(interaction, season_question(t, await moderation.ask_to_close_season(guild_id, manager)))
            return
        last_day = _last_day(ends)
        if last_day and not may_post(interaction):
            raise Refusal(N_("The bot could not announce the champions here, so give it Send Messages first."))
        audience = Audience(replies.place_of(interaction).channel_id, (await self.public_language(interaction)).code)
        line = await self.seasons.set_end(guild_id, manager, last_day, audience)
        await self.watch()
        await replies.send(interaction, done_screen(t, await moderation.logged(guild_id, line)))

    @season.autocomplete("ends")
    async def suggest_days(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        """The last day of each coming month."""
        today = (await self.app.servers.of(server_of(interaction))).day_of(self.app.now())
        months = (divmod(today.month + ahead, 12) for ahead in range(MONTHS_SUGGESTED))
        days = [str(date(today.year + years, month + 1, 1) - timedelta(1)) for years, month in months]
        return [Choice(name=each, value=each) for each in (*days, NEVER) if typed.strip().lower() in each]

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_cellar_changed")
    async def watch(self) -> None:
        self._tasks.start(until_done(self._catch_up))

    async def _catch_up(self) -> None:
        async with self._watching:
            ends = await self.seasons.close_due()
            for end in ends:
                if end.is_closed:
                    await self._announce(end)
            if self._alarm:
                self._alarm.cancel()
            if coming := [end.ends_at for end in ends if not end.is_closed]:
                self._alarm = self._tasks.start(self._wake_in(min(coming) - self.app.now()))

    async def _wake_in(self, seconds: float) -> None:
        await asyncio.sleep(min(seconds + 1, DAY))  # a sleep does not follow the calendar if the clock is set
        await self.watch()

    async def _announce(self, end: SeasonEnd) -> None:
        """The outbox tries until the message is posted or refused. Either way the hall of fame has the champions."""
        key = f"season {end.guild_id} {end.season}"
        if key in self._announced:
            return
        screen = season_screen(language(end.language), await self.app.cellar.season(end.guild_id, end.season))

        def on_news(message: LiveMessage) -> None:
            if message.is_settled:
                self._tasks.start(until_done(partial(self.seasons.announced, end)))

        self._announced.add(key)
        message = LiveMessage(ChannelWriter(self.bot, end.channel_id), key, on_news=on_news)
        self.outbox.show(message, fixed(screen), Priority.NOTICE)


def _last_day(typed: str) -> date | None:
    if typed.strip().lower() == NEVER:
        return None
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise Refusal(N_("Write the day as year-month-day, such as `2027-03-31`, or write `never`.")) from None
