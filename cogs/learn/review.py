"""`/tressette review`, and the Review button."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress

from discord import Interaction, app_commands
from pydantic import TypeAdapter

from bot.client import TressetteBot
from bot.computer import DealReview, ReviewUnavailable, can_review
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.router import unknown_button
from cogs.learn.screens.positions import mistake_screen, trick_screen
from cogs.learn.screens.review import page_screen, progress_screen
from cogs.learn.screens.walk import Walk

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 1
_STORED = TypeAdapter(DealReview)


class Review(Feature):
    """Each deal is studied once, when it is first asked for, and then kept."""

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
        await replies.send(interaction, page_screen(await self._walk(interaction, game_id), 0, {}))

    @click("reviewpage")
    async def turn_to(self, interaction: Interaction, game_id: str, page: int, seat: int) -> None:
        walk = await self._walk(interaction, game_id, seat)
        if page > 2 * len(walk.deals):
            raise unknown_button()
        reviews = await self._kept(walk)
        if missing := [deal for deal in walk.needs(page) if deal not in reviews]:
            reviews |= await self._study_all(interaction, walk, missing)
        await replies.update(interaction, page_screen(walk, page, reviews))

    @click("reviewjump")
    async def jump_to(self, interaction: Interaction, game_id: str, seat: int, page: int) -> None:
        """A select adds its value last."""
        await self.turn_to(interaction, game_id, page, seat)

    @click("reviewmove")
    async def show_mistake(self, interaction: Interaction, game_id: str, deal: int, seat: int, index: int) -> None:
        walk = await self._walk(interaction, game_id, seat)
        review = (await self._kept(walk)).get(deal)
        choice = next((each for each in review.mistakes(seat) if each.index == index), None) if review else None
        if review is None or choice is None:
            raise unknown_button()
        await replies.update(interaction, mistake_screen(walk, review, choice))

    @click("reviewtrick")
    async def show_trick(self, interaction: Interaction, game_id: str, deal: int, seat: int, trick: int) -> None:
        walk = await self._walk(interaction, game_id, seat)
        if deal not in walk.deals or not 1 <= trick <= len(walk.game.deals[deal - 1].tricks):
            raise unknown_button()
        await replies.update(interaction, trick_screen(walk, deal, trick, (await self._kept(walk)).get(deal)))

    async def _walk(self, interaction: Interaction, game_id: str, seat: int | None = None) -> Walk:
        """The game from a seat, by default the reader's own."""
        user_id, t = interaction.user.id, replies.language_of(interaction)
        stored = await self.app.cellar.game_to_review(replies.place_of(interaction).guild_id, game_id, user_id)
        if stored is None:
            raise Refusal(N_("No finished game here has that id, so copy one from `/tressette history`."))
        game, own = stored.record.game, next((each.seat for each in stored.participants if each.user_id == user_id), 0)
        if not can_review(game):
            raise Refusal(N_("That game ended before its first deal did, so there is nothing to review."))
        seat = own if seat is None else seat
        if seat >= game.seats or (stored.sealed and seat != own):
            raise unknown_button()
        return Walk(t, self.faces, stored.id, game, stored.names, seat, stored.sealed)

    async def _kept(self, walk: Walk) -> dict[int, DealReview]:
        kept = await self.app.cellar.reviews(walk.game_id)
        return {deal: _STORED.validate_json(text) for deal, text in kept.items()}

    async def _study_all(self, interaction: Interaction, walk: Walk, deals: list[int]) -> dict[int, DealReview]:
        if interaction.user.id in self._studying:
            raise Refusal(N_("I am still studying a deal for you, so wait until that is done."))
        self._studying.add(interaction.user.id)
        try:
            return {deal: await self._study(interaction, walk, deal) for deal in deals}
        except ReviewUnavailable as error:
            log.warning("No review: server=%s game=%s: %s", interaction.guild_id, walk.game_id, error)
            # Back to that deal's hands, because the progress bar has no buttons.
            await replies.update(interaction, page_screen(walk, 2 * (deals[0] - 1), {}))
            raise Refusal(N_("The coach is not available just now, so try the review again later.")) from None
        finally:
            self._studying.remove(interaction.user.id)

    async def _study(self, interaction: Interaction, walk: Walk, deal: int) -> DealReview:
        progress = [0.0]
        await replies.update(interaction, progress_screen(walk.t, deal, 0))
        work = asyncio.ensure_future(self.app.computer.review(walk.game, deal, progress.append))
        try:
            shown = progress_screen(walk.t, deal, 0)
            while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
                if shown != (shown := progress_screen(walk.t, deal, progress[-1])):
                    with suppress(*NETWORK_ERRORS):
                        await replies.update(interaction, shown)
        finally:
            work.cancel()
        await self.app.cellar.keep_review(walk.game_id, deal, _STORED.dump_json(work.result()).decode())
        return work.result()
