"""The hand: its buttons, and the commands for those who would rather type."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from discord import Interaction, app_commands
from discord.app_commands import Choice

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
from bot.learn.coaching import reason_sentence
from bot.table import Table, refusals
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from bot.text.words import suit_name
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.router import unknown_button
from cogs.table.feature import GameFeature
from cogs.table.offers import offer_a_way_in
from cogs.table.typed import read_move, suggestions
from cogs.ui.blocks import lines
from cogs.ui.controls import move_name


class Playing(GameFeature):
    """Every tap on a hand is answered with that hand."""

    @command(N_("Show your cards, to you alone"))
    async def hand(self, interaction: Interaction) -> None:
        await self._show(interaction, await self.table_meant(interaction))

    @command(N_("Play a card by typing it"), name="play")
    @app_commands.describe(card=N_("Such as: ace of cups, asso di coppe, Ac"), signal=N_("A signal with your lead"))
    async def play_typed(
        self, interaction: Interaction, card: app_commands.Range[str, 1, 50], signal: Signal | None = None
    ) -> None:
        table = await self.table_meant(interaction)
        move, messages = read_move(table.view(interaction.user.id), card, signal), self.messages_of(table)
        with messages.answering(interaction):
            await self._move(interaction, table, move, None)
            await messages.answer_with_hand(interaction)

    @play_typed.autocomplete("card")
    async def suggest_cards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        table = await self.find_table_meant(interaction)
        view = table.scene(interaction.user.id).view if table else None
        return suggestions(replies.language_of(interaction), view, typed) if view else []

    @click("hand")
    async def my_hand(self, interaction: Interaction, game_id: str) -> None:
        await self._show(interaction, await self.table_named(interaction, game_id))

    @click("refresh")
    async def refresh(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await table.refresh(interaction.user.id)
        await self.messages_of(table).answer_with_hand(interaction)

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
        view = table.view(interaction.user.id)
        is_true = any(isinstance(move, Play) and move.signal is signal for move in view.legal_moves)
        chosen = signal if on and is_true and (deal, trick) == (view.deal, view.trick_number) else None
        await self.messages_of(table).answer_with_hand(interaction, signal=chosen)

    @click("declare")
    async def declare(self, interaction: Interaction, game_id: str, deal: int, on: bool) -> None:
        table = await self.table_named(interaction, game_id)
        await self._on_hand(interaction, table, lambda: table.keep_silent(interaction.user.id, deal, silent=not on))

    @click("back")
    async def come_back(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await self._on_hand(interaction, table, lambda: table.come_back(interaction.user.id))

    @click("takeback")
    async def undo(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await self._on_hand(interaction, table, lambda: table.undo(interaction.user.id))

    @click("hint")
    async def hint(self, interaction: Interaction, game_id: str) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)

        async def advise() -> str:
            move, why = await table.hint(interaction.user.id)
            told = t("The computer would choose: {move}", move=move_name(t, move))
            if why is None:
                return told
            gain = t("{points} points better than: {move}.", points=t.decimal(why.points), move=move_name(t, why.rival))
            return lines(told, f"{gain} {reason_sentence(t, why.reason)}" if why.reason else gain)

        await self._on_hand(interaction, table, advise)

    async def _show(self, interaction: Interaction, table: Table) -> None:
        if not table.is_seated(interaction.user.id):
            return await offer_a_way_in(interaction, self.messages_of(table))
        return await self._on_hand(interaction, table, lambda: table.come_back(interaction.user.id))

    async def _tapped(self, interaction: Interaction, game_id: str, moment: tuple[int, int], notation: str) -> None:
        table = await self.table_named(interaction, game_id)
        try:
            move = parse_move(notation)
        except InvalidNotation:
            raise unknown_button() from None
        await self._on_hand(interaction, table, lambda: self._move(interaction, table, move, moment))

    async def _on_hand(self, interaction: Interaction, table: Table, work: Callable[[], Awaitable[str | None]]) -> None:
        """Do the work and answer with the hand. A refusal is written on it, which also refreshes a stale one."""
        if not table.is_seated(interaction.user.id):
            raise Refusal(refusals.NOT_SEATED)
        messages = self.messages_of(table)
        with messages.answering(interaction):
            try:
                notice = await work()
            except Refusal as refusal:
                notice = replies.in_words(interaction, refusal)
            await messages.answer_with_hand(interaction, notice=notice)

    async def _move(self, interaction: Interaction, table: Table, move: Move, moment: tuple[int, int] | None) -> None:
        try:
            await table.play(interaction.user.id, move, moment)
        except IllegalMove as error:
            raise _in_words(replies.language_of(interaction), error, table.view(interaction.user.id)) from None
        self.router.throttle.forgive(interaction.user.id)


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
