"""`/tressette review`, and the Review button."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

from discord import Interaction, app_commands
from pydantic import TypeAdapter

from bot.cellar import StoredGame
from bot.client import TressetteBot
from bot.computer import DealReview, ReviewUnavailable, can_review
from bot.refusal import Refusal
from bot.translations import N_
from bot.words import computer_label, told_apart
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import unknown_button
from cogs.learn.screens.review import Walk
from data.reviews import load_reviews, save_review

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 1
_STORED = TypeAdapter(DealReview)


class Review(Feature):
    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._studying: set[int] = set()  # users

    @command(N_("Go over a finished game with the coach"))
    @app_commands.describe(game=N_("A game's id, from your history; by default your last game"))
    async def review(self, interaction: Interaction, game: app_commands.Range[str, 1, 40] | None = None) -> None:
        if game is None:
            history = await self.app.cellar.history(replies.place_of(interaction)[0], interaction.user.id)
            game = next((played.game.id for played in history.games if played.game.win), None)
        if game is None:
            raise Refusal(N_("You have no recent finished game here, so play one with `/tressette new` first."))
        await self.begin(interaction, game)

    @click("review")
    async def begin(self, interaction: Interaction, game_id: str) -> None:
        stored = await self._game(interaction, game_id)
        seat = next((each.seat for each in stored.participants if each.user_id == interaction.user.id), 0)
        await replies.send(interaction, self._walk(interaction, stored, 0, seat).screen({}))

    @click("reviewpage")
    async def turn_to(self, interaction: Interaction, game_id: str, page: int, seat: int) -> None:
        walk = self._walk(interaction, await self._game(interaction, game_id), page, seat)
        if page > walk.last_page or seat >= walk.game.seats:
            raise unknown_button()
        kept = await load_reviews(self.app.database, game_id)
        reviews = {deal: _STORED.validate_json(text) for deal, text in kept.items()}
        if missing := [deal for deal in walk.needs if deal not in reviews]:
            reviews |= await self._study_all(interaction, walk, missing)
        await replies.update(interaction, walk.screen(reviews))

    async def _game(self, interaction: Interaction, game_id: str) -> StoredGame:
        stored = await self.app.cellar.game_to_review(replies.place_of(interaction)[0], game_id, interaction.user.id)
        if stored is None:
            raise Refusal(N_("No finished game here has that id, so copy one from `/tressette history`."))
        if not can_review(stored.record.game):
            raise Refusal(N_("I review only finished deals of four-player Tressette, so choose another game."))
        return stored

    def _walk(self, interaction: Interaction, stored: StoredGame, page: int, seat: int) -> Walk:
        t = replies.language_of(interaction)
        apart = enumerate(told_apart(t, stored.names))
        labels = tuple(computer_label(t, place) if stored.names[place] is None else name for place, name in apart)
        return Walk(t, self.faces, stored.id, stored.record.game, labels, page, seat)

    async def _study_all(self, interaction: Interaction, walk: Walk, deals: list[int]) -> dict[int, DealReview]:
        if interaction.user.id in self._studying:
            raise Refusal(N_("I am still studying a deal for you, so wait until that is done."))
        self._studying.add(interaction.user.id)
        try:
            return {deal: await self._study(interaction, walk, deal) for deal in deals}
        except ReviewUnavailable as error:
            log.warning("No review: server=%s game=%s: %s", interaction.guild_id, walk.game_id, error)
            # Back to that deal's hands, because the progress bar has no buttons.
            await replies.update(interaction, replace(walk, page=2 * (deals[0] - 1)).screen({}))
            raise Refusal(N_("The coach is not available just now, so try the review again later.")) from None
        finally:
            self._studying.remove(interaction.user.id)

    async def _study(self, interaction: Interaction, walk: Walk, deal: int) -> DealReview:
        progress = [0.0]
        await replies.update(interaction, walk.progress(deal, 0))
        work = asyncio.ensure_future(self.app.computer.review(walk.game, deal, progress.append))
        try:
            shown = walk.progress(deal, 0)
            while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
                if shown != (shown := walk.progress(deal, progress[-1])):
                    with suppress(*NETWORK_ERRORS):
                        await replies.update(interaction, shown)
        finally:
            work.cancel()
        await save_review(self.app.database, walk.game_id, deal, _STORED.dump_json(work.result()).decode())
        return work.result()
