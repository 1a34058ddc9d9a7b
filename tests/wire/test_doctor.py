"""`tressette doctor`, finding by finding."""

import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord.http import Route

from bot.client import PERMISSIONS
from bot.hosting.doctor import report
from data.database import Database
from tests.harness.loopback import Failure, shapes
from tests.harness.party import Party
from tests.harness.process import ROOT, BotProcess, until


@pytest.fixture
def doctor(discord, tmp_path, monkeypatch, capsys):
    """Runs it in this process. It returns the lines on one subject, having checked what must hold of every report."""
    for name in [name for name in os.environ if name.upper().startswith(("TRESSETTE_", "DISCORD_", "HTTPS_"))]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Route, "BASE", discord.api_url)

    async def doctor(subject, channel=None, token=shapes.TOKEN, **settings):
        settings = {"database": "tressette.db", "search": False, "discord_api": discord.api_url} | settings
        lines = [f"TRESSETTE_{name.upper()}={value}" for name, value in settings.items()]
        Path(".env").write_text("\n".join([*lines, f"DISCORD_TOKEN={token}"]))  # noqa: ASYNC240
        is_well = await report(Path(".env"), channel)
        printed = capsys.readouterr().out
        assert is_well == ("FAULT" not in printed)
        assert not token or token not in printed
        return "\n".join(" ".join(line.split()) for line in printed.splitlines() if re.search(f" ({subject}): ", line))

    return doctor


def begins(lines, pattern):
    return re.match(pattern, lines) or pytest.fail(lines)


async def test_a_sound_installation_is_checked_beside_a_running_game_and_nothing_changes(discord, tmp_path):
    discord.application = shapes.Application(True, ("applications.commands", "bot"), PERMISSIONS.value)
    async with BotProcess(discord, tmp_path, card_emoji=True) as bot:
        await until(lambda: len(discord.emoji) == 80)
        party = await Party(discord, 2, game="due").deal()
        channel, shown = discord.channel(party.channel.guild_id), []
        discord.watchers[channel.id].append(lambda message: shown.append(str(message.json())))
        status, output = await bot.command("doctor", "--channel", channel.id)
        assert status == 0, output
        assert re.findall(r"^(\w+) +([\w ]+):", output, re.MULTILINE) == [
            *(("ok", subject) for subject in ("Settings", "Database", "Disk", "Login", "Clock", "Server install")),
            *(("ok", subject) for subject in ("User install", "Commands", "Emoji", "Servers", "Channel")),
            ("note", "Search worker"),
        ]
        assert shapes.TOKEN not in output
        assert len(shown) == 3
        assert any(emoji_id in shown[0] for emoji_id in discord.emoji)
        assert discord.seen_by(None, channel) == []
        assert (discord.gateway.counts["identify"], discord.count("sync")) == (1, 1)
        await party.play(until=lambda: len(party.accepted) > 1)

        discord.commands.pop()
        status, output = await bot.command("doctor")
        assert status == 1
        assert re.search(r"FAULT +Commands: .*restart the bot", output)


async def test_before_the_first_start_there_are_only_notes_and_no_file_is_made(doctor, tmp_path):
    expected = [
        r"ok Settings: from .+\.env$",
        r"note Database: there is none at .+tressette\.db",
        "note Server install: .* without the bot; .* scope `bot` and View Channel, Send Messages",
        "note User install: it is off; .* tick User Install",
        "note Commands: Discord does not have them yet",
        "note Emoji: the application has 0 of 80",
        "note Servers: the bot is in none; invite it with https://",
    ]
    lines = await doctor("Settings|Database|install|Commands|Emoji|Servers")
    assert all(begins(*pair) for pair in zip(lines.splitlines(), expected, strict=True))
    assert os.listdir(tmp_path) == [".env"]  # noqa: PTH208


async def test_a_mistake_in_the_settings_or_the_token_is_named(doctor, tmp_path, monkeypatch):
    assert begins(await doctor("Settings", pase=1), "FAULT Settings: .env: TRESSETTE_PASE is not a setting")
    assert begins(await doctor("Login", token=""), "FAULT Login: DISCORD_TOKEN is not set")
    assert begins(await doctor("Login", token="an.old.token"), "FAULT Login: Discord rejected DISCORD_TOKEN; reset")
    assert begins(await doctor("Login", token="aClientSecret"), "FAULT Login: DISCORD_TOKEN is not a bot's token")
    assert begins(await doctor("Settings", pace='1\n"TRESSETTE_PACE=2"'), "ok .*\nFAULT .* is in quotes")
    monkeypatch.setenv("DISCORD_TOKEN", "a.stale.token")
    assert begins(await doctor("Settings"), "note Settings: .* the environment overrides its DISCORD_TOKEN$")
    assert begins(await doctor("Login"), "FAULT Login: Discord rejected the DISCORD_TOKEN in the environment")


@pytest.mark.parametrize("status", [200, 403, 429])
async def test_a_block_page_is_called_one_and_not_printed(doctor, discord, status):
    discord.block_page = status
    assert begins(await doctor("Login"), "FAULT Login: a web page came back[^<]+$")


async def test_a_request_that_fails_spoils_only_its_own_check(doctor, discord):
    discord.faults.plan("list_commands", Failure.UNAVAILABLE)
    assert begins(await doctor("Commands|Emoji"), "FAULT Commands: Discord is failing.*\nnote Emoji")


