"""`/tressette-admin setup`: one form, and what a manager may want to do next."""

from __future__ import annotations

from dataclasses import replace

import discord
from discord import ButtonStyle, Interaction

from bot.servers.service import ServerSettings
from bot.servers.zones import zone_name
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.interactions import forms, replies
from cogs.interactions.feature import click, command
from cogs.interactions.router import Access, unknown_button
from cogs.servers.changing import HOURS, LANGUAGE_CHOICES, NO_LANGUAGE, ChangesSettings, home
from cogs.ui.blocks import Button, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.settings import SETTINGS

LIKELY_ZONES = {"it": "Europe/Rome", "hr": "Europe/Zagreb"}  # by the manager's language
MAX_ZONE_LENGTH = 100
OFF = "off"


class FirstSteps(ChangesSettings):
    """Asks for the three settings that every server needs, and leaves the panel in its home channel."""

    @command(N_("Choose the language, time zone and home channel, and test the bot"), access=Access.MANAGER)
    @click("setup", Access.MANAGER)
    async def setup(self, interaction: Interaction) -> None:
        settings = await self.app.servers.of(replies.place_of(interaction).guild_id)
        language = settings.language or (await self.public_language(interaction)).code
        await self.ask(interaction, language, settings.home_channel or interaction.channel_id or 0)

    @click("setupagain", Access.MANAGER)
    async def ask(self, interaction: Interaction, language: str, channel_id: int) -> None:
        t, guild = replies.language_of(interaction), interaction.guild
        settings = await self.app.servers.of(replies.place_of(interaction).guild_id)
        has_a_zone = settings.home_channel or settings.time_zone != ServerSettings().time_zone
        is_offered = guild is not None and isinstance(guild.get_channel(channel_id), discord.TextChannel)
        languages = (Option(t(name), code, chosen=code == language) for code, name in LANGUAGE_CHOICES.items())
        await forms.ask(
            interaction,
            custom_id("setupdone"),
            t("Set up Tressette"),
            forms.one_of("language", t(SETTINGS["language"]), languages),
            forms.text(
                "time_zone",
                t(SETTINGS["time_zone"]),
                t("A large city near you, such as Rome or Zagreb, or an offset such as UTC+1"),
                max_length=MAX_ZONE_LENGTH,
                default=zone_name(settings.time_zone) if has_a_zone else LIKELY_ZONES.get(t.code),
            ),
            forms.text_channel(
                "home_channel",
                t(SETTINGS["home_channel"]),
                t("Where tables open, and where I leave the menu"),
                channel_id if is_offered else None,
            ),
        )

    @click("setupdone", Access.MANAGER)
    async def save(self, interaction: Interaction, language: str, typed_zone: str, channel_id: int) -> None:
        t, guild = replies.language_of(interaction), interaction.guild
        if guild is None or language not in LANGUAGE_CHOICES:
            raise unknown_button()
        try:
            zone, channel = await self.zone(typed_zone), home(guild.get_channel(channel_id))
        except Refusal as refusal:
            again = Button(t("Back to the form"), custom_id("setupagain", language, channel_id), ButtonStyle.primary)
            await replies.say(interaction, refusal.sentence(t), again)
            return
        code = None if language == NO_LANGUAGE else language
        settings = await self.change(
            interaction, lambda old: replace(old, language=code, time_zone=zone, home_channel=channel)
        )
        await self.app.noticeboards.set_panel(guild.id, has_panel=True)
        await replies.send(interaction, _done_screen(t, settings, self.app.now()))

    @click("dailypost", Access.MANAGER)
    async def choose_hour(self, interaction: Interaction, choice: str) -> None:
        if choice not in (OFF, *map(str, HOURS)):
            raise unknown_button()
        hour = None if choice == OFF else int(choice)
        settings = await self.change(interaction, lambda old: replace(old, daily_post=hour))
        await replies.update(interaction, _done_screen(replies.language_of(interaction), settings, self.app.now()))


def _done_screen(t: Language, settings: ServerSettings, now: float) -> Screen:
    hours = (
        Option(t("Daily post at {time}", time=f"{hour:02}:00"), str(hour), chosen=hour == settings.daily_post)
        for hour in HOURS
    )
    off = Option(t("No daily post"), OFF, chosen=settings.daily_post is None)
    zone = t(
        "{zone}, where it is now {time}",
        zone=f"`{zone_name(settings.time_zone)}`",
        time=f"{settings.local_time(now):%H:%M}",
    )
    return Screen.of(
        lines(
            "### ✅ " + t("Tressette is set up"),
            f"-# {t(LANGUAGE_CHOICES[settings.language or NO_LANGUAGE])} · {zone}",
            t("Pin the menu in {channel}: it keeps itself up to date.", channel=f"<#{settings.home_channel}>"),
        ),
        t("If you like, choose an hour for a daily post there. Then let me test that everything works here."),
        Select(custom_id("dailypost"), t(SETTINGS["daily_post"]), (off, *hours)),
        *rows([Button(t("Run the test"), custom_id("selftest"), ButtonStyle.primary)]),
    )
