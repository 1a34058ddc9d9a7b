"""Messages on a link that is slow, cut or raced, in channels where things are deleted and filtered."""

import asyncio

import pytest

from tests.harness import audit
from tests.harness.loopback import Failure
from tests.harness.party import Party, is_accepted
from tests.harness.process import PATIENCE, BotProcess, until

FAST_CLOCK, HEARTBEAT_SECONDS = 1, 1  # seconds
WITH_A_FASTER_CLOCK = f"""
import bot.client
from bot.table import Clock
bot.client.HEARTBEAT_SECONDS = {HEARTBEAT_SECONDS}
Clock.seconds = property(lambda clock: {FAST_CLOCK} if clock is Clock.FAST else None)
"""


def two_players(discord, **options):
    return Party(discord, 2, game="due", declarations=False, **options)


async def a_move_reaches_the_table(party):
    click = party.move(await party.sees(lambda: party.on_turn))
    card = audit.cards_in(click.data["custom_id"])
    return await party.sees(lambda: party.table and card <= audit.cards_in(party.table.text))


def open_channels(bot):
    return {channel for (channel,) in bot.query("SELECT channel_id FROM tables WHERE is_open")}


@pytest.mark.parametrize("is_carried_out", [False, True], ids=["on its way there", "on its way back"])
async def test_a_table_that_is_deleted_during_an_edit_comes_back_and_so_does_its_end(discord, bot, is_carried_out):
    party = await Party(discord, 1).deal()
    discord.faults.slow_seconds = 0.2

    async def delete_during_the_edit(act):
        await discord.quiet()
        table = party.table
        discord.faults.plan("edit", Failure.SLOW_ANSWER if is_carried_out else Failure.SLOW)
        assert await act().answered(PATIENCE)
        await until(lambda: discord.faults.all_planned_have_happened)
        discord.delete(table)

    await delete_during_the_edit(lambda: party.move(party.on_turn))
    assert await party.sees(lambda: party.table)
    assert await a_move_reaches_the_table(party)
    await delete_during_the_edit(lambda: discord.command(party.users[0], party.channel, "tressette end"))
    assert await party.sees(lambda: party.closing)


async def test_a_post_is_stored_when_the_gateway_tells_of_it_and_needs_no_edit(discord, bot):
    discord.faults.slow_seconds = 1
    discord.faults.plan("send", Failure.SLOW_ANSWER)
    party = Party(discord, 1)
    discord.command(party.users[0], party.channel, "tressette new")
    [lobby] = await party.sees(lambda: party.public("join"))
    await discord.quiet(1.2)
    assert discord.count("edit") == 0

    discord.faults.slow_seconds = 2 * PATIENCE
    discord.faults.plan("send", Failure.SLOW_ANSWER)
    party.press(party.users[0], lobby, "start")
    table = await party.sees(lambda: party.table)
    await until(lambda: bot.query("SELECT 1 FROM kept_messages WHERE message_ids = ?", f"[{table.id}]"), 10)


async def test_no_answer_waits_for_an_upload(discord, bot):
    party = await two_players(discord).deal()
    await discord.quiet()
    user = party.on_turn
    old_picture = party.panels[user].files
    discord.faults.upload = (PATIENCE, PATIENCE)
    played = party.move(user)
    assert await played.answered(PATIENCE / 10)
    assert is_accepted(played)
    assert played.shown.files == old_picture
    for each in party.users:
        assert await party.press(each, party.table, "hand").answered(PATIENCE / 10)
    assert await party.move(await party.sees(lambda: party.on_turn)).answered(PATIENCE / 10)
    for name in ("hand", "rules", "learn"):
        assert await discord.command(user, party.channel, f"tressette {name}").answered(PATIENCE / 10)
    assert await discord.command(user, party.channel, "bottles").answered(PATIENCE / 10)


