"""A quick game of chaos, and proof that each of its checks can fail. `tools.benchmarks.chaos` is the long one."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from data.database import copy as copy_database
from tests.harness import audit
from tests.harness.chaos import Chaos
from tests.harness.loopback import Failure, Faults, Message
from tests.harness.party import Party
from tests.harness.process import PATIENCE

QUICK_FAILURES = tuple(failure for failure in Failure if failure is not Failure.HANG)


async def test_a_game_survives_chaos_and_each_check_can_fail(discord, bot):
    discord.faults = Faults(1, (0, 0.005), failure_rate=0.01, failures=QUICK_FAILURES, duplicate_rate=0.05)
    discord.faults.slow_seconds = 0.2
    pace = {"life": 0.7, "between_deletions": 2, "slow_lives": 0, "thinking": 0}
    chaos = Chaos(bot, games=1, kills=2, tables=1, kinds=(("due", 2, 2),), **pace)
    await chaos.run()
    assert chaos.done["games"] >= 1
    assert not any(chaos.complaints().values()), chaos.complaints()

    party = next(iter(chaos.played))
    assert party.kills
    with closing(sqlite3.connect(bot.database, timeout=PATIENCE)) as connection, connection:
        connection.execute("UPDATE tallies SET bottles = 2 * bottles")
    assert len(audit.wrong_bottles(bot, [party])) == 1

    discord.faults = Faults()
    discord.faults.plan("send", *[Failure.HANG] * 10)
    chaos = Chaos(bot, games=1, kills=0, tables=1, stuck_after=0.5)
    await chaos.run()
    [report] = chaos.stuck
    assert all(part in report for part in ("stood still", "message ", "row of tables"))


async def test_the_audit_finds_a_last_card_that_was_lost_and_one_answered_by_a_hand_that_has_moved(discord, bot):
    party = await Party(discord, 2, game="due", deals=1).deal()
    await party.play(until=lambda: len(party.accepted) == 39)
    user = await party.sees(lambda: party.on_turn)
    audit.note_kill(party)
    before = bot.folder / "before.db"
    copy_database(bot.database, before)
    assert await party.move(user).answered(PATIENCE)
    assert await party.sees(lambda: party.closing)
    await bot.kill()
    audit.note_kill(party)
    assert audit.lost_moves(party) == []

    bot.database = before  # as if the last commit had never reached the disk
    audit.note_kill(party)
    [complaint] = audit.lost_moves(party)
    assert complaint.endswith("in deal 1, trick 20 was lost")

    moved = Message(party.channel, user, text="Your hand has moved down.")
    party.clicks[10] = replace(party.clicks[10], shown=moved)
    party.clicks.insert(11, party.clicks[10])  # and a double tap, which came too late to count
    for stored, lost in ((11, 0), (10, 1)):
        party.kills = [(12, stored)]
        assert len(audit.lost_moves(party)) == lost


async def test_the_audit_finds_the_others_cards_in_any_message_in_any_deal(discord, bot):
    party = Party(discord, 4, deals=2)
    sights, leaks = audit.watch(party), []
    ada, bruno, *_ = party.users

    def hands(users):
        return [card for user in users for card in sorted(audit.Sight.of(party.panels[user]).hand)]

    await party.deal()
    for moves in (0, 40):
        await party.play(until=lambda moves=moves: len(party.accepted) == moves)
        assert await party.sees(lambda: len(hands(party.users)) == 40)
        own, told = audit.Sight.of(party.panels[ada]), (party.users[1:], party.users, [bruno])
        named = [audit.Sight(who, tuple(hands(users)), frozenset(), (), False) for who in (ada, None) for users in told]
        moment = audit.stored_moment(party)
        leaks += [{leak: moment} for leak in (*named, replace(own, viewer=bruno), replace(own, viewer=None))]
    await party.play()
    assert audit.shown_hands(party, sights) == []
    hand = next(each for each in sights if each.hand and each.pictures)
    leaks.append({hand: sights[hand], audit.Sight(None, (), frozenset(), hand.pictures, False): 0})
    assert [len(audit.shown_hands(party, leak)) > 0 for leak in leaks] == [True] * 17
