"""One player's private message, which can be edited only with the token of one of their recent interactions."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import discord

from bot.engine import Signal
from bot.pictures import hand_picture
from bot.table import Session, Table
from bot.table.timing import turn_key
from bot.translations import Language
from cogs.delivery.board import Board
from cogs.delivery.drawing import FOR_ANSWERS
from cogs.delivery.faults import NETWORK_ERRORS, Fault, backoff, fault_of
from cogs.delivery.post import Post, missing_permission
from cogs.delivery.render import Upload, render
from cogs.game.screens.hand import Extras, hand_screen
from cogs.interactions.replies import language_of, may_attach
from cogs.ui.blocks import Art, Screen

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14.5 * 60  # Discord allows 15 minutes, and counts each later use towards a ban
OLDER_PANELS = 3


@dataclass(slots=True)
class _Token:
    interaction: discord.Interaction
    expires_at: float
    in_use: bool = False


@dataclass(frozen=True, slots=True)
class _Message:
    token: _Token
    id: int | None
    is_follow_up: bool = False


class Panel:
    def __init__(
        self, post: Post, table: Table, board: Board, interaction: discord.Interaction, on_loss: Callable[[], None]
    ) -> None:
        self._board = board
        self._post = post
        self._table = table
        self._user_id = interaction.user.id
        self._on_loss = on_loss
        self._token = _Token(interaction, expires_at=0)  # the freshest; usable once it has had its answer
        self._message: _Message | None = None
        self._older: list[_Message] = []
        self._discarded: set[int] = set()  # deleted or about to be, and yet a click may still come from one
        self._shown: Screen | None = None
        self._upload: Upload | None = None
        self._extras = Extras()
        self._extras_for: object = None
        self._composed: tuple[object, Screen] | None = None  # the latest screen, and what it was made from
        self._ticket: asyncio.Event | None = None
        self._sinking = False
        self._answers = self._writes = self._writes_in_flight = 0
        self.settled = asyncio.Event()
        self.settled.set()

    @property
    def is_live(self) -> bool:
        """Whether the player will see a change without asking for it."""
        return self.is_answering or (self._is_fresh(self._token) and (self._sinking or self._can_edit))

    @property
    def is_answering(self) -> bool:
        return bool(self._answers)

    @property
    def _can_edit(self) -> bool:
        return self._message is not None and self._is_fresh(self._message.token)

    @property
    def _is_on_turn(self) -> bool:
        player = self._table.session.on_turn
        return player is not None and player.id == self._user_id

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Keep background redraws off the panel while a click is handled, because its answer will redraw it."""
        self._answers += 1
        self.settled.clear()
        try:
            yield
        finally:
            self._answers -= 1
            self.wake()
            if self._is_on_turn and not self.is_live:
                self._on_loss()  # the table was counting on this answer to show them their turn

    async def answer(
        self, interaction: discord.Interaction, *, signal: Signal | None = None, notice: str | None = None
    ) -> None:
        """Answer with the hand: in place for a click on a panel, and otherwise as a new private message."""
        token = _Token(interaction, self._post.bot.app.now() + TOKEN_SECONDS)
        self._extras, self._extras_for = Extras(signal, notice), turn_key(self._table.session)
        # A hand must never be drawn into a message that others can see, whatever the click claims to be.
        clicked = interaction.message if interaction.message and interaction.message.flags.ephemeral else None
        with self.answering(), self._writing(self._screen(interaction)) as screen:
            message_id = await self._answer_in_place(interaction, clicked.id, screen) if clicked else None
            if message_id is None:
                payload = await render(screen, files=may_attach(interaction))
                reply = await interaction.response.send_message(**payload.for_send(), ephemeral=True)
                message_id, self._upload, self._sinking = reply.message_id, payload.uploaded_to(reply.resource), False
            self._token = token
            if not (went_astray := message_id in self._discarded):
                self._follow(_Message(token, message_id))
        if went_astray:
            self._shown = self._upload = None  # the panel that took its place has yet to show this

    async def _answer_in_place(self, interaction: discord.Interaction, message_id: int, screen: Screen) -> int | None:
        """None if the panel was deleted just as it was clicked, as can happen whenever it moves down."""
        kept = self._upload if self._message and self._message.id == message_id else None
        payload = await render(screen, files=may_attach(interaction), kept=kept)
        try:
            reply = await interaction.response.edit_message(**payload.for_edit())
        except discord.HTTPException as error:
            if fault_of(error) is Fault.MESSAGE_GONE:
                return None
            if not payload.keeps_picture or fault_of(error) is not Fault.REJECTED:
                raise
            self._upload = None
            return await self._answer_in_place(interaction, message_id, screen)
        self._upload = payload.uploaded_to(reply and reply.resource)
        return message_id

    def prepare(self, upcoming: Session) -> None:
        """Draw the hand for an answer while its move is still on its way to the disk."""
        player = upcoming.player(self._user_id)
        if self.is_answering and self._upload and player and upcoming.game and not upcoming.ending:
            hand = upcoming.game.view(player.seat).hand
            art = Art.of(hand_picture, language_of(self._token.interaction), hand)
            if hand and art != self._upload.art:
                FOR_ANSWERS.begin(art)

    def borrow(self, interaction: discord.Interaction) -> None:
        """Use the token of an answered click on a public message, which can post a new panel."""
        self._token = _Token(interaction, self._post.bot.app.now() + TOKEN_SECONDS)
        self._sinking = self._sinking or not self._can_edit
        self.wake()

    def sink(self) -> None:
        """Move to the bottom of the channel, under a table that has just been posted."""
        self._sinking = self._table.scene(self._user_id).seat is not None
        self.wake()

    def wake(self) -> None:
        if self._ticket and self._is_on_turn:
            self._ticket.set()
        if self._answers or self._token.in_use:
            return
        if self._is_fresh(self._token):
            self._token.in_use = True
            self.settled.clear()
            self._post.tasks.start(self._redraw(self._token))
        else:
            self.settled.set()

    async def _redraw(self, token: _Token) -> None:
        """Catch up with the table. A newer token gets a task of its own, so it never waits for a stuck request."""
        failures = 0
        try:
            while await self._may_write(token):
                screen = self._screen(token.interaction)
                try:
                    if self._sinking:
                        await self._post_again(token, screen)
                    elif self._message and self._can_edit and screen != self._shown:
                        await self._edit(self._message, screen)
                    else:
                        break
                    failures = 0
                except NETWORK_ERRORS as error:
                    failures += 1
                    await self._recover(token, error, failures)
        finally:
            token.in_use = False
        if token is not self._token:
            self.wake()
        elif not self._answers:
            self.settled.set()

    async def _may_write(self, token: _Token) -> bool:
        """Only the player on turn is waiting for a redraw. The others' wait until the bot has time."""
        if token is self._token and not self._is_on_turn and not self._is_current(token.interaction):
            self._ticket = self._post.slack.ticket()
            await self._ticket.wait()
        return token is self._token and self._is_fresh(token) and not self._answers

    async def _recover(self, token: _Token, error: Exception, failures: int) -> None:
        fault = fault_of(error)
        if fault is Fault.PASSING:
            self.settled.set()  # the other messages need not wait for this one
            await asyncio.sleep(backoff(failures))
        elif fault is Fault.REJECTED and self._upload:
            self._upload = None  # another edit may have replaced the picture that this one meant to keep
        elif token is self._token:
            if fault is Fault.REJECTED:
                log.error("Discord rejected a hand: %s: %s", self._table, error)
            token.expires_at, self._message = 0, None
            self._on_loss()

    async def _edit(self, message: _Message, screen: Screen) -> None:
        interaction = message.token.interaction
        with self._writing(screen):
            payload = await render(screen, files=may_attach(interaction), kept=self._upload)
            edited: discord.Message
            if message.is_follow_up and message.id:
                edited = await interaction.followup.edit_message(message.id, **payload.for_edit())
            else:
                edited = await interaction.edit_original_response(**payload.for_edit())
            if message is self._message:
                self._upload = payload.uploaded_to(edited)

    async def _post_again(self, token: _Token, screen: Screen) -> None:
        with self._writing(screen):
            payload = await render(screen, files=may_attach(token.interaction))
            self._sinking = False
            try:
                posted = await token.interaction.followup.send(**payload.for_send(), ephemeral=True, wait=True)
            except NETWORK_ERRORS:
                self._sinking = True
                raise
            self._follow(_Message(token, posted.id, is_follow_up=True))
            self._upload = payload.uploaded_to(posted)
        older, self._older = self._older, []
        self._discarded = {each.id for each in older if each.id}
        self._post.tasks.start(self._delete(older))

    async def _delete(self, messages: list[_Message]) -> None:
        for message in messages:
            interaction = message.token.interaction
            if self._is_fresh(message.token):
                with suppress(*NETWORK_ERRORS):
                    if message.is_follow_up and message.id:
                        await interaction.followup.delete_message(message.id)
                    else:
                        await interaction.delete_original_response()
                    continue
            self._discarded -= {message.id}  # one that stays behind still works when it is clicked

    def _follow(self, message: _Message) -> None:
        """Keep this message up to date from now on, and remember the last few others so as to tidy them away."""
        known = [*self._older, self._message]
        self._older = [each for each in known if each and each.id != message.id][-OLDER_PANELS:]
        self._message = message

    @contextmanager
    def _writing(self, screen: Screen) -> Iterator[Screen]:
        """Note what the panel shows. Writes that overlap may land in any order, and then it is not known."""
        alone = self._writes_in_flight == 0
        self._writes_in_flight += 1
        self._writes = number = self._writes + 1
        self._shown = None
        try:
            yield screen
        finally:
            self._writes_in_flight -= 1
        self._shown = screen if alone and number == self._writes else None

    def _screen(self, interaction: discord.Interaction) -> Screen:
        sources = self._sources(interaction)
        if self._composed is None or self._composed[0] != sources:
            t, extras, *_ = sources
            scene = self._table.scene(self._user_id)
            self._composed = (sources, hand_screen(t, self._post.faces, scene, self._user_id, extras))
        return self._composed[1]

    def _is_current(self, interaction: discord.Interaction) -> bool:
        """Whether it is known to need no redraw, which is much quicker to tell than making its screen again."""
        return not self._sinking and self._composed == (self._sources(interaction), self._shown)

    def _sources(self, interaction: discord.Interaction) -> tuple[Language, Extras, Session, float | None, int]:
        """Everything that the screen depends on."""
        table = self._table
        extras = self._extras if self._extras_for == turn_key(table.session) else Extras()
        extras = replace(
            extras, missing_permission=missing_permission(interaction), is_shut_out=self._board.is_shut_out
        )
        return language_of(interaction), extras, table.session, table.deadline, len(self._post.faces)

    def _is_fresh(self, token: _Token) -> bool:
        return self._post.bot.app.now() < token.expires_at
