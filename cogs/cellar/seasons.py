"""`/tressette-admin season`, and the closing and announcing of seasons."""

from __future__ import annotations

from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.cellar.seasons import Audience
from bot.core.retry import retrying
from bot.core.schedule import Job
from bot.notices.service import Notice
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.cellar.options import may_post, server_of
from cogs.cellar.screens.hall import season_screen
from cogs.cellar.screens.moderation import done_screen, season_question
from cogs.interactions import replies
from cogs.interactions.feature import Feature, command
from cogs.interactions.router import Access
from cogs.notices.sender import word
from cogs.ui.blocks import Screen

if TYPE_CHECKING:
    from bot.client import TressetteBot

SEASONS, SEASON_OVER = "seasons", "season over"  # the kinds of job and of notice
NEVER = "never"
MONTHS_SUGGESTED = 12


class Seasons(Feature):
    """Closes each season on its date, and announces every closed one."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.seasons = bot.app.cellar.seasons
        self.app.schedule.handle(SEASONS, self._close_due)
        word(bot, SEASON_OVER, self._word_end)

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
        await retrying(partial(self.app.schedule.put_now, SEASONS))

    async def _close_due(self, job: Job) -> float | None:
        """However late it is, since the games that came too late for a season have not counted for it."""
        ends = await self.seasons.close_due()
        for end in (each for each in ends if each.is_closed):
            key, details = f"{SEASON_OVER} {end.guild_id} {end.season}", {"season": end.season}
            await self.app.notices.tell_now(
                Notice(key, end.guild_id, end.channel_id, end.language, SEASON_OVER, details, ())
            )
            await self.seasons.announced(end)
        return min((end.ends_at for end in ends if not end.is_closed), default=None)

    async def _word_end(self, t: Language, notice: Notice) -> Screen:
        return season_screen(t, await self.app.cellar.season(notice.guild_id, notice.details["season"]))


def _last_day(typed: str) -> date | None:
    if typed.strip().lower() == NEVER:
        return None
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise Refusal(N_("Write the day as year-month-day, such as `2027-03-31`, or write `never`.")) from None
