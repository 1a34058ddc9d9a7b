"""Discord makes a bot that opens many threads wait for minutes."""

import discord
import pytest

from tests.harness.club import text

WAIT = 220


@pytest.fixture
def limit(club, monkeypatch):
    """simcord has no rate limits. `tests/wire/test_threads.py` shows that discord.py raises this for a long one."""
    create, waits = discord.TextChannel.create_thread, []
    ends_at = 0

    async def limited(channel, **options):
        nonlocal ends_at
        if waits and ends_at <= club.now():
            ends_at = club.now() + waits.pop(0)
        if ends_at > club.now():
            raise discord.RateLimited(ends_at - club.now() + 0.1)
        return await create(channel, **options)

    monkeypatch.setattr(discord.TextChannel, "create_thread", limited)
    return waits


def last_said(club, member):
    return text(club.room.messages(member)[-1])


async def ask_for_a_thread(club, member):
    await club.room.open(club.owner)
    await club.room.slash(member, "new")
    await club.room.press(member, "Open another table")


async def test_a_table_says_when_its_thread_will_be_tried_and_opens_then(club, limit):
    anna = club.members[0]
    limit.append(WAIT)
    await ask_for_a_thread(club, anna)
    assert "I will try again <t:" in last_said(club, anna)
    await club.wait(WAIT - 20)
    assert club.room.threads() == []
    await club.wait(21)
    [thread] = club.room.threads()
    assert thread.live.is_seated(anna.id)
    assert club.room.find("Your table is ready", anna)


@pytest.mark.parametrize("waits", [[WAIT, WAIT], [3600]], ids=["twice", "for longer than a token lasts"])
async def test_a_wait_that_cannot_be_sat_out_says_when_to_ask_again(club, limit, waits):
    anna = club.members[0]
    limit.extend(waits)
    await ask_for_a_thread(club, anna)
    await club.wait(WAIT + 1)
    assert "so try again <t:" in last_said(club, anna)
    assert club.room.threads() == []


async def test_somebody_who_is_erased_during_the_wait_is_not_seated_afterwards(club, limit):
    anna = club.members[0]
    limit.append(WAIT)
    await ask_for_a_thread(club, anna)
    await club.room.forge(anna, club.room.messages(anna)[-1], f"erase:{anna.id}")
    await club.wait(WAIT + 1)
    assert club.room.threads() == []


async def test_a_tournaments_other_tables_play_and_the_last_gets_its_thread_in_time(club, limit):
    room = club.room
    await room.deny("attach_files")
    await room.slash(club.members[0], "tournament", game="due")
    for member in club.four:
        await room.press(member, "Join")
    limit.extend([0, WAIT])
    await room.press(club.members[0], "Start")
    assert [bool(each.table) for each in room.threads()] == [True]
    assert room.find("I will try again <t:")
    await club.wait(WAIT + 1)
    assert len(room.threads()) == 2
    assert room.threads()[1].table
    assert not room.find("I will try again")
