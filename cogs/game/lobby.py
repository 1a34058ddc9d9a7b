"""Opening a table, and the lobby's buttons."""

from __future__ import annotations

from typing import Any

import discord
from discord import Interaction, ui

from bot.client import TressetteBot
from bot.computer import Level
from bot.refusal import Refusal
from bot.table import ChannelTaken, Player, Session, Setup, Table, lobby
from bot.table.runner import Change
from bot.translations import N_
from cogs.delivery.post import missing_permission
from cogs.game.offers import offer_a_way_in
from cogs.game.screens.hand import posting_warning
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.options import given, table_options
from cogs.interactions.router import unknown_button
from cogs.interactions.throttle import Throttle
from cogs.ui.blocks import custom_id
from data.servers import load_settings

LOBBIES, LOBBY_SECONDS = 6, 60


class Lobby(Feature):
    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._openings = Throttle(LOBBIES, LOBBY_SECONDS, bot.app.now)

    @command(N_("Open a table in this channel"))
    @table_options()
    async def new(self, interaction: Interaction, **options: Any) -> None:
        options = given(options)
        settings = await load_settings(self.app.database, replies.place_of(interaction)[0])
        await self._open(interaction, await self._lobby(interaction, Setup.choose(options, settings.get("defaults"))))

    @click("rematch")
    async def rematch(self, interaction: Interaction, game_id: str) -> None:
        last = await self.app.cellar.game(replies.place_of(interaction)[0], game_id)
        if last is None:
            raise unknown_button()
        if all(each.user_id != interaction.user.id for each in last.participants):
            raise Refusal(N_("A rematch is for that game's players, so open a table with `/tressette new`."))
        stayed = [Player(each.user_id, each.name, each.seat) for each in last.participants if not each.forfeited]
        await self._open(
            interaction, self.app.tables.as_rematch(await self._lobby(interaction, last.setup), game_id, stayed)
        )

    @click("join")
    async def join(self, interaction: Interaction, game_id: str) -> None:
        await self._join(interaction, await self.table_named(interaction, game_id))

    @click("leave")
    async def leave(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, lobby.leave)

    @click("computer")
    async def add_computer(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, lobby.add_computer)

    @click("level")
    async def set_level(self, interaction: Interaction, game_id: str, level: Level) -> None:
        await self._change(interaction, game_id, lobby.set_level, level)

    @click("side")
    async def switch_sides(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, lobby.switch_sides)

    @click("start")
    async def start(self, interaction: Interaction, game_id: str) -> None:
        await self._change(interaction, game_id, lobby.start)

    @click("cut")
    async def ask_for_word(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        lobby.require_may_cut(table.session, interaction.user.id)
        t = replies.language_of(interaction)
        form = ui.Modal(title=t("Cut the pack"), custom_id=custom_id("cutword", game_id))
        word: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="word", max_length=lobby.MAX_CUT_LENGTH)
        about = t("Everyone sees it, and it changes every shuffle of this game.")
        form.add_item(ui.Label(text=t("Any word"), description=about, component=word))
        form.stop()  # the router takes the answer
        await interaction.response.send_modal(form)

    @click("cutword")
    async def cut(self, interaction: Interaction, game_id: str, word: str) -> None:
        await self._change(interaction, game_id, lobby.cut, word)

    async def _lobby(self, interaction: Interaction, setup: Setup) -> Session:
        t = await self.public_language(interaction)
        return self.app.tables.lobby(*replies.place_of(interaction)[:2], t.code, setup)

    async def _open(self, interaction: Interaction, session: Session) -> None:
        if warning := posting_warning(replies.language_of(interaction), missing_permission(interaction)):
            return await replies.say(interaction, warning)
        if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
            raise Refusal(N_("This thread is locked, so open a table somewhere else."))
        if not self.app.tables.open_id(session.channel_id) and not self._openings.allows(interaction.user.id):
            raise Refusal(N_("You have opened {limit} tables within a minute, so wait a little."), limit=LOBBIES)
        try:
            table = await self.app.tables.open(session, replies.person_of(interaction))
        except ChannelTaken as taken:
            table = taken.table
            if session.rematch_of and table.session.in_lobby and table.session.rematch_of == session.rematch_of:
                return await self._join(interaction, table)
            return await offer_a_way_in(interaction, table)
        return (
            await self.delivery.courier(self.delivery.touched(table, interaction))
            .panel(interaction)
            .answer(interaction)
        )

    async def _join(self, interaction: Interaction, table: Table) -> None:
        if not table.session.player(interaction.user.id):
            self.app.tables.require_room_for(interaction.user.id)
        await table.act(interaction.user.id, lobby.join, replies.person_of(interaction))
        await self.delivery.courier(table).panel(interaction).answer(interaction)

    async def _change(self, interaction: Interaction, game_id: str, change: Change[...], *arguments: Any) -> None:
        table = await self.table_named(interaction, game_id)
        courier = self.delivery.courier(table)
        with courier.panel(interaction).answering():
            await table.act(interaction.user.id, change, interaction.user.id, *arguments)
            await courier.board.answer_in_lobby(interaction)
            if table.session.player(interaction.user.id):
                courier.panel(interaction).borrow(interaction)
