"""`/tressette review`, and the Review button."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from discord import Interaction, app_commands

from bot.client import TressetteBot
from bot.computer import can_review
from bot.learn.coach import Study
from bot.learn.exercises import Exercise
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.interactions import casting, replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import unknown_button
from cogs.learn.screens.positions import answer_screen, question_screen, trick_screen
from cogs.learn.screens.review import deal_screen, verdict_screen
from cogs.learn.screens.walk import Walk
from cogs.ui.blocks import Screen

PROGRESS_SECONDS = 1

Show = Callable[[Interaction, Screen], Awaitable[object]]


class Review(Feature):
    """A review opens on its verdict, which fills in while the game is studied, until the reader turns the page."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._watching: dict[tuple[int, str], Interaction] = {}  # by user and game: whose verdict is filling in

    @command(N_("Go over a finished game with the coach"))
    @app_commands.describe(game=N_("A game's id, from your history; by default your last game"))
    async def review(self, interaction: Interaction, game: app_commands.Range[str, 1, 40] | None = None) -> None:
        game = game or await self.app.progress.last_game(interaction.user.id)
        if game is None:
            raise Refusal(N_("You have no game to review yet, so play one with `/tressette solo` first."))
        await self.begin(interaction, game)

    @click("review")
    async def begin(self, interaction: Interaction, game_id: str) -> None:
        await self._verdict(interaction, await self._walk(interaction, game_id), replies.send)

    @click("reviewpage")
    async def turn_to(self, interaction: Interaction, game_id: str, page: int, seat: int) -> None:
        walk = await self._walk(interaction, game_id, seat)
        if page > walk.verdict_page:
            raise unknown_button()
        if page == walk.verdict_page or (page % 2 and page // 2 + 1 in walk.unstudied):
            await self._verdict(interaction, walk, replies.update)
        else:
            await self._turn(interaction, walk, deal_screen(walk, page))

    @click("reviewjump")
    async def jump_to(self, interaction: Interaction, game_id: str, seat: int, page: int) -> None:
        """A select adds its value last."""
        await self.turn_to(interaction, game_id, page, seat)

    @click("reviewmove")
    async def show_mistake(
        self, interaction: Interaction, game_id: str, deal: int, seat: int, index: int, answer: str = ""
    ) -> None:
        walk = await self._walk(interaction, game_id, seat)
        mistake = walk.mistake_at(deal, index)
        if mistake is None:
            raise unknown_button()
        exercise = Exercise.of_mistake(mistake.view, mistake.choice)
        if answer:
            await self._turn(interaction, walk, answer_screen(walk, mistake, exercise, exercise.option(answer)))
        else:
            await self._turn(interaction, walk, question_screen(walk, mistake, exercise))

    @click("reviewtrick")
    async def show_trick(self, interaction: Interaction, game_id: str, deal: int, seat: int, trick: int) -> None:
        walk = await self._walk(interaction, game_id, seat)
        if deal not in walk.deals or not 1 <= trick <= len(walk.game.deals[deal - 1].tricks):
            raise unknown_button()
        await self._turn(interaction, walk, trick_screen(walk, deal, trick))

    async def _walk(self, interaction: Interaction, game_id: str, seat: int | None = None) -> Walk:
        """The game from a seat, by default the reader's own."""
        user_id = interaction.user.id
        stored = await self.app.cellar.game_to_review(replies.place_of(interaction).guild_id, game_id, user_id)
        if stored is None:
            raise Refusal(N_("No finished game here has that id, so copy one from `/tressette history`."))
        game, own = stored.record.game, next((each.seat for each in stored.participants if each.user_id == user_id), 0)
        if not can_review(game):
            raise Refusal(N_("That game ended before its first deal did, so there is nothing to review."))
        seat = own if seat is None else seat
        if seat >= game.seats or (stored.sealed and seat != own):
            raise unknown_button()
        return Walk(casting.of(self, interaction, stored.names), stored, seat, await self.app.coach.reviews(stored.id))

    async def _turn(self, interaction: Interaction, walk: Walk, screen: Screen) -> None:
        self._watching.pop((interaction.user.id, walk.stored.id), None)
        await replies.update(interaction, screen)

    async def _verdict(self, interaction: Interaction, walk: Walk, show: Show) -> None:
        if walk.unstudied:
            study = self.app.coach.study(walk.stored.id, walk.game, walk.unstudied, interaction.user.id)
            walk = await self._follow(interaction, walk, study, show)
        else:
            self._watching.pop((interaction.user.id, walk.stored.id), None)
            await show(interaction, verdict_screen(walk))
        await self.app.puzzles.bring_back(interaction.user.id, walk.stored.id, walk.seat, walk.mistakes)

    async def _follow(self, interaction: Interaction, walk: Walk, study: Study, show: Show) -> Walk:
        """Redraw the verdict until the study ends, and return the game as far as it has then been studied."""
        assert study.task is not None
        reader, shown = (interaction.user.id, walk.stored.id), verdict_screen(walk, study)
        self._watching[reader] = interaction
        try:
            await show(interaction, shown)
            while True:
                has_ended = bool((await asyncio.wait([study.task], timeout=PROGRESS_SECONDS))[0])
                if has_ended or any(deal < study.deal for deal in walk.unstudied):
                    walk = replace(walk, reviews=await self.app.coach.reviews(walk.stored.id))
                trouble = walk.t("The coach is not available just now, so try the review again later.")
                screen = verdict_screen(
                    walk, None if has_ended else study, trouble if walk.unstudied and has_ended else None
                )
                if self._watching.get(reader) is interaction and shown != (shown := screen):
                    with suppress(*NETWORK_ERRORS):
                        await replies.update(interaction, screen)
                if has_ended:
                    return walk
        finally:
            if self._watching.get(reader) is interaction:
                del self._watching[reader]
