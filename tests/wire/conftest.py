import pytest

from tests.harness.loopback import Loopback
from tests.harness.process import PATIENCE, BotProcess


@pytest.fixture
async def discord():
    """With no rate limits and no hurry, so that a busy machine fails nothing."""
    async with Loopback(rate_limits=False) as discord:
        discord.answer_seconds = PATIENCE
        yield discord
    assert not discord.malformed


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        yield bot
    assert "Traceback" not in bot.log
