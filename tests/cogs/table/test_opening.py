"""Invitations, the mention at Start, tables in threads, and the home channel."""

import pytest

from bot.servers.service import ServerSettings
from bot.table import Setup
from tests.harness.club import buttons, parts, said, text
from tests.harness.tables import HOUR, MINUTE


def mentions_sent(club, member):
    posts = (each for each in club.requests() if each.method == "POST" and each.json)
    return sum(str(member.id) in map(str, (each.json.get("allowed_mentions") or {}).get("users", ())) for each in posts)


async def test_guests_are_mentioned_once_whatever_becomes_of_the_message_or_the_bot(club):
    room, (anna, bruno, carla, dino) = club.room, club.four
    await room.slash(anna, "new", invite=bruno, invite_2=carla, invite_4=bruno)
    assert room.pings() == [{bruno.id, carla.id}]
    assert "**Anna** invites you" in room.find("Decline").content
    await club.restart()
    await room.press(bruno, "Join")
    await club.outside(club.env.backend.delete_message, room.channel.id, room.find("Decline").id)
    await room.press(dino, "Join")
    await club.restart()
    assert "held for Carla" in text(room.lobby)
    assert "Every seat is taken" in said(await room.press(club.members[4], "Join"))
    assert [mentions_sent(club, each) for each in club.four] == [0, 1, 1, 0]


async def test_a_guest_can_decline_and_start_waits_for_nobody(club):
    room, (anna, bruno, carla, _) = club.room, club.four
    await room.slash(anna, "new", invite=bruno, invite_2=carla)
    assert "nothing to decline" in said(await room.press(anna, "Decline"))
    assert "seat is free" in said(await room.press(bruno, "Decline"))
    assert text(room.lobby).count("held for") == 1
    await room.press(anna, "Start")
    assert room.on_turn([anna])
    await room.slash(anna, "end")
    assert room.closing
    assert (mentions_sent(club, bruno), mentions_sent(club, carla), room.pings()) == (1, 1, [])
    assert club.app.tables.rows == []


async def test_only_people_who_can_use_the_channel_are_invited(club):
    room, (anna, bruno, carla, dino) = club.room, club.four
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    await room.deny("view_channel", member=bruno)
    await room.deny("send_messages", member=carla)
    for guest, why in [
        (robot, "Robot is a bot"),
        (bruno, "Bruno cannot use"),
        (carla, "Carla cannot use"),
        (club.env.create_user("Stranger"), "Stranger cannot use"),
        (anna, "invite only other people"),
    ]:
        assert why in said(await room.slash(anna, "new", invite=dino, invite_2=guest))
    assert room.messages() == []


async def test_one_person_invites_to_ten_tables_an_hour(club):
    room, (anna, bruno, *_) = club.room, club.four
    for _ in range(10):
        await room.slash(anna, "new", invite=bruno)
        await room.slash(anna, "leave")
        await club.wait(15)
    assert "10 invitations within an hour" in said(await room.slash(anna, "new", invite=bruno))
    await room.slash(anna, "new")
    assert room.lobby
    assert mentions_sent(club, bruno) == 10


async def test_whoever_has_waited_is_mentioned_once_when_the_game_starts(club):
    room, (anna, bruno, carla, _) = club.room, club.four
    await room.open(anna, bruno)
    await club.wait(2 * MINUTE)
    await room.press(carla, "Join")
    await room.press(bruno, "Start")
    assert room.pings() == [{anna.id}]
    await club.restart()
    assert [text(each) for each in room.messages()].count(f"<@{anna.id}> Your game has started.") == 1


async def test_another_table_opens_in_a_thread_with_what_was_asked_for(club):
    room, (anna, bruno, carla, dino) = club.room, club.four
    options = {"clock": "fast", "target": 31, "partners": "choice", "level": "easy", "purist": True}
    await room.open(anna)
    await room.slash(bruno, "new", invite=carla, **options)
    assert room.pings() == []
    await club.restart()
    await room.press(bruno, "Open another table")
    [thread] = room.threads()
    assert thread.live.setup == Setup.choose(options)
    assert thread.pings() == [{carla.id}]
    [link] = parts(room.find("Your table is ready", bruno), 2)
    assert link["url"].endswith(f"/{club.guild.id}/{thread.channel.id}")
    await thread.press(bruno, "Start")
    assert thread.on_turn([bruno])
    await thread.slash(dino, "new")
    await thread.press(dino, "Open another table")
    assert len(room.threads()) == 2


@pytest.mark.parametrize("permission", ["Create Public Threads", "Send Messages in Threads"])
async def test_without_threads_a_slow_game_takes_the_channel_and_the_permission_is_named(club, permission):
    room, (anna, bruno, *_) = club.room, club.four
    await room.deny(permission.lower().replace(" ", "_"))
    await room.slash(anna, "new", clock="day")
    assert f"lack the {permission} permission" in text(room.find("Your table is in this channel", anna))
    await room.slash(bruno, "new")
    await room.press(bruno, "Open another table")
    assert room.find(f"lack the {permission} permission", bruno)
    assert room.lobby
    assert room.threads() == []


async def test_a_slow_game_leaves_the_channel_free_and_a_person_gets_five_threads_an_hour(club):
    room, (anna, bruno, *_) = club.room, club.four
    for _ in range(5):
        await room.slash(anna, "new", clock="three_days")
        await room.threads()[-1].slash(anna, "leave")
    await room.open(bruno)
    await room.slash(anna, "new", clock="day")
    assert room.find("5 threads opened within an hour", anna)
    await club.wait(HOUR)
    await room.threads()[0].slash(anna, "new", clock="day")
    assert room.threads()[0].lobby
    await room.slash(anna, "new", clock="day")
    assert len(room.threads()) == 6


async def test_new_points_to_the_home_channel_if_the_person_can_use_it(club):
    home, elsewhere, (anna, bruno, *_) = club.room, await club.new_room(), club.four
    await club.app.servers.save(club.guild.id, ServerSettings(home_channel=home.channel.id))
    for options in ({}, {"clock": "day"}):
        answer = await elsewhere.slash(anna, "new", **options)
        assert f"<#{home.channel.id}>" in said(answer)
        assert buttons(answer.response)["Go there"]["url"].endswith(f"/{home.channel.id}")
    assert (elsewhere.messages(), elsewhere.threads()) == ([], [])
    for room in (home, await club.new_thread()):
        await room.open(anna)
        assert room.lobby
    await home.deny("view_channel", member=bruno)
    await elsewhere.open(bruno)
    await elsewhere.slash(bruno, "leave")
    await club.outside(club.env.backend.delete_channel, home.channel.id)
    await elsewhere.open(anna)
    assert elsewhere.lobby
