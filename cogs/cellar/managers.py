"""Moderation and exports, under `/tressette-admin`."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cellar import MAX_BOTTLES, MAX_REASON_LENGTH, Deed, Played
from bot.cellar.seasons import Audience
from bot.servers.service import ServerSettings
from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from bot.text.words import told_apart
from cogs.cellar.downloads import Exporter
from cogs.cellar.options import GAME_CHOICES, may_post, server_of
from cogs.cellar.screens import moderation as screens
from cogs.cellar.screens.hall import season_screen
from cogs.cellar.screens.parts import title_name
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import Access
from cogs.ui.blocks import GREY, Screen

if TYPE_CHECKING:
    from bot.client import TressetteBot

GAMES_SEARCHED, EVENINGS_SEARCHED = 100, 60
MAX_CHOICES, MAX_CHOICE_LENGTH = 25, 100

_EVENING = re.compile(r"[^\W\d]+ #?(\d{1,9})\b")  # its name in any language, as in "Serata 3"; a game's id has no space
_WHY = N_("Why, for the log")


class Managers(Feature):
    """Voids, adjustments, the log and the export."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self.moderation = bot.app.cellar.moderation
        self.exporter = Exporter(bot.app.cellar.export_server, bot.app.now)

    @command(N_("Take a game or an evening out of the bottles, statistics and ratings"), access=Access.MANAGER)
    @app_commands.describe(
        game=N_("Choose a recent game or evening, or give a game's id from /tressette history"), reason=_WHY
    )
    async def void(
        self, interaction: discord.Interaction, game: Range[str, 1, 100], reason: Range[str, 1, MAX_REASON_LENGTH] = ""
    ) -> None:
        guild_id, manager, t = server_of(interaction), replies.person_of(interaction), replies.language_of(interaction)
        if evening := _EVENING.match(game.strip()):
            action = await self.moderation.ask_to_void_evening(guild_id, manager, int(evening[1]), reason)
            await replies.send(interaction, screens.void_evening_question(t, action))
        else:
            action, played = await self.moderation.ask_to_void(guild_id, manager, game, reason)
            await replies.send(interaction, screens.void_question(t, action, played))

    @void.autocomplete("game")
    async def suggest_games(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        if interaction.guild_id is None or not interaction.permissions.manage_guild:
            return []
        latest = await self.app.cellar.latest_games(interaction.guild_id, GAMES_SEARCHED)
        t, settings = replies.language_of(interaction), await self.app.servers.of(interaction.guild_id)
        standing = (played for played in latest if not played.game.voided)
        choices = [
            Choice(
                name=f"{title_name(t, each.title)} · {settings.day_of(each.won_at)}",
                value=f"evening {each.title.number}",
            )
            for each in await self.app.cellar.evenings.newest(interaction.guild_id, EVENINGS_SEARCHED if typed else 3)
            if not each.is_void
        ]
        choices += (Choice(name=_label(t, played, settings), value=played.game.id) for played in standing)
        return [choice for choice in choices if typed.strip().casefold() in choice.name.casefold()][:MAX_CHOICES]

    @command(N_("Add or remove bottles, as for a game at a real table"), access=Access.MANAGER)
    @app_commands.describe(
        member=N_("Whose bottles"),
        bottles=N_("How many to add, or with a minus sign to remove"),
        reason=_WHY,
        game=N_("The game that they count for: Tressette, unless you choose another"),
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def adjust(
        self,
        interaction: discord.Interaction,
        member: discord.User,
        bottles: Range[int, -MAX_BOTTLES, MAX_BOTTLES],
        reason: Range[str, 1, MAX_REASON_LENGTH],
        game: str = "tressette",
    ) -> None:
        if member.bot:
            raise Refusal(N_("Bots keep no bottles, so choose a person."))
        manager, person = replies.person_of(interaction), Person(member.id, member.display_name)
        action = await self.moderation.ask_to_adjust(server_of(interaction), manager, person, bottles, game, reason)
        await replies.send(interaction, screens.adjust_question(replies.language_of(interaction), action))

    @command(N_("See what managers have changed, and undo it"), access=Access.MANAGER)
    async def log(self, interaction: discord.Interaction) -> None:
        log = await self.moderation.log(server_of(interaction))
        await replies.send(interaction, screens.log_screen(replies.language_of(interaction), log))

    @command(N_("Download this server's games and tally as JSON and CSV"), access=Access.MANAGER)
    async def export(self, interaction: discord.Interaction) -> None:
        await self.exporter.send(interaction, server_of(interaction))

    @click("confirm", Access.MANAGER)
    async def confirm(self, interaction: discord.Interaction, action_id: int) -> None:
        guild_id, channel_id, _ = replies.place_of(interaction)
        audience = (
            Audience(channel_id, (await self.public_language(interaction)).code) if may_post(interaction) else None
        )
        action = await self.moderation.confirm(guild_id, interaction.user.id, action_id, audience)
        self.bot.dispatch("cellar_changed")
        t = replies.language_of(interaction)
        if action.request.deed == Deed.SEASON and not audience:
            note = "-# " + t("Only you see this, because the bot lacks Send Messages here.")
            screen = season_screen(t, await self.app.cellar.season(guild_id, action.season))
            await replies.update(interaction, replace(screen, blocks=(*screen.blocks, note)))
        else:
            await replies.update(interaction, screens.done_screen(t, action))

    @click("withdraw", Access.MANAGER)
    async def withdraw(self, interaction: discord.Interaction, action_id: int) -> None:
        await self.moderation.cancel(server_of(interaction), interaction.user.id, action_id)
        t = replies.language_of(interaction)
        await replies.update(interaction, Screen.of(t("Nothing was changed."), colour=GREY))

    @click("log", Access.MANAGER)
    async def turn_to(self, interaction: discord.Interaction, page: int) -> None:
        log = await self.moderation.log(server_of(interaction), page)
        await replies.update(interaction, screens.log_screen(replies.language_of(interaction), log))

    @click("askundo", Access.MANAGER)
    async def ask_to_undo(self, interaction: discord.Interaction, action_id: int) -> None:
        action = await self.moderation.undoable(server_of(interaction), action_id)
        await replies.update(interaction, screens.undo_question(replies.language_of(interaction), action))

    @click("undo", Access.MANAGER)
    async def undo(self, interaction: discord.Interaction, action_id: int) -> None:
        action = await self.moderation.undo(server_of(interaction), replies.person_of(interaction), action_id)
        self.bot.dispatch("cellar_changed")
        await replies.update(interaction, screens.done_screen(replies.language_of(interaction), action))


def _label(t: Language, played: Played, settings: ServerSettings) -> str:
    names = ", ".join(told_apart(t, [member.name for member, _ in played.people if member.name], 12))
    return f"{played.game.id} · {settings.local_time(played.game.ended_at):%Y-%m-%d %H:%M %Z} · {names}"[
        :MAX_CHOICE_LENGTH
    ]
