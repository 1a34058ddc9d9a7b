"""A tournament in the real process, which is killed at the worst moments."""

from tests.harness.chaos import Chaos
from tests.harness.loopback import Failure
from tests.harness.process import BotProcess, until
from tests.harness.series import Series
from tests.harness.tournaments import Entrants, complaints, tournaments


async def test_an_evening_and_a_series_survive_kills_and_their_audits_can_fail(discord, tmp_path):
    series, pace = Series(week=3), {"life": 1.5, "slow_lives": 0, "thinking": 0}
    async with BotProcess(discord, tmp_path, prelude=series.prelude) as bot:
        lanes = (*tournaments([({"rounds": 2, "deals": 1}, 4, 2)]), series)
        chaos = Chaos(bot, games=0, kills=3, tables=1, extras=lanes, **pace)
        await chaos.run()
    assert min(chaos.done["tournaments"], chaos.done["weeks finished"]) >= 1
    assert not any(chaos.complaints().values()), chaos.complaints()
    assert "Traceback" not in bot.log
    assert len(complaints(bot, Entrants(discord, 4), games=1)) == 3
    twice = {"number": 1, "starts_at": 9, "next_start": 9, "stage": "finished", "rounds": [{}]}
    assert len(series.complaints(bot, Entrants(discord, 4, rounds=1), [twice, twice])) == 4


async def test_a_thread_that_was_made_just_before_a_kill_is_used(discord, bot):
    entrants = Entrants(discord, 4)
    await entrants.sign_up()
    discord.faults.slow_seconds = 30
    discord.faults.plan("create_thread", Failure.SLOW_ANSWER)
    await entrants.start()
    await bot.kill()
    await bot.start()
    await until(lambda: entrants.parties[0].table)
    assert len(entrants.parties) == 1


async def test_a_tournament_stops_if_the_bot_was_removed_while_it_was_down(discord, bot):
    entrants = Entrants(discord, 4)
    await entrants.sign_up()
    await entrants.start()
    await until(lambda: entrants.parties[0].table)
    await bot.kill()
    discord.remove_bot(entrants.channel.guild)
    await bot.start()
    await until(lambda: bot.query("SELECT is_put_away FROM tournaments") == [(1,)])
    assert bot.query("SELECT * FROM tables") == []
