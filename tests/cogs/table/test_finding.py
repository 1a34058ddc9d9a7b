"""`/tressette notify` and `/tressette tables`."""

import re

from tests.harness.club import buttons, moves_on, said, text
from tests.harness.tables import HOUR


async def test_a_lobby_mentions_those_who_asked_and_one_tap_stops_it(club):
    room, (anna, bruno, carla, dino, elsa, fabio) = club.room, club.members
    for member in (anna, bruno, dino, elsa, fabio):
        assert "At most once an hour" in said(await room.slash(member, "notify"))
    await room.press(bruno, "Always")
    assert "whenever a lobby opens" in said(await room.slash(bruno, "notify"))
    await room.deny("view_channel", member=elsa)
    await club.outside(club.env.backend.remove_member, club.guild.id, fabio.id)
    await room.slash(anna, "new", invite=dino)
    assert room.pings() == [{dino.id}, {bruno.id}]
    call = room.find("is looking for players")
    await club.outside(club.env.backend.delete_message, room.channel.id, call.id)
    await room.slash(anna, "leave")
    await room.open(carla)
    assert room.pings() == [{anna.id, dino.id}]  # the invitation went with its lobby
    assert "will not mention you" in said(await room.press(dino, "Stop mentions"))
    await club.wait(HOUR)
    await room.open(carla)
    assert room.pings()[-1] == {anna.id, bruno.id}


async def test_a_lobby_in_a_thread_is_called_in_its_channel_and_a_full_one_calls_nobody(club):
    room, (anna, bruno, carla, _) = club.room, club.four
    await room.slash(carla, "notify", when="always")
    await room.slash(anna, "new", game="due", invite=bruno)
    assert room.pings() == [{bruno.id}]
    await room.slash(anna, "new", clock="day")
    [thread] = room.threads()
    assert (room.pings()[1:], thread.pings()) == ([{carla.id}], [])
    assert buttons(room.find("is looking for players"))["Go to the table"]["url"].endswith(f"/{thread.channel.id}")
    await club.outside(club.env.backend.delete_channel, room.channel.id)
    assert await club.database.read("SELECT * FROM notify_requests") == []


async def test_notify_names_the_permission_that_it_lacks_but_can_always_be_turned_off(club):
    room, anna = club.room, club.members[0]
    await room.deny("send_messages")
    assert "lack the Send Messages permission" in said(await room.slash(anna, "notify"))
    assert "will not mention you" in said(await room.slash(anna, "notify", when="off"))


async def test_tables_links_to_my_games_and_to_the_free_seats_that_i_can_see(club):
    anna, bruno, carla, _ = club.four
    assert "no game under way" in said(await club.room.slash(anna, "tables"))
    waiting, playing, free, hidden = [await club.new_room() for _ in range(4)]
    await waiting.open(anna)
    await playing.start(anna, clock="none")
    await free.open(bruno, game="due")
    await hidden.open(carla)
    await hidden.deny("view_channel", member=anna)
    await club.room.slash(anna, "solo")
    await club.restart()
    listing = (await club.room.slash(anna, "tables")).response
    links = re.findall(r"\(https://discord.com/channels/(\d+)/(\d+)\)", text(listing))
    assert links == [(str(club.guild.id), str(room.channel.id)) for room in (playing, waiting, free)]
    assert text(listing).startswith("### 👉 Your turn")
    assert f"1 free seat\n-# <#{free.channel.id}> · Bruno" in text(listing)
    assert moves_on((await club.room.press(anna, "Solo game")).response)
