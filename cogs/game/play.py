"""The hand: its buttons, and the commands for those who would rather type."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.client import TressetteBot
from bot.computer import Level
from bot.engine import (
    Card,
    CardNotHeld,
    FalseSignal,
    IllegalMove,
    InvalidNotation,
    Move,
    MustFollowSuit,
    Play,
    Signal,
    SignalNotAllowed,
    View,
    parse_move,
)
from bot.refusal import Refusal
from bot.table import Table, turns
from bot.table.refusals import Reason, Refused
from bot.translations import N_, Language
from bot.words import suit_name
from cogs.game.offers import offer_a_way_in
from cogs.game.typed import read_move, suggestions
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.refusals import in_words
from cogs.interactions.router import unknown_button
from cogs.ui.controls import move_name

HINT_SECONDS = 1.5


class Hand(Feature):
    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._hinting: set[Table] = set()

    @command(N_("Show your cards, to you alone"))
    async def hand(self, interaction: Interaction) -> None:
        await self._show(interaction, await self.table_here(interaction))

    @command(N_("Play a card by typing it"), name="play")
    @app_commands.describe(card=N_("Such as: ace of cups, asso di coppe, Ac"), signal=N_("A signal with your lead"))
    async def play_typed(
        self, interaction: Interaction, card: app_commands.Range[str, 1, 50], signal: Signal | None = None
    ) -> None:
        table = await self.table_here(interaction)
        move = read_move(_view_of(table, interaction), card, signal)
        panel = self.delivery.courier(table).panel(interaction)
        with panel.answering():
            await self._move(interaction, table, move, None)
            await panel.answer(interaction)

    @play_typed.autocomplete("card")
    async def suggest_cards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        table = await self.app.tables.at(interaction.channel_id or 0)
        view = table.scene(interaction.user.id).view if table else None
        return suggestions(replies.language_of(interaction), view, typed) if view else []

    @click("hand")
    async def my_hand(self, interaction: Interaction, game_id: str) -> None:
        await self._show(interaction, await self.table_named(interaction, game_id))

    @click("refresh")
    async def refresh(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await self.delivery.courier(table).panel(interaction).answer(interaction)

    @click("play")
    async def play(
        self, interaction: Interaction, game_id: str, deal: int, trick: int, card: Card, signal: str = ""
    ) -> None:
        await self._tapped(interaction, game_id, (deal, trick), f"{card} {signal}")

    @click("move")
    async def move(self, interaction: Interaction, game_id: str, deal: int, trick: int, move: str) -> None:
        await self._tapped(interaction, game_id, (deal, trick), move)

    @click("pick")
    async def pick(self, interaction: Interaction, game_id: str, deal: int, trick: int, _: str, move: str) -> None:
        await self._tapped(interaction, game_id, (deal, trick), move)

    @click("signal")
    async def choose_signal(
        self, interaction: Interaction, game_id: str, deal: int, trick: int, signal: Signal, on: bool
    ) -> None:
        table = await self.table_named(interaction, game_id)
        view = _view_of(table, interaction)
        is_true = any(isinstance(move, Play) and move.signal is signal for move in view.legal_moves)
        chosen = signal if on and is_true and (deal, trick) == (view.deal, view.trick_number) else None
        await self.delivery.courier(table).panel(interaction).answer(interaction, signal=chosen)

    @click("declare")
    async def declare(self, interaction: Interaction, game_id: str, deal: int, on: bool) -> None:
        user, table = interaction.user.id, await self.table_named(interaction, game_id)
        await self._on_panel(interaction, table, lambda: table.act(user, turns.keep_silent, user, deal, not on))

    @click("back")
    async def come_back(self, interaction: Interaction, game_id: str) -> None:
        user, table = interaction.user.id, await self.table_named(interaction, game_id)
        await self._on_panel(interaction, table, lambda: table.act(user, turns.come_back, user))

    @click("hint")
    async def hint(self, interaction: Interaction, game_id: str) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)

        async def advise() -> str:
            view = _view_of(table, interaction)
            if table.scene().people > 1:
                raise Refusal(N_("Hints are only for a person alone with computers, so this card is up to you."))
            if view.seat is None or not view.legal_moves:
                raise Refused(Reason.STALE)
            move = await self._suggestion(table, view.seat)
            return t("The computer would choose: {move}", move=move_name(t, move))

        await self._on_panel(interaction, table, advise)

    async def _suggestion(self, table: Table, seat: int) -> Move:
        """The expert's, if it comes in time to answer the click. A table has one search at a time."""
        if table not in self._hinting:
            self._hinting.add(table)
            try:
                with suppress(TimeoutError):
                    return await asyncio.wait_for(table.suggestion(seat, Level.EXPERT), HINT_SECONDS)
            finally:
                self._hinting.remove(table)
        if table.session.require_game().turn != seat:
            raise Refused(Reason.STALE)
        return await table.suggestion(seat, Level.MEDIUM)

    async def _show(self, interaction: Interaction, table: Table) -> None:
        user = interaction.user.id
        if table.scene(user).seat is None:
            return await offer_a_way_in(interaction, table)
        return await self._on_panel(interaction, table, lambda: table.act(user, turns.come_back, user))

    async def _tapped(self, interaction: Interaction, game_id: str, moment: tuple[int, int], notation: str) -> None:
        table = await self.table_named(interaction, game_id)
        try:
            move = parse_move(notation)
        except InvalidNotation:
            raise unknown_button() from None

        async def make() -> None:
            try:
                await self._move(interaction, table, move, moment)
            except Refusal:
                # The clock may have beaten this tap, and somebody who taps is not away.
                await table.act(interaction.user.id, turns.come_back, interaction.user.id)
                raise

        await self._on_panel(interaction, table, make)

    async def _on_panel(
        self, interaction: Interaction, table: Table, work: Callable[[], Awaitable[str | None]]
    ) -> None:
        """Do the work and answer with the hand. A refusal is written on it, which also refreshes a stale one."""
        table.session.require_seated(interaction.user.id)
        panel = self.delivery.courier(table).panel(interaction)
        with panel.answering():
            try:
                notice = await work()
            except Refusal as refusal:
                notice = in_words(replies.language_of(interaction), refusal, self.app.timekeeper.on_calendar)
            await panel.answer(interaction, notice=notice)

    async def _move(self, interaction: Interaction, table: Table, move: Move, moment: tuple[int, int] | None) -> None:
        try:
            await table.act(interaction.user.id, turns.play, interaction.user.id, move, moment)
        except IllegalMove as error:
            raise _in_words(replies.language_of(interaction), error, _view_of(table, interaction)) from None
        self.router.throttle.forgive(interaction.user.id)


def _view_of(table: Table, interaction: Interaction) -> View:
    seat = table.session.require_seated(interaction.user.id).seat
    return table.session.require_game().view(seat)


def _in_words(t: Language, error: IllegalMove, view: View) -> Refusal:
    match error:
        case CardNotHeld():
            return Refusal(N_("That card is not in your hand, so choose one that is."))
        case MustFollowSuit() if view.trick.led is not None:
            return Refusal(N_("You must follow suit, so play one of your {suit}."), suit=suit_name(t, view.trick.led))
        case FalseSignal():
            return Refusal(N_("That signal would not be true, so choose another or lead without one."))
        case SignalNotAllowed() if view.rules.signals:
            return Refusal(N_("Only the player on lead may signal, so play your card without one."))
        case SignalNotAllowed():
            return Refusal(N_("This table has no signals, so play your card without one."))
    return Refusal(N_("That move is not allowed now, so use the buttons on your hand."))
