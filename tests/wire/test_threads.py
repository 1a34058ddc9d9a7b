"""Threads that Discord is slow to give, or will not let the bot close to guests."""

import re
import time

import pytest

from tests.harness.loopback import Wait
from tests.harness.party import Party
from tests.harness.process import until
from tests.harness.tournaments import Entrants


async def test_a_wait_of_minutes_for_a_thread_is_told_at_once_with_its_end(discord, bot):
    party = Party(discord, 1)
    discord.faults.plan("create_thread", Wait(220))
    asked = discord.command(party.users[0], party.channel, "tressette new", clock="day")
    told = await party.sees(lambda: asked.original and re.search(r"I will try again <t:(\d+):R>", asked.original.text))
    assert int(told[1]) == pytest.approx(time.time() + 220, abs=30)
    assert discord.count("create_thread") == 1


async def test_duplicate_tables_are_dealt_whether_or_not_their_threads_can_be_closed_to_guests(discord, bot):
    refused, allowed = (Entrants(discord, 4, game="due", duplicate=True) for _ in range(2))
    discord.give_bot(allowed.channel.guild, discord.role(allowed.channel.guild, "manage_threads"))
    for entrants in (refused, allowed):
        await entrants.sign_up()
        await entrants.start()
        await until(lambda entrants=entrants: sum(bool(party.table) for party in entrants.parties) == 2)
        threads = [party.channel for party in entrants.parties]
        assert [sum(each.admits(user) for each in threads) for user in entrants.users] == [1] * 4
        assert [each.invitable for each in threads] == [entrants is refused] * 2
