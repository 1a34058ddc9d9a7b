"""`/tressette-admin settings`."""

import discord
from simcord.backend.models import Overwrite

from bot.servers.service import Organisers, ServerSettings
from tests.harness.club import said
from tests.harness.regulars import admin


async def test_each_setting_is_stored_logged_and_cleared(club):
    role, channel = club.guild.create_role("Campioni", permissions=discord.Permissions.none()), club.room.channel
    await club.env.settle()
    chosen = {
        "time_zone": "america/new york",
        "home_channel": channel,
        "tournaments": "managers",
        "champion_role": role,
    }
    shown = said(await admin(club, "settings", target=31, **chosen))
    await admin(club, "settings", target=31)  # no change, so no line in the log
    await club.restart()
    expected = ServerSettings(None, {"target": 31}, "America/New_York", channel.id, Organisers.MANAGERS, role.id)
    assert await club.app.servers.of(club.guild.id) == expected
    log = said(await admin(club, "log"))
    assert log.count("Settings changed") == 1
    for value in ("America/New_York", f"<#{channel.id}>", "Managers only", role.mention, "target: 31"):
        assert value in shown
        assert value in log

    assert "both sets and clears" in said(await admin(club, "settings", time_zone="UTC", clear="time_zone"))
    for key in (*chosen, "defaults"):
        await admin(club, "settings", clear=key)
    assert await club.app.servers.of(club.guild.id) == ServerSettings()


async def test_a_time_zone_is_suggested_and_an_unknown_one_changes_nothing(club):
    choices = await club.owner.autocomplete(club.room.channel, "tressette-admin settings", "time_zone", "zagr")
    assert [choice["value"] for choice in choices] == ["Europe/Zagreb"]
    for typed in ("Mars/Olympus", "Europe", "../UTC"):
        assert "do not know that time zone" in said(await admin(club, "settings", time_zone=typed, target=31))
    await club.room.deny("send_messages")
    assert "Send Messages" in said(await admin(club, "settings", home_channel=club.room.channel))
    assert await club.app.servers.of(club.guild.id) == ServerSettings()


async def test_the_champions_role_can_give_no_power(club):
    def role(name, **permissions):
        return club.guild.create_role(name, permissions=discord.Permissions(**permissions))

    plain, mighty, keyed, high = role("Campioni"), role("Osti", kick_members=True), role("Cantina"), role("Alti")
    manager = club.member("Gestore", roles=[role("Gestori", manage_guild=True)])
    key = Overwrite(target_id=keyed.id, type=0, allow=discord.Permissions(view_channel=True).value, deny=0)
    await club.outside(club.env.backend.set_overwrite, club.room.channel.id, key)
    club.env.backend.guilds[club.guild.id].roles[high.id].position = 99
    await club.restart()

    assert "Manage Roles" in said(await club.room.slash(manager, "tressette-admin settings", champion_role=plain))
    refusals = (
        (mighty, "carries permissions"),
        (keyed, "carries permissions"),
        (high, "below its own"),
        (club.guild.default_role, "Nobody can be given"),
    )
    for refused, why in refusals:
        assert why in said(await admin(club, "settings", champion_role=refused))
    assert (await club.app.servers.of(club.guild.id)).champion_role is None
