"""The hand: its buttons, and the commands for those who would rather type."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import NamedTuple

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
from bot.learn.coaching import hint_reason
from bot.table import Table, refusals
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from bot.text.words import SIGNAL_NAMES, suit_name
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.router import unknown_button
from cogs.table.feature import GameFeature
from cogs.table.offers import offer_a_way_in
from cogs.table.screens.notes import HINT, NOTHING_CHOSEN, UNDO, Chosen, Extras, HandWords
from cogs.table.typed import read_move, suggestions
from cogs.ui.narration import Narrator


class Said(NamedTuple):
    """What a tap's answer adds to the hand."""

    chosen: Chosen = NOTHING_CHOSEN
    notice: str | None = None


Work = Callable[[], Awaitable[Said | None]]


class Playing(GameFeature):
    """Every tap on a hand is answered with that hand."""

    @command(N_("Show your cards, to you alone"))
    async def hand(self, interaction: Interaction) -> None:
        await self._show(interaction, await self.table_meant(interaction))

    @command(N_("Play a card by typing it"), name="play")
    @app_commands.describe(card=N_("Such as: ace of cups, asso di coppe, Ac"), signal=N_("A signal with your lead"))
    @app_commands.choices(signal=[Choice(name=name, value=signal.value) for signal, name in SIGNAL_NAMES.items()])
    async def play_typed(
        self, interaction: Interaction, card: app_commands.Range[str, 1, 50], signal: str | None = None
    ) -> None:
        table = await self.table_meant(interaction)
        move = read_move(table.view(interaction.user.id), card, Signal(signal) if signal else None)
        messages = self.messages_of(table)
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
    async def refresh(self, interaction: Interaction, game_id: str, page: int = 0) -> None:
        table = await self.table_named(interaction, game_id)
        await table.refresh(interaction.user.id)
        await self.messages_of(table).answer_with_hand(interaction, chosen=Chosen(page=page))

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
        await self.messages_of(table).answer_with_hand(interaction, chosen=Chosen(chosen))

    @click("declare")
    async def declare(self, interaction: Interaction, game_id: str, deal: int, on: bool) -> None:
        table = await self.table_named(interaction, game_id)
        await self._on_hand(interaction, table, lambda: table.keep_silent(interaction.user.id, deal, silent=not on))

    @click("back")
    async def come_back(self, interaction: Interaction, game_id: str) -> None:
        table = await self.table_named(interaction, game_id)
        await self._on_hand(interaction, table, lambda: table.come_back(interaction.user.id))

    @click("dealon")
    async def deal_on(self, interaction: Interaction, game_id: str, deal: int) -> None:
        table = await self.table_named(interaction, game_id)
        await self._on_hand(interaction, table, lambda: table.deal_on(interaction.user.id, deal))

    @click(UNDO)
    async def undo(self, interaction: Interaction, game_id: str, is_meant: bool = False) -> None:
        table = await self.table_named(interaction, game_id)
        await self._help(interaction, table, None if is_meant else UNDO, lambda: table.undo(interaction.user.id))

    @click(HINT)
    async def hint(self, interaction: Interaction, game_id: str, is_meant: bool = False) -> None:
        t, table = replies.language_of(interaction), await self.table_named(interaction, game_id)

        async def advise() -> Said:
            move, why = await table.hint(interaction.user.id)
            chosen = Chosen(move.signal if isinstance(move, Play) else None, advice=move)
            return Said(chosen, hint_reason(t, table.view(interaction.user.id), move, why))

        await self._help(interaction, table, None if is_meant else HINT, advise)

    async def _help(self, interaction: Interaction, table: Table, asks: str | None, work: Work) -> None:
        """Ask first, if it would cost the game's bottle."""
        if asks and table.scene(interaction.user.id).help_costs_the_bottle:
            return await self.messages_of(table).answer_with_hand(interaction, chosen=Chosen(asks=asks))
        return await self._on_hand(interaction, table, work)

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

    async def _on_hand(self, interaction: Interaction, table: Table, work: Work) -> None:
        """Do the work and answer with the hand. A refusal is written on it, which also refreshes a stale one."""
        if not table.is_seated(interaction.user.id):
            raise Refusal(refusals.NOT_SEATED)
        messages = self.messages_of(table)
        with messages.answering(interaction):
            try:
                said = await work() or Said()
            except Refusal as refusal:
                said = Said(notice=replies.in_words(interaction, refusal))
            await messages.answer_with_hand(interaction, chosen=said.chosen, notice=said.notice)

    async def _move(self, interaction: Interaction, table: Table, move: Move, moment: tuple[int, int] | None) -> None:
        topic = self._explained(interaction, table, move)
        try:
            await table.play(interaction.user.id, move, moment)
        except IllegalMove as error:
            raise _in_words(replies.language_of(interaction), error, table.view(interaction.user.id)) from None
        self.router.throttle.forgive(interaction.user.id)
        if topic:
            self.app.explanations.count(interaction.user.id, topic)

    def _explained(self, interaction: Interaction, table: Table, move: Move) -> str | None:
        """The explanation on the hand from which this move is made."""
        t, user_id = replies.language_of(interaction), interaction.user.id
        scene, preferences = table.scene(user_id), self.app.preferences.of(user_id)
        if scene.view is None:
            return None
        chosen = Chosen(move.signal if isinstance(move, Play) else None)
        extras = Extras(chosen, preferences=preferences, met=self.app.explanations.by(user_id))
        narrator = Narrator.of(t, self.faces(t), scene, spelled_out=not preferences.pictures)
        return HandWords(scene, narrator, extras).topic()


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
