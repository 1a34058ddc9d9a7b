"""Redraws that can wait give way to a busy event loop, but not for ever."""

import asyncio

import pytest

from bot.tasks import Tasks
from cogs.delivery import slack


async def laps_until_set(ticket):
    laps = 0
    while not ticket.is_set():
        laps += 1
        await asyncio.sleep(0)
    return laps


@pytest.fixture
def queue(monkeypatch, request):
    monkeypatch.setattr(slack, "IDLE_LAP", {"idle": float("inf"), "busy": 0}[request.param])
    return slack.Slack(Tasks())


@pytest.mark.parametrize("queue", ["idle"], indirect=True)
async def test_an_idle_bot_redraws_at_once(queue):
    assert await laps_until_set(queue.ticket()) <= 3


@pytest.mark.parametrize("queue", ["busy"], indirect=True)
async def test_a_busy_bot_redraws_late_and_in_order_and_skips_those_who_have_left(queue):
    first, hurried, last = (queue.ticket() for _ in range(3))
    hurried.set()
    assert await laps_until_set(first) >= slack.MOST_LAPS
    assert not last.is_set()
    assert await laps_until_set(last) < 2 * slack.MOST_LAPS
