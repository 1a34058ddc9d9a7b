"""The panel, and the daily post."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
from simcord.backend.models import Overwrite

from cogs.menu.noticeboard import LAG
from tests.harness.club import buttons, said, text
from tests.harness.regulars import admin, set_up, win

HOUR, DAY = 3600, 86_400
ROME = ZoneInfo("Europe/Rome")


async def panel_of(club, room=None):
    await club.wait(LAG + 1)
    return (room or club.room).find("Learn")


def posts(room):
    return [each for each in room.messages() if "Yesterday" in text(each)]


async def wait_until(club, hour):
    """Until a minute past that hour in Rome."""
    now = datetime.fromtimestamp(club.now(), ROME)
    then = now.replace(hour=hour, minute=1, second=0)
    await club.wait((then if then > now else then + timedelta(1)).timestamp() - now.timestamp())


async def turn_on(club, hour=9):
    await wait_until(club, 20)
    done = (await set_up(club)).response
    await club.owner.select(done, [str(hour)], custom_id="dailypost")


async def test_the_panel_follows_the_seats_and_the_leader_in_one_message(club):
    (anna, bruno), room = club.members[:2], club.room
    await set_up(club)
    first = await panel_of(club)
    await room.press(anna, "Play")
    assert "3 free seats" in text(await panel_of(club))
    await club.restart()
    await room.press(bruno, "Join")
    assert "2 free seats" in text(await panel_of(club))
    await club.wait(16 * 60)
    assert "Nobody is waiting" in text(await panel_of(club))

    game_id = await win(club, bruno, anna)
    await room.slash(anna, "help")
    assert "**Bruno**, 1 bottle" in text(await panel_of(club))
    await admin(club, "void", game=game_id)
    await room.press(club.owner, "Confirm")
    assert "Bruno" not in text(await panel_of(club))
    assert (await panel_of(club)).id == first.id


async def test_the_panel_has_the_next_evening_for_as_long_as_it_is_to_come(club):
    await set_up(club)
    await club.room.slash(club.members[0], "tournament", starts_in="2h")
    evening = await club.app.tournaments.next_evening(club.guild.id)
    assert f"Next evening: <t:{int(evening.starts_at)}:F>" in text(await panel_of(club))
    await club.wait(3 * HOUR)
    assert "Next evening" not in text(await panel_of(club))


async def test_the_panel_and_the_daily_post_follow_a_series_from_week_to_week(club):
    await turn_on(club)
    await club.room.slash(club.members[0], "tournament", starts_in="2h", repeat=True)
    first = int((await club.app.tournaments.next_evening(club.guild.id)).starts_at)
    assert f"<t:{first}:F>" in text(await panel_of(club))
    await wait_until(club, 9)
    await club.restart()
    for message in (await panel_of(club), *posts(club.room)):
        assert f"Next evening: <t:{first + 7 * DAY}:F>" in text(message)
    assert len(posts(club.room)) == 1


async def test_the_panel_forgets_a_leader_who_is_erased_elsewhere(club):
    anna, bruno = club.members[:2]
    await win(club, anna, bruno)
    await set_up(club)
    assert "Anna" in text(await panel_of(club))
    asked = await anna.user.click((await anna.user.slash("tressette privacy")).response, label="Erase me")
    await anna.user.click(asked.response, custom_id=f"erase:{anna.id}")
    assert "Anna" not in text(await panel_of(club))


async def test_the_panel_names_no_lobby_in_a_hidden_channel(club):
    await set_up(club)
    hidden, thread = await club.new_room(), await club.new_thread()
    await admin(club, "settings", clear="home_channel")
    await hidden.open(club.owner)
    no_view = Overwrite(target_id=club.guild.id, type=0, allow=0, deny=discord.Permissions(view_channel=True).value)
    await club.outside(club.env.backend.set_overwrite, hidden.channel.id, no_view)
    await thread.open(club.members[0], game="due")
    await set_up(club)
    shown = text(await panel_of(club))
    assert str(thread.channel.id) in shown
    assert str(hidden.channel.id) not in shown


async def test_the_panel_moves_with_the_home_and_stays_deleted_until_the_next_setup(club):
    other = await club.new_room()
    await set_up(club)
    await admin(club, "settings", home_channel=other.channel)
    assert club.room.messages() == []
    await club.outside(club.env.backend.delete_message, other.channel.id, (await panel_of(club, other)).id)
    await club.restart()
    assert await panel_of(club, other) is None
    await set_up(club, other)
    assert await panel_of(club, other)


async def test_there_is_no_daily_post_until_a_manager_turns_it_on(club):
    assert "name one" in said(await admin(club, "settings", daily_post=9))
    await set_up(club)
    await club.wait(DAY)
    assert posts(club.room) == []
    await admin(club, "settings", daily_post=0)
    await club.wait(DAY)
    assert len(posts(club.room)) == 1
    await admin(club, "settings", clear="daily_post")
    await club.wait(DAY)
    assert posts(club.room) == []


async def test_the_daily_post_has_the_podium_and_replaces_the_last_unless_somebody_has_spoken(club):
    (anna, bruno), room = club.members[:2], club.room
    await turn_on(club)
    await win(club, bruno, anna)
    await room.press(anna, "Daily deal")
    await room.play(anna)
    await wait_until(club, 8)
    assert posts(room) == []
    await wait_until(club, 9)
    [first] = posts(room)
    assert "🥇 Anna" in text(first)
    assert "**Bruno**, 1 bottle" in text(first)
    assert list(buttons(first)) == ["Play today's deal", "Puzzle"]

    await club.restart()
    await room.press(bruno, "Play today's deal")
    assert [each.id for each in posts(room)] == [first.id]
    await wait_until(club, 9)
    [second] = posts(room)
    assert second.id != first.id
    await anna.send(room.channel, "Buongiorno")
    await wait_until(club, 9)
    assert len(posts(room)) == 2
    await anna.send(room.channel, "Buongiorno")
    await club.restart()
    await wait_until(club, 9)
    assert len(posts(room)) == 3
    assert room.pings() == []


async def test_the_daily_post_sleeps_after_a_week_and_skips_what_it_is_late_for(club):
    room, seen = club.room, []

    async def is_posted(hour=9):
        await wait_until(club, hour)
        seen.append(posts(room)[-1].id)
        return seen.count(seen[-1]) == 1

    await turn_on(club)
    assert [await is_posted() for _ in range(9)] == [True] * 7 + [False] * 2
    await room.press(club.members[0], "Daily deal")
    assert await is_posted()
    await club.restart(down_for=DAY + 4 * HOUR)
    assert not await is_posted(14)
    await club.restart(down_for=20 * HOUR)
    assert await is_posted(11)
