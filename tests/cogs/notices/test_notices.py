"""Telling people: once, in time, and within the limits."""

import pytest

from bot.core.schedule import DAY
from bot.notices.service import HOUR, MENTIONS_AN_HOUR, POSTS_AN_HOUR, Notice
from cogs.notices.sender import word
from cogs.ui.blocks import Screen
from cogs.ui.text import mentions
from tests.harness.club import text


async def wording(t, notice):
    return Screen.notice(f"{notice.details['says']} {mentions(notice.people)}", mentions=notice.people)


async def tell(club, *keys, people=(), **options):
    word(club.bot, "test", wording)
    with club.env._bot_scope():
        for key in keys:
            notice = Notice(str(key), club.guild.id, club.room.channel.id, "en", "test", {"says": key}, people)
            await club.app.notices.tell_now(notice, **options)
    await club.env.settle()


async def test_a_notice_is_sent_once_and_then_forgotten(club):
    anna = club.members[0]
    await tell(club, "ready", "ready", people=(anna.id,))
    await club.restart()
    await tell(club, "ready", people=(anna.id,))
    assert club.room.pings() == [{anna.id}]
    assert [row["about"] for row in (await club.app.notices.about_person(anna.id))["your-notices"]] == ["test"]
    await club.wait(DAY + 1)
    assert await club.database.read("SELECT * FROM notices") == []


@pytest.mark.parametrize(("good_for", "posted"), [(HOUR, 1), (5, 0)])
async def test_a_notice_outlasts_an_outage_unless_it_goes_stale(club, good_for, posted):
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await tell(club, "news", good_for=good_for)
    assert club.room.messages() == []
    await club.wait(HOUR)
    assert len(club.room.messages()) == posted


async def test_a_flood_stops_notifying_and_then_waits(club):
    anna = club.members[0]
    await tell(club, *range(POSTS_AN_HOUR + 2), people=(anna.id,))
    assert (len(club.room.messages()), len(club.room.pings())) == (POSTS_AN_HOUR, MENTIONS_AN_HOUR)
    await club.wait(HOUR + 1)
    assert len(club.room.messages()) == POSTS_AN_HOUR + 2


async def test_somebody_who_is_erased_is_left_out_of_a_notice_that_waits(club):
    anna, bruno = club.members[:2]
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await tell(club, "news", people=(anna.id, bruno.id))
    await club.app.erase(anna.id)
    await club.wait(60)
    assert [text(each) for each in club.room.messages()] == [f"news <@{bruno.id}>"]
