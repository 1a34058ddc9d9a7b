import asyncio
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.app import App
from bot.client import TressetteBot
from bot.computer import Computer
from bot.core.settings import Settings, SettingsError
from bot.hosting.health import serving
from data.database import Database, StorageError
from tests.harness.loopback import Loopback
from tests.harness.party import Party
from tests.harness.process import PATIENCE, ROOT, BotProcess


@pytest.fixture
def listener():
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        yield listener


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "health.db")
    yield database
    await database.close()


def unconnected_bot(database, port):
    return TressetteBot(App(Settings(health_port=port), database, Computer(search=False)))


def listening(pid=None):
    return {tuple(each.laddr) for each in psutil.Process(pid).net_connections() if each.status == psutil.CONN_LISTEN}


async def get(port, path):
    async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def test_it_is_off_by_default(database):
    before = listening()
    async with serving(unconnected_bot(database, Settings.model_fields["health_port"].default)):
        assert listening() == before


def test_prometheus_is_not_imported_until_it_is_wanted():
    check = "import sys, bot.hosting.health; sys.exit('prometheus_client' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


async def test_a_port_in_use_is_one_clear_line(database, listener):
    with pytest.raises(SettingsError, match=r"^TRESSETTE_HEALTH_PORT: cannot listen on .*in use$"):
        async with serving(unconnected_bot(database, listener.getsockname()[1])):
            pass


async def test_a_bot_that_is_not_connected_is_unhealthy(database, listener):
    port = listener.getsockname()[1]
    listener.close()
    async with serving(unconnected_bot(database, port)):
        assert await get(port, "/health") == (503, '{"discord": false, "database": true}')
        assert (await get(port, "/metrics"))[0] == 200
    assert ("127.0.0.1", port) not in listening()


async def test_a_locked_database_is_unhealthy_until_writes_have_worked_for_a_while(
    database, listener, tmp_path, monkeypatch
):
    port = listener.getsockname()[1]
    listener.close()
    async with serving(unconnected_bot(database, port)):
        with closing(sqlite3.connect(tmp_path / "health.db")) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            assert '"database": false' in (await get(port, "/health"))[1]
        assert '"database": false' in (await get(port, "/health"))[1]
        monkeypatch.setattr("bot.hosting.health.FAILURE_SECONDS", 0)
        assert '"database": true' in (await get(port, "/health"))[1]


async def test_a_disk_with_room_for_the_probe_but_not_for_a_move_is_unhealthy(database, listener):
    async def write_to_a_full_disk():
        async with database.writing() as run:
            await run("PRAGMA max_page_count = 1")
            await run("INSERT INTO notes VALUES ('long', ?)", ("x" * 100_000,))

    port = listener.getsockname()[1]
    listener.close()
    with pytest.raises(StorageError, match="full"):
        await write_to_a_full_disk()
    async with serving(unconnected_bot(database, port)):
        assert '"database": false' in (await get(port, "/health"))[1]


async def test_a_running_bot_reports_on_loopback_and_names_nobody(tmp_path, listener):
    async with Loopback(rate_limits=False) as discord:
        port = listener.getsockname()[1]
        listener.close()
        discord.answer_seconds = PATIENCE
        party = Party(discord, 1)
        async with BotProcess(discord, tmp_path, health_port=port) as bot:
            await party.open()
            assert listening(bot.pid) == {("127.0.0.1", port)}
            for _ in range(int(10 * PATIENCE)):
                if (health := await get(port, "/health"))[0] == 200:
                    break
                await asyncio.sleep(0.1)
            assert health == (200, '{"discord": true, "database": true}')
            _, text = await get(port, "/metrics")
    values = {each.name: each.value for family in text_string_to_metric_families(text) for each in family.samples}
    assert values["tressette_connected"] == values["tressette_servers"] == values["tressette_open_tables"] == 1
    assert values["tressette_expert_effort"] == 1
    assert 'tressette_outbox_total{event="sent_' in text
    assert values["tressette_interactions_total"] == len(discord.interactions)
    assert not any(str(each) in text for each in (party.channel.id, party.channel.guild_id, party.users[0].id, "Ada"))
