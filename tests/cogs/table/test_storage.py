"""Restarts, a database that refuses, a game that cannot be read, and bugs."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.harness.club import buttons, moves_on, said, text
from tests.harness.games import example


async def test_a_lobby_and_its_buttons_survive_a_restart(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.open(anna, clock="fast")
    before = room.live.session
    await club.restart()
    assert room.live.session == before
    await room.press(bruno, "Join")
    await room.press(anna, "Start")
    assert all(len(buttons(room.panel(member))) > 10 for member in (anna, bruno))


async def test_after_a_restart_the_player_on_turn_is_reminded_and_old_buttons_work(club):
    room = club.room
    await room.start(*club.four)
    await room.play(*club.four, moves=6)
    before, table, mover = room.live.session, room.table.id, room.on_turn(club.four)
    await club.restart()
    assert (room.live.session, room.table.id) == (before, table)
    assert room.find(f"<@{mover.id}>, it is your turn")
    await room.move(mover)
    assert len(room.game.deals[0].moves) == 7


@pytest.mark.settings(pace=10)
async def test_a_computer_whose_turn_it_was_moves_after_a_restart(club):
    room, anna = club.room, club.members[0]
    await room.slash(anna, "preferences", pace="normal")
    await room.start(anna)
    await room.play(anna)
    before = len(room.game.deals[0].moves)
    await club.restart()
    await club.wait(10.1)
    assert len(room.game.deals[0].moves) == before + 1


async def test_a_closing_message_that_was_not_sent_appears_after_a_restart_and_pays_once(club):
    room, fields = club.room, example("classic-cappottone")
    await room.start_record(fields, *club.four)
    *moves, last = fields["deals"][0]["moves"]
    for move in moves:
        await room.tap(room.on_turn(club.four), move)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await room.tap(room.on_turn(club.four), last)
    assert room.closing is None
    club.env.backend.faults.clear()
    await club.restart()
    await club.restart()
    assert sum("Rematch" in buttons(message) for message in room.messages()) == 1
    assert text(room.closing).count("+6 bottles, 6 this season") == 2


@pytest.mark.logs_errors
async def test_a_locked_database_refuses_the_move_and_play_resumes(club):
    room = club.room
    await room.start(*club.four)
    mover, before = room.on_turn(club.four), room.live.session
    with closing(sqlite3.connect(club.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "could not be saved" in said(await room.move(mover))
        assert room.live.session == before
    await room.move(mover)
    played = room.game
    await club.restart()
    assert room.game == played
    assert len(played.deals[0].moves) == 1


@pytest.mark.logs_errors
async def test_a_full_disk_loses_nothing_and_play_resumes_when_there_is_room(club):
    room, anna = club.room, club.members[0]
    await room.start(anna)
    await club.database.write("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
    await club.database.write(
        "CREATE TEMP TRIGGER hog AFTER INSERT ON moves WHEN new.number = 8"
        " BEGIN INSERT INTO notes VALUES ('hog', hex(zeroblob(99999))); END"
    )
    for _ in range(2):
        if moves_on(room.panel(anna)):
            await room.move(anna)
    await club.wait(200)
    assert len(room.game.deals[0].moves) == 5
    assert await club.database.read("SELECT count(*) FROM moves") == [(7,)]
    await club.database.write("PRAGMA max_page_count = 1000000")
    await club.wait(11)
    await room.play(anna, moves=2)
    assert len(room.game.deals[0].moves) > 8
    assert not room.live.session.is_paused


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage",
    ["UPDATE moves SET entry = 'Zz' WHERE number = 2 AND table_id = ?", "UPDATE tables SET session = '{' WHERE id = ?"],
)
async def test_a_game_that_cannot_be_read_is_set_aside_and_the_others_start(club, caplog, damage):
    broken, sound = club.room, await club.new_room()
    for room in (broken, sound):
        await room.start(*club.four)
    game_id = broken.live.session.id
    await club.database.write(damage, (game_id,))
    await club.restart()
    assert f"set aside: server={club.guild.id} channel={broken.channel.id} game={game_id}" in caplog.text
    assert await club.database.read("SELECT id FROM tables WHERE fault IS NOT NULL") == [(game_id,)]
    await sound.play(*club.four, moves=1)
    assert len(sound.game.deals[0].moves) == 1
    await broken.open(club.members[0])
    assert broken.lobby


@pytest.mark.logs_errors
async def test_a_bug_gets_an_apology_with_a_reference_that_is_in_the_log(club, caplog):
    room, anna = club.room, club.members[0]
    await room.open(anna)
    await club.database.write("CREATE TEMP TRIGGER bug BEFORE UPDATE ON tables BEGIN SELECT raise(ABORT, 'oops'); END")
    for answer in (await room.press(anna, "Start"), await room.slash(anna, "leave")):
        assert f"Bug {re.search('reference `(.+)`', said(answer))[1]}" in caplog.text
    assert room.live.session.in_lobby
