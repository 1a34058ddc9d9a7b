"""Nobody watches a slow game, so it calls those whom a question, its end or a rematch concerns."""

import pytest

from tests.harness.club import buttons, text

HOUR = 60 * 60


async def start(club, clock):
    anna, bruno = club.members[:2]
    room = await club.new_thread()
    await room.start(anna, bruno, game="due", deals=1, clock=clock)
    return room, anna, bruno


def calls(room, needle):
    stored = room.club.env.backend.messages[room.channel.id].values()
    return [set(each.ping_user_ids) for each in stored if needle in (each.content or "")]


@pytest.mark.parametrize("clock", ["day", "normal"])
async def test_asking_to_end_calls_the_others_once(club, clock):
    room, anna, bruno = await start(club, clock)
    for _ in range(2):
        await room.slash(anna, "end")
    await club.restart()
    assert calls(room, "has a question") == ([{bruno.id}] if clock == "day" else [])


async def test_the_end_calls_whoever_did_not_play_the_last_card_and_a_rematch_invites_them(club):
    room, anna, bruno = await start(club, "day")
    await room.play(anna, bruno, moves=39)
    last = room.on_turn([anna, bruno])
    other = bruno if last is anna else anna
    await room.move(last)
    assert calls(room, "game is over") == [{other.id}]
    await room.press(last, "Rematch")
    assert calls(room, "invites you") == [{other.id}]
    await club.wait(11 * HOUR)
    assert [each.id for each in room.live.session.held] == [other.id]
    assert "Decline" in buttons(room.find("invites you")), text(room.find("invites you"))
