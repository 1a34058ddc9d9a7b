"""Requests that fail, and a process that dies."""

import asyncio

import aiohttp

from tests.harness import audit
from tests.harness.loopback import Failure, Loopback, Wait, shapes
from tests.harness.loopback.interactions import TOKEN_PREFIX
from tests.harness.party import Party
from tests.harness.process import PATIENCE, BotProcess, free_port, until
from tests.harness.seeding import seed_tables

IMPATIENT = """
from cogs.delivery import answers, live, message, outbox, writers
message.LATE_SECONDS = live.REQUEST_SECONDS = writers.REQUEST_SECONDS = answers.REQUEST_SECONDS = 3
outbox.HELD_UP_SECONDS = 1
live.SLOW_FOR = 3600  # or the picture that follows a slow upload would mend a stale hand by luck
"""
LONGER_THAN_ITS_PATIENCE = 4.6  # seconds: more than a request and the wait for its retry


async def catches_up(party, failure):
    leader, follower = sorted((await party.deal()).users, key=party.moves, reverse=True)
    for route in ("answer", "edit", "edit_by_token"):
        party.discord.faults.plan(route, failure, holding=party.game_id)
    card = audit.cards_in(party.move(leader).data["custom_id"])
    assert await party.sees(lambda: card <= audit.cards_in(party.table.text)), failure
    assert await party.sees(lambda: party.moves(follower) and not party.moves(leader)), failure


async def test_whatever_fails_the_move_stands_the_messages_catch_up_and_the_log_keeps_secrets(discord, tmp_path):
    parties = {failure: Party(discord, 2, game="due") for failure in Failure}
    async with BotProcess(discord, tmp_path, prelude=IMPATIENT) as bot:
        await asyncio.gather(*(catches_up(party, failure) for failure, party in parties.items()))
    assert discord.faults.all_planned_have_happened
    party = parties[Failure.HANG]
    assert f"server={party.channel.guild_id} channel={party.channel.id} game={party.game_id}" in bot.log
    assert "Traceback" not in bot.log
    assert shapes.TOKEN not in bot.log
    assert TOKEN_PREFIX not in bot.log
    assert not audit.cards_in(bot.log)


async def test_a_hand_is_written_again_after_an_edit_that_landed_behind_its_retry(discord, tmp_path):
    def is_on_turn_at(trick):
        return any(name.split(":")[3] == str(trick) for name, _ in party.moves(party.users[0]))

    party = Party(discord, 1, game="due", declarations=False)
    async with BotProcess(discord, tmp_path, prelude=IMPATIENT):
        await party.deal()
        await discord.quiet()
        discord.faults.slow_seconds = LONGER_THAN_ITS_PATIENCE
        discord.faults.plan("edit_by_token", Failure.SLOW)
        party.move(party.on_turn)
        await until(lambda: discord.faults.all_planned_have_happened)
        lands = asyncio.create_task(asyncio.sleep(LONGER_THAN_ITS_PATIENCE + 0.1))
        await until(lambda: is_on_turn_at(2))
        party.move(party.on_turn)
        await lands
        await until(lambda: is_on_turn_at(3))


async def test_a_global_rate_limit_that_outlasts_a_request_is_unhealthy_and_then_passes(discord, tmp_path):
    async def health_becomes(status):
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as session:
            while (await session.get(f"http://127.0.0.1:{port}/health")).status != status:  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    port, party, elsewhere = free_port(), Party(discord, 2, game="due"), Party(discord, 1)
    async with BotProcess(discord, tmp_path, prelude=IMPATIENT, health_port=port):
        await health_becomes(200)
        discord.faults.plan("send", Wait(LONGER_THAN_ITS_PATIENCE, is_global=True))
        opening = asyncio.create_task(party.open())
        await health_becomes(503)
        await health_becomes(200)
        await opening

        # Start waits only a second to hear whether the others are still in the server.
        discord.faults.plan("fetch_member", Wait(1.2, is_global=True))
        party.press(party.users[0], party.public("start")[0], "start")
        assert await party.sees(lambda: party.table)
        assert discord.faults.all_planned_have_happened
        await elsewhere.open()


async def test_a_burst_of_tables_stays_under_the_global_rate_limit(tmp_path):
    async with Loopback() as discord, BotProcess(discord, tmp_path):
        discord.answer_seconds = PATIENCE
        parties = [Party(discord, 1) for _ in range(80)]
        for party in parties:
            discord.command(party.users[0], party.channel, "tressette new")
        await until(lambda: all(party.public("join") for party in parties))
    assert discord.count(status=429) <= 1


async def test_stored_tables_wake_although_redraws_use_up_the_rate_limit(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, rate_limit=1)
    await seed_tables(discord, bot.database, 112, people=1, waits_for_computer=True)
    counts = "SELECT table_id, count(*) FROM moves GROUP BY table_id"
    before = set(bot.query(counts))
    assert len(before) == 112
    async with bot:
        await until(lambda: before.isdisjoint(bot.query(counts)))


async def test_a_game_goes_on_after_a_kill_and_pays_once_when_killed_as_it_ends(discord, bot):
    party = Party(discord, 2, game="due", declarations=False)
    sights = audit.watch(party)
    await party.deal()
    while len(party.accepted) < 4:
        await party.move(await party.sees(lambda: party.on_turn)).answered(PATIENCE)
    await discord.quiet()
    user = await party.sees(lambda: party.on_turn)
    await bot.kill()
    await bot.start()
    assert await party.sees(lambda: party.reminder(user))

    # The turn passes to somebody whose only token is lost with its answer. They are told at once, not in a minute.
    [other] = set(party.users) - {user}
    discord.faults.plan("answer", Failure.DONE_THEN_ERROR)
    assert await party.press(other, party.panels[other], "refresh").answered(PATIENCE)
    assert await party.move(user).answered(PATIENCE), "a button from before the kill still works"
    assert await party.sees(lambda: party.reminder(other), PATIENCE / 2)

    # The closing message is lost the first time. The second time it arrives, and the bot never hears so.
    discord.faults.plan("send", Failure.HANG, holding="rematch")
    await party.play(until=lambda: discord.faults.all_planned_have_happened)
    await bot.kill()
    assert party.closing is None
    discord.faults.plan("send", Failure.DONE_THEN_DROPPED, holding="rematch")
    await bot.start()
    assert await party.sees(lambda: party.closing)
    await bot.kill()
    await bot.start()
    await until(lambda: not bot.query("SELECT 1 FROM tables"))

    assert len(party.public("rematch")) == 1
    assert audit.lost_moves(party) + audit.wrong_bottles(bot, [party]) + audit.shown_hands(party, sights) == []
