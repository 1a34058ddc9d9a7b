"""Reminders, running out of time, pauses, and tables that free their channel."""

import re

import pytest

from tests.harness.club import buttons, moves_on, said, text

MINUTE, DAY = 60, 24 * 60 * 60


def moves(room):
    return sum(len(deal.moves) for deal in room.game.deals)


def seconds_shown(room):
    """How far off the table's deadline is. Simulated time creeps on a little as messages are sent."""
    return int(re.search(r"<t:(\d+):R>", text(room.table))[1]) - room.club.env.now().timestamp()


def reminders(room):
    return [message for message in room.messages() if "it is your turn" in text(message)]


@pytest.mark.parametrize(("clock", "seconds"), [("fast", 20), ("normal", 60)])
async def test_one_mention_halfway_and_the_computer_plays_at_the_deadline(club, clock, seconds):
    room = club.room
    await room.start(*club.four, clock=clock)
    slow = room.on_turn(club.four)
    assert seconds_shown(room) == pytest.approx(seconds, abs=2)
    await club.wait(seconds / 2 - 1)
    assert reminders(room) == []
    await club.wait(seconds / 2)
    [reminder] = reminders(room)
    assert "My hand" in buttons(reminder)
    pings = [request.json["allowed_mentions"] for request in club.requests() if "<@" in repr(request.json)]
    assert pings == [{"parse": [], "users": [slow.id]}]
    assert moves(room) == 0
    await club.wait(1.5)
    assert moves(room) == 1
    assert reminders(room) == []


async def test_with_no_clock_the_reminder_comes_after_a_minute_and_goes_when_the_player_moves(club):
    room = club.room
    await room.start(*club.four, clock="none")
    assert "<t:" not in text(room.table)
    await club.wait(59)
    assert reminders(room) == []
    await club.wait(DAY)
    assert (len(reminders(room)), moves(room)) == (1, 0)
    first = room.on_turn(club.four)
    await room.move(first)
    assert not any(str(first.id) in text(reminder) for reminder in reminders(room))


async def test_after_two_missed_cards_the_computer_keeps_the_seat_until_the_player_taps(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.start(anna, bruno, game="due", declarations=False)
    for _ in range(2):
        assert "I am back" not in buttons(room.panel(bruno))
        await room.play(anna)
        await club.wait(61)
    assert "Bruno 🤖" in text(room.table)
    await room.play(anna, moves=3)
    assert room.on_turn([anna, bruno]) is anna
    await room.press(bruno, "I am back")
    await room.play(anna)
    assert moves_on(room.panel(bruno))
    assert "🤖" not in text(room.table)


async def test_a_move_between_two_misses_starts_the_count_again(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    await club.wait(61)
    await room.move(anna)
    await club.wait(61)
    assert "I am back" not in buttons(room.panel(anna))


async def test_when_everyone_is_away_the_game_pauses_and_after_half_an_hour_frees_the_channel(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    await club.wait(121)
    paused_at = moves(room)
    assert "Paused" in text(room.table)
    await club.wait(29 * MINUTE)
    assert moves(room) == paused_at
    await club.wait(MINUTE)
    assert "abandoned" in text(room.closing)
    assert await club.database.read("SELECT sum(bottles) FROM results") == [(0,)]
    assert room.live is None


async def test_a_paused_game_goes_on_when_somebody_comes_back(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    await club.wait(25 * MINUTE)
    await room.press(anna, "My hand")
    assert "Paused" not in text(room.table)
    assert moves_on(room.panel(anna))


async def test_an_idle_lobby_closes_after_fifteen_minutes(club):
    room = club.room
    await room.open(club.members[0])
    await club.wait(10 * MINUTE)
    await room.press(club.members[1], "Join")
    await club.wait(14 * MINUTE)
    await room.slash(club.members[5], "new")  # a passer-by is no sign of life
    assert room.live
    await club.wait(MINUTE + 1)
    assert room.live is None
    assert "closed" in text(room.messages()[0])


async def test_a_game_with_no_clock_is_abandoned_after_seven_idle_days(club):
    await club.room.start(*club.four, clock="none")
    await club.wait(3 * DAY)
    with club.env._bot_scope():  # Discord asks for a reconnection now and then
        club.bot.dispatch("shard_disconnect", 0)
        club.bot.dispatch("shard_resumed", 0)
    await club.wait(4 * DAY - 1)
    assert club.room.live
    await club.wait(2)
    assert "abandoned" in text(club.room.closing)


async def test_anyone_may_close_one_persons_game_after_fifteen_idle_minutes(club):
    (anna, bruno), room = club.members[:2], club.room
    await room.start(anna, clock="none")
    await club.wait(14 * MINUTE)
    assert "Only the players" in said(await room.slash(bruno, "end"))
    await club.wait(MINUTE)
    await room.slash(bruno, "new")
    await room.press(bruno, "Close it")
    await room.open(bruno)
    assert "Bruno" in text(room.lobby)


async def test_a_tap_that_the_clock_beat_still_shows_that_the_player_is_there(club):
    anna, room = club.members[0], club.room
    await room.start(anna)
    await club.wait(61)
    late = moves_on(room.panel(anna))[0]["custom_id"]
    await club.wait(60)
    assert room.live.session.is_paused
    await room.forge(anna, room.panel(anna), late)
    assert not room.live.session.is_paused


async def test_time_while_the_bot_was_down_is_charged_to_nobody(club):
    room = club.room
    await room.start(*club.four)
    await club.wait(20)
    await club.restart(down_for=DAY)
    assert seconds_shown(room) == pytest.approx(60, abs=2)
    await club.wait(59)
    assert moves(room) == 0
    await club.wait(2)
    assert moves(room) == 1


async def test_time_while_the_gateway_was_down_is_charged_to_nobody(club):
    room = club.room
    await room.start(*club.four)
    with club.env._bot_scope():
        club.bot.dispatch("shard_disconnect", 0)
    await club.wait(DAY)
    with club.env._bot_scope():
        club.bot.dispatch("shard_resumed", 0)
    await club.wait(59)
    assert moves(room) == 0
    await club.wait(2)
    assert moves(room) == 1


@pytest.mark.settings(pace=10)
async def test_a_computer_takes_the_same_time_over_every_card(club):
    anna, room = club.members[0], club.room
    await room.slash(anna, "preferences", pace="normal")
    await room.start(anna)
    for _ in range(14):
        await room.play(anna)
        before = moves(room)
        await club.wait(9)
        assert moves(room) == before
        await club.wait(1.001)
        assert moves(room) == before + 1


async def test_a_dead_token_is_never_used_and_its_player_is_reminded_at_once(club):
    room = club.room
    await room.start(*club.four, clock="none")
    await club.wait(16 * MINUTE)
    made = len(club.requests())
    await room.play(*club.four, moves=1)
    [tap] = [request.path.split("/")[3] for request in club.requests(made) if request.path.startswith("/interactions")]
    assert all(tap in request.path for request in club.requests(made) if request.path.startswith("/webhooks"))
    [reminder] = reminders(room)
    called = next(member for member in club.four if member.id == int(re.search(r"<@(\d+)>", text(reminder))[1]))
    assert not moves_on(room.panel(called))
    await room.press(called, "Refresh")
    assert moves_on(room.panel(called))
