"""What the outbox promises: order, one request at a time, pictures that give way, and giving up in good order."""

import asyncio
import threading

import pytest

from bot.engine import PACK
from bot.pictures import Picture, card_emoji
from cogs.delivery.faults import Fault
from cogs.delivery.live import LiveMessage
from cogs.delivery.message import NOTHING, Priority, fixed
from cogs.delivery.outbox import MOST_DRAWING, MOST_QUEUED, Outbox
from cogs.delivery.writers import ChannelWriter
from cogs.ui.blocks import Art, Screen
from tests.harness.club import buttons, moves_on, said, text

POST = ("POST", "/channels/*/messages")


def posts(club, since=0):
    return [each for each in club.requests(since) if each.method == "POST" and each.path.startswith("/channels")]


def new_message(club, key):
    return LiveMessage(club.bot.get_cog("Delivery").outbox, ChannelWriter(club.bot, club.room.channel.id), key)


async def show(club, *requests):
    with club.env._bot_scope():
        for message, compose, priority in requests:
            message.show(compose, priority)
    await club.env.settle()


async def test_the_most_urgent_goes_first_and_only_the_newest_screen_is_sent(club):
    waiting, table, turn = (new_message(club, key) for key in "abc")
    await show(
        club,
        (waiting, fixed(Screen.of("waiting")), Priority.WAITING),
        (table, fixed(Screen.of("old table")), Priority.TABLE),
        (table, fixed(Screen.of("table")), Priority.TABLE),
        (turn, fixed(Screen.of("turn")), Priority.TURN),
    )
    assert [text(message) for message in club.room.messages()] == ["turn", "table", "waiting"]
    made = len(club.requests())
    await show(club, (turn, fixed(Screen.of("turn")), Priority.TURN), (table, NOTHING, Priority.TABLE))
    assert [each.method for each in club.requests(made)] == ["DELETE"]


async def test_turns_are_given_by_priority():
    outbox, order = Outbox(limit_a_second=250), []

    async def request(priority):
        await outbox.limited.turn(priority)
        order.append(priority)

    await asyncio.gather(*(request(priority) for priority in [Priority.TABLE, Priority.NOTICE] * 12))
    assert order == [Priority.NOTICE] * 12 + [Priority.TABLE] * 12
    await outbox.stop()


async def test_with_too_many_pictures_waiting_the_text_goes_first_and_the_picture_later(club):
    gate = threading.Event()

    def draw():
        assert gate.wait(30)
        return Picture(card_emoji("napoletane", PACK[0]), "png", "a card")

    async def open_the_gate():
        while not club.room.messages():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        [first] = club.room.messages()
        gate.set()
        return text(first), len(first.attachments)

    first = asyncio.ensure_future(open_the_gate())
    screens = {str(number): Screen.of(str(number), Art.of(draw)) for number in range(MOST_DRAWING + 1)}
    await show(club, *((new_message(club, key), fixed(screen), Priority.TABLE) for key, screen in screens.items()))
    assert await first == (str(MOST_DRAWING), 0)
    assert [len(message.attachments) for message in club.room.messages()] == [1] * len(screens)


async def test_on_a_busy_bot_the_hand_on_turn_alone_has_its_picture_at_once(club):
    def screen(name):
        return fixed(Screen.of(name, Art.of(Picture, card_emoji("napoletane", PACK[0]), "png", name)))

    crowd = [(new_message(club, "waiting"), screen("waiting"), Priority.WAITING) for _ in range(2 * MOST_QUEUED)]
    await show(club, *crowd, (new_message(club, "on turn"), screen("on turn"), Priority.TURN))
    has_picture = [("on turn" in str(each.json), bool(each.json.get("attachments"))) for each in posts(club)]
    assert (True, True) in has_picture
    assert has_picture.count((False, False)) >= MOST_QUEUED
    assert all(message.attachments for message in club.room.messages())


async def test_a_screen_that_is_slow_to_compose_delays_only_its_own_message(club):
    async def slow():
        await asyncio.sleep(60)
        return Screen.of("slow")

    quick = fixed(Screen.of("quick"))
    await show(club, (new_message(club, "a"), slow, Priority.TURN), (new_message(club, "b"), quick, Priority.WAITING))
    assert [text(message) for message in club.room.messages()] == ["quick"]
    await club.wait(60)
    assert [text(message) for message in club.room.messages()] == ["quick", "slow"]


async def test_a_move_edits_each_message_once_after_its_answer(club):
    room = club.room
    await room.start(*club.four)
    for _ in range(5):
        made = len(club.requests())
        await room.play(*club.four, moves=1)
        answer, *edits = sorted(club.requests(made), key=lambda each: each.method == "PATCH")
        assert answer.path.startswith("/interactions")
        assert {each.method for each in edits} == {"PATCH"}
        assert len({each.path for each in edits}) == len(edits) <= 5


