"""A quick game of chaos, and proof that each of its checks can fail. `tools.benchmarks.chaos` is the long one."""

import sqlite3
from contextlib import closing
from copy import copy
from dataclasses import replace

from tests.harness import audit
from tests.harness.chaos import Chaos
from tests.harness.loopback import Failure, Faults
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

    party, sights = next(iter(chaos.played.items()))
    ada, bruno = party.users
    hand = next(each for each in sights if each.viewer == ada and len(each.hand) == 10 and each.pictures)
    table = audit.Sight(None, frozenset(), frozenset(), (), is_the_draw=False)
    for leak in (
        replace(hand, viewer=bruno),
        replace(hand, viewer=None),
        replace(table, named=table.named | hand.hand),
        replace(table, pictures=hand.pictures),
    ):
        assert audit.shown_hands(party, {*sights, leak})

    over = copy(party.accepted[0].shown)
    over.write({"components": [{"type": 10, "content": "The game is over."}]}, {}, set())
    party.clicks.append(replace(party.accepted[0], shown=over))  # a second tap, which came too late
    assert not audit.lost_moves(party)
    party.clicks.append(party.accepted[0])  # what it looks like when a move is forgotten, and has to be made again
    assert len(audit.lost_moves(party)) == 1

    with closing(sqlite3.connect(bot.database, timeout=PATIENCE)) as connection, connection:
        connection.execute("UPDATE tallies SET bottles = 2 * bottles")
    assert len(audit.wrong_bottles(bot, [party])) == 1

    discord.faults = Faults()
    discord.faults.plan("send", *[Failure.HANG] * 10)
    chaos = Chaos(bot, games=1, kills=0, tables=1, stuck_after=0.5)
    await chaos.run()
    assert chaos.stuck
