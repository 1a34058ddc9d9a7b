"""`/tressette daily`, and sharing its result."""

from __future__ import annotations

from discord import Interaction

from bot.daily.service import DailyResult
from bot.table import Scene
from bot.table.place import Kind
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.daily.screens import daily_screen, shared_screen
from cogs.interactions import replies
from cogs.interactions.feature import click, command
from cogs.interactions.router import unknown_button
from cogs.table.feature import GameFeature
from cogs.table.results import OWN_RESULTS
from cogs.table.screens.story import table_art
from cogs.ui.blocks import Screen
from cogs.ui.narration import Narrator
from cogs.ui.text import seat_names, timestamp


class DailyDeal(GameFeature):
    """The deal is played like any game alone, and its result takes the hand's place."""

    async def cog_load(self) -> None:
        OWN_RESULTS[Kind.DAILY] = self._last_message

    @command(N_("Play today's deal: the same cards for everyone here, and one try"))
    async def daily(self, interaction: Interaction) -> None:
        await self.play(interaction)

    @click("daily")
    async def play(self, interaction: Interaction) -> None:
        t, person = replies.language_of(interaction), replies.person_of(interaction)
        found = await self.app.daily.play(replies.place_of(interaction), t.code, person)
        if isinstance(found, DailyResult):
            await replies.send(interaction, daily_screen(t, found), public=interaction.context.dm_channel)
            return
        await found.refresh(person.id)
        ends_at = found.scene().occasion.sealed_until or 0
        notice = t("One try: take all the points you can. The day ends {when}.", when=timestamp(ends_at))
        await self.messages_of(found).answer_with_hand(interaction, notice=notice, as_new=True)

    @click("dailyboard")
    async def refresh(self, interaction: Interaction, game_id: str) -> None:
        result = await self._result(interaction, game_id)
        await replies.update(interaction, daily_screen(replies.language_of(interaction), result))

    @click("share")
    async def share(self, interaction: Interaction, game_id: str) -> None:
        """The answer itself is public, since a follow-up would be shown as a reply to a private message."""
        t, result = await self.public_language(interaction), await self._result(interaction, game_id)
        if result.own is None:
            raise unknown_button()
        if replies.is_forced_private(interaction):
            raise Refusal(N_("Only you would see it, as you lack the Use External Apps permission, so ask a manager."))
        if not await self.app.daily.set_shared(game_id, is_shared=True):
            raise Refusal(N_("You have shared this result, and each can be shared only once."))
        try:
            await replies.send(interaction, shared_screen(t, result, result.own), public=True)
        except Exception:
            await self.app.daily.set_shared(game_id, is_shared=False)
            raise

    async def _last_message(self, t: Language, scene: Scene) -> Screen | None:
        person = scene.chairs[scene.seat or 0].person
        if not (person and scene.view and (result := await self.app.daily.result(scene.id, person.id))):
            return None
        narrator = Narrator(t, self.faces(t), scene.view, seat_names(t, scene.chairs))
        return daily_screen(t, result, narrator, table_art(t, scene))

    async def _result(self, interaction: Interaction, game_id: str) -> DailyResult:
        result = await self.app.daily.result(game_id, interaction.user.id)
        if result is None:
            raise unknown_button()
        return result