async def test_with_no_time_to_draw_the_answer_is_the_movers_only_edit(club, monkeypatch):
    room = club.room
    await room.start(*club.four)
    monkeypatch.setattr("cogs.delivery.outbox.MOST_DRAWING", 0)
    monkeypatch.setattr(LiveMessage, "_lacks_picture", lambda _: False)  # as if no idle moment came
    made = len(club.requests())
    await room.play(*club.four, moves=1)
    hands = [each for each in club.requests(made) if each.path.startswith("/webhooks")]
    assert len(hands) == 3
    assert [each for each in club.four if room.panel(each).attachments] == [room.on_turn(club.four)]


async def test_no_answer_carries_an_upload_and_every_picture_still_arrives(club):
    room, anna = club.room, club.members[0]
    await room.start(anna)
    await room.play(anna, moves=2)
    answers = [await room.slash(anna, name) for name in ("hand", "learn")]
    callbacks = [each for each in club.requests() if each.path.startswith("/interactions")]
    attachments = [entry for each in callbacks for entry in each.json["data"].get("attachments", ())]
    assert attachments  # the hand keeps its old picture for a moment
    assert all(int(entry["id"]) > 10 for entry in attachments)  # an upload is numbered from 0
    assert all(answer.response.attachments for answer in answers)


@pytest.mark.parametrize("code", [200000, 240000])
async def test_a_lobby_that_a_filter_blocks_is_explained(club, code):
    room, anna = club.room, club.members[0]
    club.env.inject_error(*POST, status=400, code=code, times=None)
    assert "filter blocks" in said(await room.slash(anna, "new"))
    assert len(posts(club)) == 1
    club.env.backend.faults.clear()
    assert "filter" not in said(await room.press(anna, "Refresh"))
    assert room.lobby


async def test_a_table_that_is_deleted_as_it_appears_is_posted_ever_more_slowly_and_play_goes_on(club):
    room = club.room
    await room.start(*club.four, clock="none")
    made = len(club.requests())
    for _ in range(4):
        while room.table:
            await club.owner.delete(room.table)
        await club.wait(5)
    assert len(posts(club, made)) <= 3
    assert all("deletes the table" in text(room.panel(member)) for member in club.four)
    await room.play(*club.four, moves=1)
    await club.wait(30)
    assert room.table
    assert "deletes the table" not in text(room.panel(club.four[0]))


async def test_a_nonce_whose_message_was_deleted_is_not_used_again(club):
    club.env.inject_error(*POST, status=404, code=10008)
    await club.room.open(club.members[0])
    assert len({each.json["nonce"] for each in posts(club)}) == 2
    assert club.room.lobby


async def test_a_reminder_is_plain_content_with_a_button(club):
    await club.room.start(*club.four)
    await club.wait(31)
    reminder = club.room.messages()[-1]
    assert reminder.content == f"<@{club.room.on_turn(club.four).id}>, it is your turn."
    assert "My hand" in buttons(reminder)


async def test_a_hand_that_moves_down_leaves_a_line_for_the_new_one_to_reply_to(club):
    room, anna = club.room, club.members[0]
    await room.start(anna)
    old = room.panel(anna)
    stale = moves_on(old)[0]["custom_id"]
    await room.slash(anna, "table")
    assert (room.messages(anna)[-1].id, text(old)) == (room.panel(anna).id, "-# Your hand has moved down ↓")
    assert not any(each.method == "DELETE" and each.path.startswith("/webhooks") for each in club.requests())
    before = room.live.progress.moves
    await room.forge(anna, old, stale)  # a tap that was on its way
    assert room.live.progress.moves > before
    assert "moved down" in text(old)
    assert moves_on(room.panel(anna))


async def test_a_tap_on_a_lobby_that_has_just_moved_down_is_answered(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.open(anna, bruno)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10008)
    assert (await room.press(bruno, "Leave")).acknowledged
    assert "Bruno" not in text(room.lobby)


async def test_a_thread_recovers_when_the_right_to_post_in_threads_comes_back(club):
    room = await club.new_thread()
    await room.start(*club.four)
    await club.room.deny("send_messages_in_threads")
    club.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await room.play(*club.four, moves=1)
    before = text(room.table)
    club.env.backend.faults.clear()
    await club.room.deny()
    assert text(room.table) != before


async def test_somebody_who_has_left_the_server_is_not_dealt_in(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.open(anna, bruno)
    await club.outside(club.env.backend.remove_member, club.guild.id, bruno.id)
    await room.press(anna, "Start")
    assert "Bruno" not in text(room.table)


@pytest.mark.logs_errors
async def test_a_screen_that_discord_rejects_is_given_up_and_reported(club, caplog):
    message = new_message(club, "wrong")
    club.env.inject_error(*POST, status=400, code=50035, times=None)
    await show(club, (message, fixed(Screen.of("text")), Priority.TABLE))
    assert (message.fault, len(posts(club))) == (Fault.REJECTED, 1)
    assert "given up: wrong" in caplog.text


async def test_work_that_is_stopped_just_as_its_request_is_answered_does_not_go_on():
    outbox, answered = Outbox(0), []

    async def request():
        loop = asyncio.get_running_loop()
        loop.call_soon(loop.call_soon, work.cancel)

    async def upload():
        answered.append(await outbox.request(request))

    work = outbox.tasks.start(upload())
    await asyncio.wait([work])
    assert (work.cancelled(), answered) == (True, [])
    await outbox.stop()
