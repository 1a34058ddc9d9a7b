"""Uploading the cards' emoji."""

from tests.harness.loopback import Failure
from tests.harness.process import BotProcess, until


async def test_an_upload_that_is_repeated_after_a_lost_response_does_not_stop_the_rest(discord, tmp_path):
    discord.faults.plan("add_emoji", Failure.DONE_THEN_ERROR)
    async with BotProcess(discord, tmp_path, card_emoji=True) as bot:
        await until(lambda: len(discord.emoji) == 80 or "could not be uploaded" in bot.log)
    assert len(discord.emoji) == 80
    assert "name is taken" in discord.malformed.pop()  # discord.py repeats the request by itself
