"""What the demo serves, and what it tells the bot, with no browser."""

import asyncio

import aiohttp
import discord
import pytest
from simcord.components import walk_components

from bot.core.settings import Settings
from bot.demo import open_demo
from bot.demo.server import MAX_REQUEST_BYTES


@pytest.fixture
async def demo():
    settings = Settings.model_construct(pace=0, rate_limit=0, search=False, card_emoji=False)
    async with open_demo(settings, game="due") as demo:
        yield demo


@pytest.fixture
async def web(demo):
    async with aiohttp.ClientSession(demo.url) as session:
        yield session


async def look(web, person, channel=""):
    async with web.ws_connect("/view", params={"person": person, "channel": channel}) as socket:
        return await socket.receive_json()


async def test_only_its_own_page_is_answered(demo, web):
    say = {"person": "Anna", "channel": demo.simulation.channel_id, "do": "say", "text": "Ciao"}
    for headers in ({"Host": "other.invalid"}, {"Origin": "http://other.invalid"}, {"Origin": "null"}):
        assert (await web.get("/", headers=headers)).status == 403
        assert (await web.post("/act", json=say, headers=headers)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await web.ws_connect("/view", headers=headers)
    assert (await web.post("/act", json=say, headers={"Origin": demo.url.rstrip("/")})).status == 200
    assert [message["content"] for message in (await look(web, "Bruno"))["messages"]].count("Ciao") == 1
    for path in ("/server.py", "/..%2Fserver.py", "/emoji/1", "/attachments/1/2/none.png"):
        assert (await web.get(path)).status == 404


async def test_an_action_that_cannot_be_done_is_told_why(demo, web):
    async def error(**action):
        answer = await web.post("/act", json={"person": "Ivo", "channel": demo.simulation.channel_id} | action)
        return (await answer.json())["error"]

    annas_dm = demo.simulation.backend.get_dm_channel(demo.simulation.people[0].id).id
    assert await error(do="say", text="Ciao", channel=annas_dm) == "You have no access to that channel."
    assert await error(do="press", message=1, custom_id="start:1") == "That message has been deleted."
    assert await error(do="command", name="tressette-admin settings", options={}) == "That command is not offered here."
    assert "2000" in await error(do="say", text="x" * 2001)
    assert "cannot read" in await error(do="dance")
    for body, status in ((b"{", 400), (b"[]", 400), (b"\xff", 400), (b" " * (MAX_REQUEST_BYTES + 1), 413)):
        assert (await web.post("/act", data=body)).status == status


async def test_private_messages_and_threads_reach_only_their_people(demo, web):
    simulation, backend = demo.simulation, demo.simulation.backend
    anna, bruno, *_ = simulation.people
    assert await simulation.answer(bruno.command(simulation.channel_id, "tressette rules", {}))
    rules = str(bruno.messages(simulation.channel_id)[-1].id)
    private = discord.ChannelType.private_thread.value
    thread = backend.create_thread(simulation.channel_id, "Table 1", backend.bot_user.id, type=private)
    backend.create_message(thread.id, backend.bot_user.id, f"<@{bruno.id}>")

    for person, is_theirs in ((bruno, True), (anna, False)):
        seen = await look(web, person.name)
        assert (rules in [message["id"] for message in seen["messages"]]) == is_theirs
        assert [place["unread"] for place in seen["channels"] if place["name"] == "Table 1"] == [1] * is_theirs
        assert seen["channels"][1]["name"] == ("Table 1" if is_theirs else "bar")
        assert ((await look(web, person.name, thread.id))["channel"] == str(thread.id)) == is_theirs


async def test_the_bot_is_told_where_each_interaction_comes_from(demo):
    simulation, backend = demo.simulation, demo.simulation.backend
    anna = simulation.people[0]
    sent = []
    backend.subscribers.append(lambda event, payload: event == "INTERACTION_CREATE" and sent.append(payload))
    for channel in anna.channels():
        message = backend.create_message(channel.id, backend.bot_user.id, "An old table")
        assert await simulation.answer(anna.press(channel.id, message.id, "hand:0"))
    places = [(each["context"], *each["authorizing_integration_owners"], "guild_id" in each) for each in sent]
    server, bots_dm, chat, other_server = (0, "0", True), (1, "0", False), (2, "1", False), (0, "1", True)
    assert places == [server, server, bots_dm, chat, chat, other_server]


async def until(simulation, find):
    async with asyncio.timeout(30):
        while not (found := find()):
            await simulation.changed.wait()
    return found


async def having(simulation, person, channel_id, action):
    """The newest message with a control for this action, and that control's id."""

    def find():
        for message in reversed(person.messages(channel_id)):
            for part in walk_components(message.components):
                if part.get("custom_id", "").partition(":")[0] == action:
                    return message.id, part["custom_id"]
        return None

    return await until(simulation, find)


async def test_a_server_that_has_just_added_the_bot_is_greeted_and_a_mention_is_answered():
    settings = Settings.model_construct(pace=0, rate_limit=0, search=False, card_emoji=False)
    async with open_demo(settings, game=None, just_added=True) as demo:
        simulation, [anna, *_] = demo.simulation, demo.simulation.people
        await having(simulation, anna, simulation.channel_id, "setup")
        bar = next(each.id for each in anna.channels() if each.name == "bar")
        anna.say(bar, "ciao @tressette")
        await having(simulation, anna, bar, "lesson")


async def test_where_the_bot_is_a_guest_the_menu_leads_to_a_lobby_with_its_forms(demo):
    simulation, [anna, _, carla, *_] = demo.simulation, demo.simulation.people
    group = next(each.id for each in anna.channels() if len(each.recipient_ids) == 4)

    async def press(action, **answers):
        tap = anna.press(group, *await having(simulation, anna, group, action))
        assert await simulation.answer(tap)
        assert not answers or await simulation.answer(anna.submit(tap, answers))

    anna.command(group, "tressette help", {})
    await press("new")
    await press("terms", game=["due-2"], length=["usual"], departures=[], level=["easy"])
    await press("invite", guests=[str(carla.id)])
    await having(simulation, carla, group, "decline")
    lobby = str(carla.messages(group)[0].components)
    assert "Tressette for two" in lobby
    assert "held for Carla" in lobby
