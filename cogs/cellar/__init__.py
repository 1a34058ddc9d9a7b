"""The cellar's commands: bottles, statistics, history, moderation and privacy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogs.cellar.bottles import Bottles
from cogs.cellar.managers import Managers
from cogs.cellar.players import Players
from cogs.cellar.privacy import Privacy
from cogs.cellar.seasons import Seasons
from cogs.cellar.upkeep import Upkeep

if TYPE_CHECKING:
    from bot.client import TressetteBot


async def setup(bot: TressetteBot) -> None:
    for feature in (Upkeep, Bottles, Players, Seasons, Managers, Privacy):
        await feature.install(bot)
