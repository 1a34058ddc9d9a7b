"""`/tressette notify`, and the mention that it asks for."""

from __future__ import annotations

import asyncio
from collections.abc import Collection
from contextlib import suppress

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.core.schedule import Job
from bot.notices.service import Notice
from bot.notify.service import LOBBY_CALL, Span, TooManyChannels
from bot.table import Table
from bot.table.place import Venue
from bot.text.translations import N_, Language
from bot.tournament.news import Topic
from bot.tournament.tournaments import SIGN_UP
from cogs.delivery.message import Priority
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.members import can_use, look_up
from cogs.interactions.permissions import MissingPermission, may_post, missing_permission
from cogs.interactions.router import Access
from cogs.notices.sender import word
from cogs.table.offers import point_to_home
from cogs.table.screens.finding import SPANS, lobby_call_screen, request_screen
from cogs.ui.blocks import Button, Screen, custom_id
from data.database import StorageError

LOOK_UP_SECONDS = 30

Channel = discord.abc.GuildChannel | discord.Thread


class Notify(Feature):
    """A request in a channel also covers the lobbies in its public threads."""

    async def cog_load(self) -> None:
        word(self.bot, LOBBY_CALL, self._word_call)
        self.app.schedule.handle(SIGN_UP, self._call_to_sign_up)

    @command(N_("Be mentioned when a lobby opens in this channel"), access=Access.SERVER)
    @app_commands.describe(when=N_("For how long: two hours, unless you say otherwise"))
    @app_commands.choices(when=[Choice(name=name, value=span.value) for span, name in SPANS.items()])
    async def notify(self, interaction: Interaction, when: str | None = None) -> None:
        standing = await self.app.notify.standing(replies.place_of(interaction).channel_id, interaction.user.id)
        await self.choose(
            interaction, Span(when or (Span.ALWAYS if standing and not standing.until else Span.TWO_HOURS))
        )

    @click("mentions", Access.SERVER)
    async def show(self, interaction: Interaction) -> None:
        standing = await self.app.notify.standing(replies.place_of(interaction).channel_id, interaction.user.id)
        await replies.send(interaction, request_screen(replies.language_of(interaction), standing))

    @click("notify", Access.SERVER)
    async def choose(self, interaction: Interaction, span: Span) -> None:
        t, place, user_id = replies.language_of(interaction), replies.place_of(interaction), interaction.user.id
        if span is not Span.OFF and (missing := missing_permission(interaction)):
            raise MissingPermission(missing)
        if span is not Span.OFF and await point_to_home(interaction, self.app):
            return
        try:
            await self.app.notify.ask(place, user_id, span)
        except TooManyChannels as refusal:
            # Some of those channels may be out of their reach by now.
            await replies.say(interaction, refusal.sentence(t), Button(t("Off everywhere"), custom_id("notifynowhere")))
            return
        screen = request_screen(t, await self.app.notify.standing(place.channel_id, user_id))
        is_own_message = interaction.message and interaction.message.flags.ephemeral
        await (replies.update if is_own_message else replies.send)(interaction, screen)

    @click("notifynowhere", Access.SERVER)
    async def stop_everywhere(self, interaction: Interaction) -> None:
        await self.app.notify.stop_everywhere(interaction.user.id)
        await replies.update(interaction, request_screen(replies.language_of(interaction), None))

    @commands.Cog.listener()
    async def on_lobby_opened(self, table: Table, channel: Channel) -> None:
        if table.place.venue is Venue.CHANNEL:
            self.outbox.tasks.start(self._call_all(table, channel))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: Channel) -> None:
        await self._forget(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._forget(event.thread_id)

    async def _forget(self, channel_id: int) -> None:
        with suppress(StorageError):  # then the requests go with the server's other data
            await self.app.notify.delete_channel(channel_id)

    async def _call_all(self, table: Table, channel: Channel) -> None:
        with suppress(StorageError):  # a mention that cannot be noted is not made
            await self._call(table, channel, asked_in=channel)
            if isinstance(channel, discord.Thread) and channel.parent and not channel.is_private():
                await self._call(table, channel, asked_in=channel.parent)

    async def _call(self, table: Table, channel: Channel, asked_in: Channel) -> None:
        """Mention those who asked in one channel, and can still use the table's."""
        if not (table.scene().has_free_seat and may_post(asked_in, channel.guild.me)):
            return
        able = await self._who_can_come(channel, asked_in, but=_people_at(table)) - _people_at(table)
        if able and table.scene().has_free_seat:
            key, where = f"{LOBBY_CALL} {table.id} {asked_in.id}", (channel.guild.id, asked_in.id, table.language)
            await self.app.notify.call(Notice(key, *where, LOBBY_CALL, {"table": table.id}, tuple(able)))

    async def _call_to_sign_up(self, job: Job) -> None:
        tournament, guild = await self.app.tournaments.find(job.key), self.bot.get_guild(job.guild_id)
        if tournament and guild and (channel := guild.get_channel(tournament.channel_id)):
            has_just_opened_it = not (tournament.weekly and tournament.weekly.is_repeat)
            able = await self._who_can_come(
                channel, channel, but={tournament.organiser.id} if has_just_opened_it else ()
            )
            kind, where = Topic.SIGN_UP.kind, (guild.id, channel.id, tournament.language)
            await self.app.notify.call(Notice(f"{kind} {job.key}", *where, kind, {"id": job.key}, tuple(able)))

    async def _who_can_come(self, channel: Channel, asked_in: Channel, but: Collection[int]) -> set[int]:
        due = await self.app.notify.due(asked_in.id, but)
        found = await look_up(self.outbox, channel.guild, due, LOOK_UP_SECONDS, Priority.WAITING)
        members = [member for member in found.values() if member and may_post(asked_in, member)]
        are_able = await asyncio.gather(*(can_use(self.outbox, channel, each, LOOK_UP_SECONDS) for each in members))
        return {member.id for member, is_able in zip(members, are_able, strict=True) if is_able}

    async def _word_call(self, t: Language, notice: Notice) -> Screen | None:
        table = await self.app.tables.get(notice.details["table"])
        if table and notice.people and (scene := table.scene()).has_free_seat:
            return lobby_call_screen(t, scene, notice.people, notice.channel_id)
        return None


def _people_at(table: Table) -> set[int]:
    return {chair.person.id for chair in table.scene().chairs if chair.person}
