"""A review's **Try again**: one position of a finished game, played on against computers for no bottles."""

from __future__ import annotations

from dataclasses import replace

from discord import Interaction

from bot.client import TressetteBot
from bot.engine import CallOut, Game, Phase
from bot.table import ChannelTaken, Scene
from bot.table.place import Kind, Occasion, Venue
from bot.table.session import Ending
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.interactions import replies
from cogs.interactions.feature import click
from cogs.interactions.router import unknown_button
from cogs.interactions.throttle import Throttle
from cogs.practice.screens import Original, opening_notice, practice_screen
from cogs.table.feature import GameFeature
from cogs.table.results import OWN_RESULTS
from cogs.ui.blocks import Screen

TRIES, TRY_SECONDS = 6, 60


class Practice(GameFeature):
    """A person tries one position at a time: the next replaces it."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._tries = Throttle(TRIES, TRY_SECONDS, bot.app.timekeeper.now)
        OWN_RESULTS[Kind.PRACTICE] = self._last_message

    @click("tryagain")
    async def try_again(self, interaction: Interaction, game_id: str, number: int, index: int) -> None:
        t, person, place = (
            replies.language_of(interaction),
            replies.person_of(interaction),
            replies.place_of(interaction),
        )
        stored = await self.app.cellar.game_to_review(place.guild_id, game_id, person.id)
        if stored is None:
            raise Refusal(N_("No finished game here has that id, so copy one from `/tressette history`."))
        game = _position(stored.record.game, number, index)
        deal, seat = stored.record.game.deals[number - 1], game.deals[0].turn
        if stored.sealed and all((each.user_id, each.seat) != (person.id, seat) for each in stored.participants):
            raise unknown_button()
        if not self._tries.allows(person.id):
            raise Refusal(N_("You have opened {limit} tables within a minute, so wait a little."), limit=TRIES)
        await self._give_up_earlier_tries(person.id)
        points = deal.settlement.points[game.view(None).side_of(seat)] if deal.settlement else None
        original = Original(stored.id, number, index, deal.moves[index], points)
        try:
            table = await self.app.tables.open_seated(
                place._replace(venue=Venue.OWN),
                t.code,
                replace(stored.setup, rules=game.rules),
                [person if each == seat else None for each in range(game.seats)],
                occasion=Occasion(Kind.PRACTICE, original.key, sealed=stored.sealed),
                game=game,
            )
        except ChannelTaken as taken:  # by a double tap
            table = taken.table
        await self.messages_of(table).answer_with_hand(interaction, notice=opening_notice(t, original), as_new=True)

    async def _last_message(self, t: Language, scene: Scene) -> Screen:
        return practice_screen(t, self.faces(t), scene)

    async def _give_up_earlier_tries(self, user_id: int) -> None:
        for table in await self.app.tables.all_own(user_id, Kind.PRACTICE):
            await table.close(Ending.ABANDONED)


def _position(whole: Game, number: int, index: int) -> Game:
    """A game of that one deal, as it stood after `index` moves."""
    deal = whole.deals[number - 1] if 1 <= number <= len(whole.deals) else None
    if deal is None or deal.phase is not Phase.OVER or index >= len(deal.moves) or deal.moves[index] == CallOut():
        raise unknown_button()
    game = whole.one_deal_again(number)
    for seat in deal.silent:
        game = game.keep_silent(seat)
    for move in deal.moves[:index]:
        game = game.apply(move)
    return game
