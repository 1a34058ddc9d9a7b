"""An evening every week, and the season's table."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.cellar import Ranking
from bot.servers.service import ServerSettings
from bot.tournament.standings import finishers
from tests.harness.club import buttons, filled_in, said, text
from tests.harness.outcomes import traces_of
from tests.harness.year import Year

DAY = 86_400
ROME = ZoneInfo("Europe/Rome")


@pytest.fixture(autouse=True)
async def _in_rome(club):
    await club.app.servers.save(club.guild.id, ServerSettings(time_zone="Europe/Rome"))


async def next_start(club):
    evening = await club.app.tournaments.next_evening(club.guild.id)
    return evening and evening.starts_at


def on_the_wall(moment):
    return f"{datetime.fromtimestamp(moment, ROME):%a %H:%M}"


async def manage(club, member, label):
    await club.room.forge(member, club.room.messages()[0], "tournaments")
    await club.room.press(member, "Manage")
    return await club.room.press(member, label)


async def test_a_suggestion_shows_the_moment_and_the_sign_up_shows_it_in_each_readers_time(club, event):
    anna = club.members[0]
    club.locales[anna.id] = "it"
    [choice] = await anna.autocomplete(club.room.channel, "tressette tournament", "starts_in", "giovedì 21:00")
    assert (choice["name"][:3], choice["name"][-19:]) == ("gio", "21:00 (Europe/Rome)")
    await club.room.slash(anna, "tournament", starts_in=choice["value"])
    assert on_the_wall(starts_at := await next_start(club)) == "Thu 21:00"
    assert f"<t:{int(starts_at)}:F>" in text(event.board)


async def test_a_series_is_opened_from_the_menu_calls_people_and_stops_after_three_thin_weeks(club, event):
    anna, bruno, room = *club.members[:2], club.room
    await room.slash(bruno, "notify", when="always")
    await room.forge(anna, (await room.slash(anna, "help")).response, "tournaments")
    await room.fill_in(anna, "Plan an evening", start="Thursday 21:00", repeat="1")
    assert "sign-up is open" in said(await room.slash(anna, "tournament", format="cup"))
    assert "weekly evening already" in said(await room.slash(anna, "tournament", starts_in="1h", repeat=True))
    await event.rule(anna, "Cancel tournament", "Confirm")
    for week in range(1, 4):
        starts_at = await next_start(club)
        if week > 1:
            await club.wait(starts_at - 3 * DAY - 60 - club.now())
            assert room.having("tstart") is None
            await club.wait(120)
        assert sum("sign-up is open" in each for each in event.told(bruno)) == week
        await club.wait(starts_at + 1 - club.now())
    assert (await next_start(club), "weekly evenings stop here" in event.told(anna)[-1]) == (None, True)


async def test_a_week_is_skipped_the_time_is_changed_and_the_series_is_stopped(club, event):
    anna, bruno = club.members[:2]
    await event.sign_up(2, starts_in="friday 21:00", repeat=True)
    first = await next_start(club)
    await event.rule(anna, "Skip this week", "Confirm")
    assert f"The next evening: <t:{int(first + 7 * DAY)}:F>" in event.told(bruno)[-1]
    asked = await manage(club, anna, "Change the time")
    await anna.submit_modal(asked, filled_in(asked.modal, start="20:30"))
    await club.room.press(anna, "Confirm")
    assert await next_start(club) == first + 7 * DAY - 1800
    await manage(club, club.owner, "Skip this week")
    await club.room.press(club.owner, "Confirm")
    assert await next_start(club) == first + 14 * DAY - 1800
    await club.room.forge(bruno, event.board, "tournaments")
    assert "Manage" not in buttons(club.room.messages(bruno)[-1])
    await manage(club, anna, "Stop the series")
    await club.room.press(anna, "Confirm")
    assert (await next_start(club), "weekly evenings stop" in text(club.room.messages()[-1])) == (None, True)
    assert sum(text(each).startswith("## 🍷") for each in club.room.messages()) == 1
    assert await club.app.tournaments.in_hand() == []


async def test_weeks_that_the_bot_was_down_for_are_skipped(club, event):
    await event.sign_up(4, starts_in="friday 21:00", repeat=True)
    first = await next_start(club)
    await club.restart(down_for=first + 15 * DAY - club.now())
    [told] = event.told(club.members[1])
    assert ("skipped" in told, event.threads(), await next_start(club)) == (True, [], first + 21 * DAY)


async def test_an_evening_is_in_the_table_and_the_stats_until_a_manager_voids_it(club, event):
    room, owner = club.room, club.owner
    await event.start(4, game="perdere", rounds=1, deals=1)
    await event.play_round()
    best, *_ = finishers(await event.state())
    winner = next(each for each in club.members if each.id == best.person.id)

    async def record():
        table = text((await room.slash(winner, "bottles", by="evenings")).response)
        stats, shelves = said(await room.slash(winner, "stats")), text((await room.slash(winner, "bottles")).response)
        return (
            f"{winner.name} ⭐{best.points} · 1/1" in table,
            f"⭐{best.points}" in stats,
            f"{winner.name} 🍷1" in shelves,
        )

    assert await record() == (True, True, True)
    choice, *_ = await owner.autocomplete(room.channel, "tressette-admin void", "game", "")
    assert "Void this evening?" in said(await room.slash(owner, "tressette-admin void", game=choice["name"]))
    await room.press(owner, "Confirm")
    await club.app.cellar.rebuild()
    assert await record() == (False, False, False)
    await room.press(owner, "Undo")
    await room.press(owner, "Undo")
    assert await record() == (True, True, True)
    await room.slash(owner, "tressette-admin season")
    await room.press(owner, "Confirm")
    assert f"with {best.points} points: **{winner.name}" in text(room.find("is over"))
    assert f"Evenings · {winner.name}" in said(await room.press(owner, "Hall of fame"))


async def test_a_series_is_in_its_organisers_download_and_goes_on_when_they_are_erased(club, event):
    anna, app = club.members[0], club.app
    await event.start(3, starts_in="friday 21:00", repeat=True, rounds=1, deals=1)
    await event.play_round()
    assert f"The next evening: <t:{int(await next_start(club))}:F>" in text(club.room.find("Points for the season"))
    rows = (await app.tournaments.about_person(anna.id))["your-tournaments"]
    assert [(row["stage"], row["weekly"], row["you_organised_it"]) for row in rows] == [
        ("finished", True, True),
        ("planned", True, True),
    ]
    [own] = (await app.cellar.evenings.about_person(anna.id))["your-evenings"]
    assert (own["name"], own["points"] >= 1) == ("Anna", True)
    await event.as_the_bot(app.erase(anna.id))
    assert traces_of(anna, club.path) == []
    table = await app.cellar.evenings.board(club.guild.id, 0, Ranking())
    assert ({each.member.name for each in table.entries}, bool(await next_start(club))) == ({"Bruno", "Carla"}, True)


async def test_a_series_whose_channel_was_deleted_between_two_weeks_stops(club, event):
    await event.sign_up(1, starts_in="1h", repeat=True)
    await event.rule(event.organiser, "Skip this week", "Confirm")
    await club.outside(club.env.backend.delete_channel, club.room.channel.id)
    await club.restart(down_for=6 * DAY)
    await club.wait(60)
    assert await club.app.tournaments.in_hand() == []


async def test_three_weeks_of_a_club_across_a_change_of_the_clocks_agree_with_a_recount(club, event):
    await club.restart(down_for=datetime(2026, 3, 16, tzinfo=ROME).timestamp() - club.now())
    year = Year(event, people=5, weeks=3, new_season_after=2, seed=2)
    await year.run()
    assert (await year.complaints(), year.done["evenings"] >= 2) == ([], True)
    await club.database.write("UPDATE finishers SET points = points + 1 WHERE place = 1")
    assert await year.complaints()
