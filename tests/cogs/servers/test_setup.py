"""`/tressette-admin setup`, and its test."""

import discord
import pytest

from bot.servers.service import ServerSettings
from cogs.servers.self_test import TESTS
from tests.harness.club import buttons, filled_in, parts, said, text
from tests.harness.regulars import admin, set_up


async def run_the_test(club):
    await club.room.press(club.owner, "Run the test")
    report = text(club.room.messages(club.owner)[-1])
    return report, [line for line in report.splitlines() if line.startswith("❌")]


async def test_one_form_sets_three_things_and_leaves_the_panel(club):
    home = await club.new_room()
    shown = said(await set_up(club, home, language="it", time_zone="Split"))
    assert await club.app.servers.of(club.guild.id) == ServerSettings("it", {}, "Europe/Zagreb", home.channel.id)
    assert "Europe/Zagreb" in shown
    [panel] = home.messages()
    assert "Gioca" in buttons(panel)
    assert "Settings changed" in said(await admin(club, "log"))

    form = (await admin(club, "setup")).modal
    assert filled_in(form) | {"home_channel": []} == {
        "language": ["it"],
        "time_zone": "Europe/Zagreb",
        "home_channel": [],
    }
    await set_up(club, home, language="hr", time_zone="UTC")
    assert filled_in((await admin(club, "setup")).modal)["time_zone"] == "UTC"
    assert [(each.id, "Igraj" in buttons(each)) for each in home.messages()] == [(panel.id, True)]


async def test_a_refused_form_changes_nothing_and_comes_back_filled_in(club):
    home = await club.new_room()
    assert "do not know that time zone" in said(await set_up(club, home, language="hr", time_zone="Marte"))
    form = (await club.room.press(club.owner, "Back to the form")).modal
    assert filled_in(form)["language"] == ["hr"]
    assert [int(each["id"]) for each in form["components"][2]["component"]["default_values"]] == [home.channel.id]
    await home.deny("send_messages")
    assert "Send Messages" in said(await set_up(club, home))
    assert await club.app.servers.of(club.guild.id) == ServerSettings()


@pytest.mark.parametrize("custom_id", ["setup", "selftest", "dailypost:9", "setupagain:it:1", "setupdone:it:Roma:1"])
async def test_only_a_manager_can(club, custom_id):
    await set_up(club)
    assert "Manage Server" in said(await club.room.forge(club.members[0], club.room.messages()[0], custom_id))


async def test_the_test_tries_everything_and_clears_up(club):
    await set_up(club)
    public, private, before = club.room.snapshot(), len(club.room.messages(club.owner)), len(club.requests())
    report, failed = await run_the_test(club)
    assert (report.count("✅"), failed) == (8, []), report
    assert [each.json["type"] for each in club.requests(before) if each.path.endswith("/threads")] == [11, 12]
    assert (club.room.snapshot(), club.room.threads()) == (public, [])
    assert len(club.room.messages(club.owner)) == private + 1
    assert not parts(club.room.messages(club.owner)[-1], discord.ComponentType.media_gallery.value)
    for _ in range(TESTS):
        report, _ = await run_the_test(club)
    assert "wait a little" in report


async def test_the_test_names_what_is_missing_and_archives_what_it_cannot_delete(club):
    await set_up(club)
    await club.room.deny("attach_files", "create_private_threads", "manage_threads")
    report, failed = await run_the_test(club)
    assert failed == [
        "❌ Picture added: Attach Files",
        "❌ Picture kept: Attach Files",
        "❌ Private thread: Create Private Threads",
    ]
    assert "bug report" not in report
    [thread] = club.room.threads()
    assert club.env.backend.channels[thread.channel.id].thread_metadata.archived
    assert thread.messages() == []


async def test_the_test_reports_what_discord_refuses(club):
    await set_up(club)
    refusal = {"status": 400, "code": 200000, "message": "Blocked by AutoMod", "times": None}
    club.env.backend.faults.append({"method": "POST", "path": f"/channels/{club.room.channel.id}/messages", **refusal})
    report, [failed] = await run_the_test(club)
    assert failed.startswith("❌ Public table")
    assert "200000" in failed
    assert "bug report" in report
