"""The cellar's commands: bottles, statistics, history, moderation and privacy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogs.cellar.bottles import Bottles

if TYPE_CHECKING:
    from bot.client import TressetteBot


async def setup(bot: TressetteBot) -> None:
    await Bottles.install(bot)
