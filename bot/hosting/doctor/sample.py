"""A real table message, posted in a channel, edited and deleted."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import Any, Protocol, cast

import discord

from bot.client import TressetteBot
from bot.hosting.doctor.finding import Finding, fault, note, ok
from bot.table import Scene
from bot.table.sample import sample_scene

EXTENSION = "cogs.sample"
SLOW_SECONDS = 3
_FILTERED = "the server's AutoMod or Discord's own filter blocks the table; exempt the bot's role in AutoMod"
_ADVICE = {
    10003: "Discord knows no such channel; with Developer Mode on, right-click one and choose Copy Channel ID",
    50001: "the bot cannot see that channel; invite it to the server, and give it View Channel there",
    50008: "that is not a text channel; in a forum, give the id of a post",
    50013: "the bot lacks Send Messages there (in a thread, Send Messages in Threads) or Attach Files; give it both",
    160005: "that thread is locked",
    200000: _FILTERED,
    240000: _FILTERED,
}


class Sampler(Protocol):
    """What the doctor needs from the cogs."""

    async def count_emoji(self) -> tuple[int, int]:
        """How many of the bot's emoji the application has, and how many it should."""

    async def render(self, scene: Scene, shown: discord.Message | None = None) -> dict[str, Any]:
        """The arguments that post a table, or that edit the one `shown` without uploading its picture again."""

    def has_picture(self, message: discord.Message) -> bool: ...


def sampler(bot: TressetteBot) -> Sampler:
    return cast(Sampler, bot.get_cog("Sample"))


async def try_channel(bot: TressetteBot, channel_id: int) -> list[Finding]:
    try:
        return await _post_edit_and_delete(bot, channel_id)
    except discord.HTTPException as error:
        if error.code not in _ADVICE:
            raise
        return [fault("Channel", _ADVICE[error.code])]


async def _post_edit_and_delete(bot: TressetteBot, channel_id: int) -> list[Finding]:
    scene, cog = sample_scene(bot.app.chance.secret()), sampler(bot)
    arguments = await cog.render(scene)
    began = time.monotonic()
    message = await bot.get_partial_messageable(channel_id).send(**arguments)
    seconds = time.monotonic() - began
    try:
        edited = await message.edit(**await cog.render(replace(scene, deadline=time.time() + 60), message))
    finally:
        await message.delete()
    if not cog.has_picture(edited):
        return [fault("Channel", "the table did not keep its picture through an edit; report this as a bug")]
    took = f"a table was posted, edited and deleted; posting it with its picture took {seconds:.2f} s"
    if seconds > SLOW_SECONDS:
        return [note("Channel", f"{took}, so pictures will lag behind the play; look for a faster connection")]
    return [ok("Channel", took)]