async def test_a_login_that_hangs_is_given_up(doctor, discord, monkeypatch):
    discord.faults.plan("me", Failure.HANG)
    monkeypatch.setattr("bot.hosting.doctor.online.CHECK_SECONDS", 0.1)
    assert begins(await doctor("Login"), "FAULT Login: cannot connect to Discord: no answer came in time")


async def test_a_part_that_cannot_be_loaded_is_named(doctor, tmp_path, monkeypatch):
    (tmp_path / "broken_feature.py").write_text("import no_such_library")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("bot.client.EXTENSIONS", ("broken_feature",))
    assert begins(await doctor("Login"), "FAULT Login: the bot's own part broken_feature .*no_such_library")


@pytest.mark.parametrize(("ahead", "line"), [(90, r"FAULT Clock: \d\d seconds behind"), (-90, "FAULT .* ahead of")])
async def test_a_wrong_clock_is_a_fault(doctor, discord, ahead, line):
    discord.clock_ahead = ahead
    assert begins(await doctor("Clock"), line)


@pytest.mark.parametrize(
    ("fields", "subject", "line"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, "Application", "FAULT .* clear Interactions Endpoint"),
        ({"bot_require_code_grant": True}, "Application", "FAULT .* turn off Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"1": {}}}, "Server install", "FAULT .* tick Guild Install"),
        (
            {"integration_types_config": {"0": {"oauth2_install_params": {"scopes": ["bot"], "permissions": "3072"}}}},
            "Server install",
            "note .* link lacks Attach Files, Create Public Threads, Create Private Threads, Send Messages in Threads",
        ),
    ],
)
async def test_a_wrong_setting_of_the_application_is_named(doctor, discord, fields, subject, line):
    settings = discord.application.json() | fields
    discord.application = SimpleNamespace(json=lambda: settings)
    assert begins(await doctor(subject), line)


async def test_each_server_that_withholds_a_permission_is_named_however_many_there_are(doctor, discord):
    for _ in range(201):
        discord.channel()
    discord.channel(everyone=8)  # Administrator
    mute = discord.channel(everyone=PERMISSIONS.value & ~shapes.bits("send_messages"))
    plain = discord.channel(everyone=PERMISSIONS.value & ~shapes.bits("attach_files"))
    first, second, rest = (await doctor("Servers")).splitlines()
    assert begins(first, rf"FAULT Servers: in Loopback \({mute.guild_id}\) the bot lacks Send Messages;")
    assert begins(second, rf"note Servers: in Loopback \({plain.guild_id}\) the bot lacks Attach Files;")
    assert begins(rest, "ok Servers: .* in 202 of 204")


async def test_a_channel_that_takes_no_table_says_why(doctor, discord):
    channel = discord.channel()
    assert begins(await doctor("Channel", 1234), "FAULT Channel: Discord knows no such channel")
    discord.faults.plan("send", 200000)
    assert begins(await doctor("Channel", channel.id), "FAULT Channel: the server's AutoMod")
    discord.faults.plan("edit", Failure.UNAVAILABLE)
    assert begins(await doctor("Channel", channel.id), "FAULT Channel: Discord is failing")
    assert discord.seen_by(None, channel) == []
    for permission, line in (("view_channel", "cannot see that channel"), ("attach_files", "or Attach Files")):
        discord.deny(channel, permission)
        assert begins(await doctor("Channel", channel.id), f"FAULT Channel: .*{line}")


async def test_a_slow_upload_is_timed_and_noted(doctor, discord, monkeypatch):
    monkeypatch.setattr("bot.hosting.doctor.sample.SLOW_SECONDS", 0.2)
    discord.faults.upload = (0.3, 0.3)
    seconds = begins(await doctor("Channel", discord.channel().id), r"note Channel: .* took ([\d.]+) s")[1]
    assert float(seconds) >= 0.3


async def test_the_database_is_examined_and_never_written(doctor, tmp_path):
    path = shutil.copy(ROOT / "tests" / "fixtures" / "version-3.db", tmp_path / "tressette.db")
    before = path.read_bytes()
    assert begins(await doctor("Database", token=""), "note Database: .* the bot upgrades it")
    assert path.read_bytes() == before
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE tables SET fault = 'torn' WHERE rowid = (SELECT min(rowid) FROM tables)")
    assert begins(await doctor("Database", token=""), "ok Database: .*\nnote Database: .* set aside: 1;")
    path.write_bytes(before[:4096] + bytes(4096) + before[8192:])
    assert begins(await doctor("Database", token=""), "FAULT Database: .*restore a backup")
    assert begins(await doctor("Database", token="", database=".env/x.db"), "FAULT Database: .* is not a folder")


@pytest.mark.parametrize(("free", "verdict"), [(10**7, "FAULT"), (5 * 10**7 + 1000, "note"), (10**9, "ok")])
async def test_free_space_is_weighed_against_the_database(doctor, tmp_path, monkeypatch, free, verdict):
    await (await Database.open(tmp_path / "tressette.db")).close()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert begins(await doctor("Disk", token=""), f"{verdict} Disk: ")


async def test_a_search_worker_that_cannot_compile_is_a_fault(doctor, tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise ImportError('built for another processor')")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])  # which the worker inherits
    assert begins(await doctor("Search worker", token="", search=True), "FAULT Search worker: it fails")


async def test_a_search_worker_that_compiles_is_well(doctor):
    pytest.importorskip("numba")
    assert begins(await doctor("Search worker", token="", search=True), "ok Search worker")
