"""Who is due a mention when a lobby opens, and what is kept of it."""

import asyncio
import json

import pytest

from bot.notices.service import Notice
from bot.notify.service import LOBBY_CALL, MAX_CHANNELS, MAX_MENTIONS, Span, TooManyChannels
from bot.table.place import Place
from tests.harness.tables import ANNA, BRUNO, HOUR, SERVER

HERE, THERE = Place(SERVER, 10), Place(SERVER + 1, 20)


async def call(bench, place):
    """Whom a new lobby's notice is for."""
    requests, table_id = bench.app.notify, bench.app.chance.game_id()
    due = tuple(await requests.due(place.channel_id))
    await requests.call(Notice(table_id, place.guild_id, place.channel_id, "en", LOBBY_CALL, {"table": table_id}, due))
    rows = await bench.database.read("SELECT people FROM notices WHERE instr(details, ?)", (table_id,))
    return {user_id for (people,) in rows for user_id in json.loads(people)}


async def stored(bench):
    return await bench.database.read("SELECT user_id, channel_id FROM notify_requests")


async def test_two_hours_lapse_and_always_does_not(bench):
    await bench.app.notify.ask(HERE, ANNA.id, Span.TWO_HOURS)
    await bench.app.notify.ask(HERE, BRUNO.id, Span.ALWAYS)
    assert await call(bench, THERE) == set()
    await bench.wait(2 * HOUR - 1)
    assert await call(bench, HERE) == {ANNA.id, BRUNO.id}
    await bench.restart(down_for=HOUR)
    assert await call(bench, HERE) == {BRUNO.id}
    await bench.app.notify.ask(HERE, BRUNO.id, Span.ALWAYS)
    assert await stored(bench) == [(BRUNO.id, HERE.channel_id)]


async def test_once_an_hour_holds_across_channels_restarts_and_switching_off_and_on(bench):
    for place in (HERE, THERE):
        await bench.app.notify.ask(place, ANNA.id, Span.ALWAYS)
    assert sum(map(len, await asyncio.gather(call(bench, HERE), call(bench, THERE), call(bench, HERE)))) == 1
    await bench.app.notify.stop_everywhere(ANNA.id)
    await bench.app.notify.ask(HERE, ANNA.id, Span.ALWAYS)
    await bench.restart(down_for=HOUR - 1)
    assert await call(bench, HERE) == set()
    await bench.wait(1)
    assert (await call(bench, THERE), await call(bench, HERE)) == (set(), {ANNA.id})


async def test_a_lobby_mentions_twenty_and_the_next_one_mentions_the_rest(bench):
    for user_id in range(MAX_MENTIONS + 3):
        await bench.app.notify.ask(HERE, user_id, Span.ALWAYS)
    assert [len(await call(bench, HERE)) for _ in range(3)] == [MAX_MENTIONS, 3, 0]


async def test_a_person_asks_in_ten_channels_at_most(bench):
    requests = bench.app.notify
    for channel_id in range(MAX_CHANNELS):
        await requests.ask(Place(SERVER, channel_id), ANNA.id, Span.TWO_HOURS)
    await requests.ask(Place(SERVER, 0), ANNA.id, Span.ALWAYS)
    with pytest.raises(TooManyChannels):
        await requests.ask(THERE, ANNA.id, Span.ALWAYS)
    await requests.ask(Place(SERVER, 0), ANNA.id, Span.OFF)
    await requests.ask(THERE, ANNA.id, Span.ALWAYS)
    assert len(await stored(bench)) == MAX_CHANNELS


async def test_requests_are_in_a_download_and_go_with_their_person_or_server(bench):
    for place, person in ((HERE, ANNA), (THERE, ANNA), (HERE, BRUNO), (THERE, BRUNO)):
        await bench.app.notify.ask(place, person.id, Span.ALWAYS)
    await call(bench, HERE)
    files = {file.name: file.content async for some in bench.app.cellar.export_person(ANNA.id, 10**6) for file in some}
    rows = json.loads(files["your-notify-requests.json"])
    assert [(row["channel_id"], row["until"], bool(row["last_mentioned"])) for row in rows] == [
        ("10", "always", True),
        ("20", "always", False),
    ]
    await bench.app.erase(ANNA.id)
    await bench.app.cellar.retention.removed(THERE.guild_id)
    await bench.app.cellar.retention.delete(THERE.guild_id)
    assert await stored(bench) == [(BRUNO.id, HERE.channel_id)]