async def test_a_reminder_is_plain_and_comes_after_a_restart_although_its_nonce_is_spent(discord, bot, monkeypatch):
    party = await two_players(discord).deal()
    user = party.on_turn
    await bot.kill()
    discord.faults.slow_seconds = PATIENCE
    discord.faults.plan("send", Failure.SLOW_ANSWER, holding=f"<@{user.id}>")
    monkeypatch.setattr(discord.gateway, "dispatch", lambda *_: None)  # or that would bring the reminder's id
    await bot.start()
    first = await party.sees(lambda: party.reminder(user))
    assert (f"<@{user.id}>" in first.content, first.pings) == (True, {user.id})
    await bot.kill()
    monkeypatch.undo()
    discord.delete(first)
    await bot.start()
    standing = await party.sees(lambda: party.reminder(user))
    assert discord.count("send", 404) == 1

    await bot.kill()
    await bot.start()
    assert await party.press(user, standing, "hand").answered(PATIENCE)
    assert await a_move_reaches_the_table(party)
    assert await party.sees(lambda: party.reminder(party.users[party.users.index(user) - 1]))


async def test_hands_that_move_down_leave_no_dead_reply_line(discord, bot):
    party = await Party(discord, 2, declarations=False).deal()
    for _ in range(2):
        old = party.table
        discord.command(party.users[0], party.channel, "tressette table")
        assert await party.sees(lambda old=old: old.deleted and party.is_laid())
    await discord.quiet()
    assert all(panel.replies_to for panel in party.panels.values())
    assert discord.dead_reply_lines(party.channel) == []


@pytest.mark.parametrize("slow", ["send", "delete", None], ids=["before", "between", "after"])
async def test_a_lobby_that_is_clicked_as_it_moves_down_answers_and_changes(discord, bot, slow):
    party = await Party(discord, 2).open()
    ada, bruno = party.users
    await discord.quiet()
    [old] = party.public("join")
    discord.faults.slow_seconds = 0.2
    discord.faults.plan(slow, *[Failure.SLOW] * bool(slow))
    discord.command(ada, party.channel, "tressette table")
    await until(lambda: discord.faults.all_planned_have_happened if slow else old.deleted)
    assert await party.press(bruno, old, "leave").answered(PATIENCE)
    assert await party.sees(
        lambda: [bruno.name in each.text for each in party.public("join")] == [False] and old.deleted
    )


async def test_nobody_is_played_for_while_the_link_is_silently_cut(discord, tmp_path):
    def moves():
        return bot.query("SELECT count(*) FROM moves")

    async with BotProcess(discord, tmp_path, prelude=WITH_A_FASTER_CLOCK) as bot:
        party = await two_players(discord, clock="fast").start()
        await party.sees(lambda: party.table)
        with discord.cut():
            await asyncio.sleep(FAST_CLOCK)  # for a card whose heartbeat had just been answered
            before = moves()
            await asyncio.sleep(HEARTBEAT_SECONDS + FAST_CLOCK)
            assert moves() == before
        await until(lambda: moves() != before)
    assert "Traceback" not in bot.log


async def test_what_was_missed_before_a_fresh_session_is_made_good(discord, bot):
    parties = await asyncio.gather(*(two_players(discord).deal() for _ in range(4)))
    untouched, no_table, no_channel, no_bot = parties
    await discord.quiet()
    table = untouched.table
    async with discord.gateway.down(fresh=True):
        discord.delete(no_table.table)
        discord.delete_channel(no_channel.channel)
        discord.remove_bot(no_bot.channel.guild)
    await until(lambda: open_channels(bot) == {untouched.channel.id, no_table.channel.id})
    assert await no_table.sees(lambda: no_table.table)
    assert await a_move_reaches_the_table(untouched)
    assert untouched.table is table
    assert discord.gateway.counts["identify"] == 2


@pytest.mark.parametrize("code", [200000, 240000])
async def test_a_filter_is_named_and_not_fought_and_the_lobby_comes_once_it_is_lifted(discord, bot, code):
    party = Party(discord, 1)
    [ada] = party.users
    party.channel.filter = code
    discord.command(ada, party.channel, "tressette new")
    assert await party.sees(lambda: ada in party.panels and "filter blocks" in party.panels[ada].text)
    await discord.quiet()
    assert discord.count("send") <= 2
    party.channel.filter = None
    party.press(ada, party.panels[ada], "refresh")
    assert await party.sees(lambda: party.public("join") and "filter" not in party.panels[ada].text)


async def test_a_table_that_is_too_old_to_edit_is_posted_anew(discord, bot):
    party = await two_players(discord).deal()
    old = party.table
    old.made_at, old.old_edits = old.made_at - 2 * 3600, 100
    assert await a_move_reaches_the_table(party)
    assert party.table is not old
    await until(lambda: old.deleted)
