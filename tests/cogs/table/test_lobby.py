"""Opening a table, the lobby's buttons, the cut, and a rematch."""

import pytest

from bot.engine import Rules, Shuffle
from tests.harness.club import buttons, said, text


def are_partners(room, one, other):
    return (room.live.scene(one.id).seat - room.live.scene(other.id).seat) % 4 == 2


async def test_a_lobby_is_public_and_each_player_gets_a_private_panel(club):
    anna, bruno, carla = club.members[:3]
    await club.room.open(anna, bruno)
    assert {"Join", "Start", "Leave", "Invite", "Rules", "How to play"} == set(buttons(club.room.lobby))
    assert text(club.room.lobby).count("free seat*") == 2
    assert all("cards will appear here" in text(club.room.panel(member)) for member in (anna, bruno))
    assert club.room.panel(carla) is None


async def test_any_seated_player_may_start_and_nobody_else(club):
    (anna, bruno, carla), room = club.members[:3], club.room
    await room.open(anna, bruno)
    assert "not seated" in said(await room.press(carla, "Start"))
    await room.press(anna, "Leave")
    await room.press(bruno, "Start")
    assert "drew highest and deals first" in text(room.messages()[0])
    assert len(room.live.session.players) == 1
    assert sum(label[0] in "4567FCRA23" and len(label) == 2 for label in buttons(room.panel(bruno))) == 10


async def test_a_person_displaces_a_computer_and_a_full_lobby_says_so(club):
    room = club.room
    await room.open(*club.members[:3])
    game_id = room.live.session.id
    await room.forge(club.members[0], room.lobby, f"computer:{game_id}")  # as an older lobby has it
    assert "Computer" in text(room.lobby)
    assert "in a computer's place" in text(room.lobby)
    assert "No seat is free" in said(await room.forge(club.members[0], room.lobby, f"computer:{game_id}"))
    await room.press(club.members[3], "Join")
    assert "Computer" not in text(room.lobby)
    assert buttons(room.lobby)["Join"]["disabled"]
    assert "The table is full" in text(room.lobby)
    assert "Every seat is taken" in said(await room.forge(club.members[4], room.lobby, f"join:{game_id}"))


async def test_a_second_table_in_a_channel_offers_a_seat_or_a_thread(club):
    room = club.room
    await room.open(*club.members[:3])
    assert "has a seat for you" in said(await room.slash(club.members[3], "new"))
    await room.press(club.members[3], "Join")
    assert list(buttons((await room.slash(club.members[4], "new")).response)) == ["Open another table"]
    assert len(room.messages()) == 1


async def test_the_last_to_leave_closes_the_lobby(club):
    await club.room.open(club.members[0])
    await club.room.press(club.members[0], "Leave")
    assert "closed" in text(club.room.messages()[0])
    assert club.room.live is None


async def test_partners_by_choice_stay_together(club):
    (anna, bruno), room = club.members[:2], club.room
    await room.open(anna, bruno, partners="choice")
    await room.press(bruno, "Switch sides")
    await room.press(anna, "Start")
    assert are_partners(room, anna, bruno)


async def test_an_older_lobbys_list_of_levels_still_works(club):
    anna, room = club.members[0], club.room
    await room.open(anna)
    await room.forge(anna, room.lobby, f"level:{room.live.id}:easy")
    assert "Easy computers" in text(room.lobby)


async def test_a_cut_is_shown_to_all_and_changes_the_pack(club):
    anna, room = club.members[0], club.room
    await room.open(anna)
    uncut = room.live.session.shuffle
    assert uncut.commitment in text(room.lobby)
    assert "not seated" in said(await room.forge(club.members[1], room.lobby, f"cut:{room.live.id}"))
    assert "visible characters" in said(await anna.submit_modal(await room.press(anna, "Cut"), {"word": "\u202e"}))
    await anna.submit_modal(await room.press(anna, "Cut"), {"word": " Più: VINO "})
    assert "cut the pack already" in said(await room.press(anna, "Cut"))
    await room.press(anna, "Start")
    assert "Anna cut with “più\\: vino”" in text(room.messages()[0])
    assert uncut.commitment in text(room.messages()[0])
    assert room.game.deals[0].pack == Shuffle(uncut.secret, ("più: vino",)).deal(1) != uncut.deal(1)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"game": "due", "signals": True}, "`signals` plays no part in `due`"),
        ({"game": "calabresella", "target": 31}, "`target` plays no part"),
        ({"game": "perdere", "partners": "choice"}, "`partners` plays no part"),
        ({"game": "perdere", "preset": "treseta"}, "`preset` plays no part"),
        ({"players": 3}, "`tressette` is for 4 players"),
        ({"preset": "treseta", "target": 21}, "sets `target` itself"),
    ],
)
async def test_a_combination_that_makes_no_sense_is_refused_with_the_reason(club, options, reason):
    assert reason in said(await club.room.slash(club.members[0], "new", **options))
    assert club.room.messages() == []


async def test_a_servers_defaults_apply_where_they_can_and_the_lobby_shows_what_differs(club):
    anna, room = club.members[0], club.room
    await room.slash(club.owner, "tressette-admin settings", preset="treseta", call_out=True, clock="fast")
    await club.restart()
    await room.open(anna, call_out=False)
    assert room.live.session.setup.rules == Rules(target=41, special_wins=False)
    assert "**Playing to 41** · **20 s a move** · **no special wins** · partners by draw" in text(room.lobby)
    other = await club.new_room()
    await other.open(anna, game="calabresella")
    assert "6 deals · **20 s a move**" in text(other.lobby)
    assert "**" not in said(await room.slash(club.owner, "tressette-admin settings", reset=True)).splitlines()[-1]


async def test_settings_need_manage_server_even_where_the_command_has_been_opened_to_all(club):
    command = next(each for each in club.env.backend.commands[None].values() if each["name"] == "tressette-admin")
    assert int(command["default_member_permissions"]) == 32
    command["default_member_permissions"] = None
    assert "Manage Server" in said(await club.room.slash(club.members[0], "tressette-admin settings", target=51))
    assert await club.database.read("SELECT * FROM server_settings") == []


async def test_a_rematch_holds_the_same_partners_seats_for_a_minute(club):
    room, (anna, bruno, carla, _), elsa = club.room, club.four, club.members[4]
    await room.start(*club.four, target=31, partners="choice")
    for member in club.four:
        await room.slash(member, "end")
    await club.restart()
    assert "for that game's players" in said(await room.press(elsa, "Rematch"))
    await room.press(carla, "Rematch")
    assert text(room.lobby).count("held for") == 3
    assert "Playing to 31" in text(room.lobby)
    assert "Every seat is taken" in said(await room.press(elsa, "Join"))
    assert "Seats are being held" in said(await room.press(carla, "Start"))
    await room.press(anna, "Rematch")
    await room.press(bruno, "Leave")
    assert text(room.lobby).count("held for") == 1
    await club.wait(61)
    await room.press(elsa, "Join")
    await room.press(elsa, "Start")
    assert are_partners(room, anna, carla)


async def test_opening_table_after_table_is_limited(club):
    anna = club.members[0]
    rooms = [await club.new_room() for _ in range(6)]
    for room in rooms[:5]:
        await room.open(anna)
    assert "5 tables, which is the limit" in said(await rooms[5].slash(anna, "new"))
    await rooms[0].slash(anna, "leave")
    assert "6 tables within a minute" in said(await rooms[5].slash(anna, "new"))
    await club.wait(60)
    await rooms[5].open(anna)
    assert rooms[5].lobby
