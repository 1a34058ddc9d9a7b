"""The menu: by command, by mention, in a direct message, and as a greeting."""

import pytest

from bot.demo.simulation import server_event
from cogs.menu.menu import ANSWERS_AN_HOUR
from tests.harness.club import Room, buttons, moves_on, said, text

FIRST_PAGE = ["Play", "Play alone", "Daily deal", "Learn", "Bottles", "More…"]


async def mention(club, member, room=None):
    await member.send((room or club.room).channel, f"<@{club.bot.user.id}> come si gioca?")


async def announce(club, guild, *, is_new=True):
    backend = club.env.backend
    await club.outside(backend.emit, "GUILD_CREATE", server_event(backend, backend.guilds[guild.id], is_new=is_new))


async def new_server(club, *channels):
    """A server that does not have the bot yet, with its rooms."""
    guild = club.env.create_guild("Konoba")
    rooms = [Room(club, guild.create_text_channel(name)) for name in channels]
    await club.outside(club.env.backend.emit, "GUILD_DELETE", {"id": str(guild.id)})
    return guild, rooms


async def test_every_button_answers_in_private_and_leaves_a_public_menu_as_it_is(club):
    anna, room = club.members[0], club.room
    await mention(club, anna)
    menu = room.find("Learn")
    before = room.snapshot()
    assert list(buttons(menu)) == FIRST_PAGE
    more = (await anna.click(menu, label="More…")).response
    for message, labels in ((menu, FIRST_PAGE[1:]), (more, buttons(more))):
        for label in labels:
            answer = await anna.click(message, label=label)
            assert answer.modal or (answer.response.id != message.id and "does not work" not in said(answer)), label
    assert room.snapshot() == before


@pytest.mark.parametrize("label", ["Play alone", "Daily deal"])
async def test_one_tap_deals_cards(club, label):
    anna = club.members[0]
    assert (await club.room.slash(anna, "help")).response.ephemeral
    await club.room.press(anna, label)
    assert len(moves_on(club.room.panel(anna))) >= 10


async def test_play_opens_a_lobby_or_offers_the_one_that_is_there(club):
    (anna, bruno), room = club.members[:2], club.room
    await mention(club, anna)
    await room.press(anna, "Play")
    assert "Anna" in text(room.lobby)
    assert "Join" in buttons((await room.press(bruno, "Play")).response)


async def test_it_offers_only_what_works_there(club):
    anna, room = club.members[0], club.room

    async def offered(actor, *where):
        menu = (await actor.slash(*where, "tressette help")).response
        return {*buttons(menu), *buttons((await actor.click(menu, label="More…")).response)}

    in_server = await offered(anna, room.channel)
    assert await offered(club.owner, room.channel) - in_server == {"Set up this server"}
    assert in_server - await offered(anna.user) >= {"Play", "Tournaments", "Mentions"}
    await room.deny("send_messages")
    assert in_server - await offered(anna, room.channel) >= {"Play", "Mentions"}


async def test_a_mention_is_answered_within_its_limits_and_other_talk_is_not(club):
    (anna, bruno), room = club.members[:2], club.room

    def menus():
        return sum("Learn" in buttons(each) for each in room.messages())

    await anna.send(room.channel, f"<@{bruno.id}> Tressette?")
    assert menus() == 0
    await mention(club, anna)
    await mention(club, bruno)
    assert menus() == 1
    for _ in range(ANSWERS_AN_HOUR):
        await club.wait(61)
        await mention(club, anna)
    assert menus() == ANSWERS_AN_HOUR
    await club.wait(61)
    await mention(club, anna)
    await mention(club, bruno)
    assert menus() == ANSWERS_AN_HOUR + 1


async def test_a_direct_message_is_answered_with_what_works_alone(club):
    user = club.members[0].user
    await user.send_dm("ciao")
    menu = Room(club, user.dm_channel).messages()[-1]
    assert list(buttons(menu)) == FIRST_PAGE[1:]
    more = (await user.click(menu, label="More…")).response
    assert list(buttons((await user.click(more, label="Under way")).response)) == ["Play alone"]


async def test_a_new_server_is_greeted_once_in_its_system_channel(club):
    guild, (first, system) = await new_server(club, "bar", "benvenuti")
    club.env.backend.guilds[guild.id].system_channel_id = system.channel.id
    await announce(club, guild)
    await announce(club, guild)
    await club.restart()
    await club.wait(2 * 86_400)
    await announce(club, guild, is_new=False)
    await announce(club, guild)  # as it may come back from an outage
    [greeting] = system.messages()
    assert "card game" in text(greeting)
    assert list(buttons(greeting)) == [*FIRST_PAGE, "Set up (managers)"]
    assert first.messages() == club.room.messages() == system.pings() == []


async def test_the_greeting_goes_to_the_first_channel_where_the_bot_may_post(club):
    guild, rooms = await new_server(club, "regole", "bar", "tressette")
    club.env.backend.guilds[guild.id].system_channel_id = rooms[0].channel.id
    await rooms[0].deny("send_messages")
    await announce(club, guild)
    assert [len(room.messages()) for room in rooms] == [0, 1, 0]
