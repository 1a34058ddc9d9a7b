"""The program as its host meets it."""

import asyncio

import pytest
from discord.http import Route

from bot.core.settings import Settings, SettingsError
from bot.hosting.login import route_to_discord
from tests.harness import audit
from tests.harness.loopback import Failure, Loopback, User, server, shapes
from tests.harness.party import Party, is_accepted
from tests.harness.process import PATIENCE, BotProcess, until


def complaint(bot):
    """All that a bot printed beside its log's routine lines."""
    return [line for line in bot.log.splitlines() if " INFO " not in line]


async def test_a_first_start_sets_up_sigterm_is_clean_and_a_second_start_repeats_nothing(discord, tmp_path):
    async with BotProcess(discord, tmp_path, card_emoji=True) as bot:
        assert f"/oauth2/authorize?client_id={shapes.APPLICATION_ID}" in bot.log
        await until(lambda: len(discord.emoji) == 80)
        party = await Party(discord, 2, game="due").deal()
        discord.faults.plan("answer", Failure.ERROR)
        in_flight = party.move(party.on_turn)
        await until(lambda: discord.faults.all_planned_have_happened)
        assert await bot.terminate() == 0
        assert is_accepted(in_flight), "a click that has been taken in is answered before the bot stops"
        assert not tmp_path.joinpath("tressette.db-wal").exists()

        await bot.start()
        await until(lambda: discord.count("list_emoji") == 2)
        await party.play(until=lambda: len(party.accepted) > 1)
        assert await bot.terminate() == 0
    assert (discord.count("sync"), discord.count("add_emoji")) == (1, 80)
    assert not [line for line in complaint(bot) if "link" not in line and "oauth2" not in line]


async def test_a_second_process_on_the_same_database_is_refused(discord, bot, tmp_path):
    second = BotProcess(discord, tmp_path / "second", database=bot.database)
    await second.launch()
    assert await second.exit_status() == 1
    [line] = complaint(second)
    assert "another tressette process" in line
    assert await discord.command(User("Ada"), discord.channel(), "tressette new").answered(PATIENCE)


async def test_a_rejected_token_is_one_line(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, token="not.the.token", cold=True)
    await bot.launch()
    assert await bot.exit_status() == 1
    [line] = complaint(bot)
    assert "DISCORD_TOKEN" in line
    assert "not.the.token" not in bot.log
    assert discord.count() == 1


async def test_a_backup_made_in_mid_game_is_restored_and_played_out(discord, bot, tmp_path):
    party = await Party(discord, 1).deal()
    await party.play(until=lambda: len(party.accepted) >= 3)
    copy = tmp_path / "copy.db"
    status, output = await bot.command("backup", copy)
    assert status == 0, output
    await bot.kill()
    async with BotProcess(discord, tmp_path / "new host", database=copy) as restored:
        await party.play()
        assert audit.lost_moves(party) + audit.wrong_bottles(restored, [party]) == []


async def test_the_bot_takes_as_many_shards_as_discord_asks_for(tmp_path):
    async with Loopback(rate_limits=False, shards=2) as discord:
        discord.answer_seconds = PATIENCE
        parties = [Party(discord, 1, channel=discord.channel(shard=shard)) for shard in (0, 1)]
        async with BotProcess(discord, tmp_path):
            for party in parties:
                await party.deal()
    assert {discord.gateway.shard_of(party.channel.guild_id) for party in parties} == {0, 1}
    assert discord.gateway.counts["identify"] == 2


async def test_commands_follow_the_applications_settings_and_keep_its_entry_point(discord, tmp_path):
    discord.enable_activities()
    [entry_point] = discord.commands
    async with BotProcess(discord, tmp_path) as bot:
        assert bot.log.count("tick User Install") == 1
        assert entry_point.items() <= discord.commands[-1].items()
        assert {tuple(each["integration_types"]) for each in discord.commands[:-1]} == {(0,)}
        assert not any(2 in each["contexts"] for each in discord.commands[:-1])
        await bot.terminate()

        discord.commands[:-1] = []
        discord.application.user_installs = True
        await bot.start()
        assert bot.log.count("tick User Install") == 1
        assert await discord.command(User("Ada"), discord.channel(), "tressette new").answered(PATIENCE)


async def test_a_refused_sync_is_logged_and_the_bot_serves_all_the_same(discord, tmp_path):
    discord.faults.plan("sync", 50240)
    async with BotProcess(discord, tmp_path) as bot:
        assert "Discord refused the slash commands" in bot.log


async def test_requests_go_through_https_proxy_whose_password_is_never_printed(discord, tmp_path):
    asked = []

    async def refuse(reader, writer):
        asked.append((await reader.readuntil(b"\r\n\r\n")).decode())
        writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
        writer.close()

    discord.api_url = discord.api_url.replace("http:", "https:")
    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        (tmp_path / ".env").write_text(f"HTTPS_PROXY=http://host:hush@127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        bot = BotProcess(discord, tmp_path)
        await bot.launch()
        assert await bot.exit_status() == 1
    assert asked[0].startswith(f"CONNECT {discord.api_url.split('/')[2]} ")
    assert "Proxy-Authorization: Basic aG9zdDpodXNo" in asked[0]
    assert complaint(bot) == [
        "the proxy in HTTPS_PROXY refused to connect to Discord: 407 Proxy Authentication Required"
    ]


def test_a_proxy_is_passed_over_for_no_proxy_and_for_plain_http(monkeypatch):
    def proxy(address, api="https://127.0.0.1:1/api"):
        monkeypatch.setenv("https_proxy", address)
        return route_to_discord(Settings(discord_api=api))

    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.delenv("HTTPS_PROXY", raising=False)
    monkeypatch.setenv("no_proxy", "localhost")
    assert proxy("127.0.0.1:3128") == "http://127.0.0.1:3128"
    assert proxy("127.0.0.1:3128", "https://localhost:1/api") is None
    assert proxy("127.0.0.1:3128", "http://127.0.0.1:1/api") is None
    with pytest.raises(SettingsError, match="HTTPS_PROXY: expected the address of an HTTP proxy"):
        proxy("socks5://127.0.0.1:1080")


async def test_a_bot_that_has_nearly_used_up_its_logins_waits_for_more(discord, tmp_path, monkeypatch):
    def gateway(world, *_):
        return {"url": world.gateway_url, "shards": 1, "session_start_limit": {"remaining": 5, "reset_after": 600_000}}

    routes = [(*each[:3], gateway) if each[3].__name__ == "gateway" else each for each in server.ROUTES]
    monkeypatch.setattr(server, "ROUTES", routes)
    bot = BotProcess(discord, tmp_path)
    await bot.launch()
    try:
        await until(lambda: "waiting 10 minutes" in bot.log or discord.gateway.counts["identify"])
    finally:
        assert await bot.terminate() == 0
    assert discord.gateway.counts["identify"] == 0
