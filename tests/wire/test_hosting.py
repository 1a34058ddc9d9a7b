"""The program as its host meets it."""

from tests.harness import audit
from tests.harness.loopback import Failure, Loopback, User, shapes
from tests.harness.party import Party, is_accepted
from tests.harness.process import PATIENCE, BotProcess, until


def complaint(bot):
    """All that a bot printed beside its log's routine lines."""
    return [line for line in bot.log.splitlines() if " INFO " not in line]


async def test_a_first_start_sets_up_sigterm_is_clean_and_a_second_start_repeats_nothing(discord, tmp_path):
    async with BotProcess(discord, tmp_path, card_emoji=True) as bot:
        assert f"/oauth2/authorize?client_id={shapes.APPLICATION_ID}" in bot.log
        await until(lambda: len(discord.emoji) == 40)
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
    assert (discord.count("sync"), discord.count("add_emoji")) == (1, 40)
    assert not [line for line in complaint(bot) if "link" not in line and "oauth2" not in line]


async def test_a_second_process_on_the_same_database_is_refused(discord, bot, tmp_path):
    second = BotProcess(discord, tmp_path / "second", database=bot.database)
    await second.launch()
    assert await second.exit_status() == 1
    [line] = complaint(second)
    assert "another tressette process" in line
    assert await discord.command(User("Ada"), discord.channel(), "tressette new").answered(PATIENCE)


async def test_a_rejected_token_is_one_line(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, token="not.the.token")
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
