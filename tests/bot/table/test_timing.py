"""Clocks: what runs out when, and what is charged to nobody."""

import asyncio
from unittest.mock import patch

import pytest

from bot.core.settings import Settings
from bot.preferences.service import Preferences
from bot.table import Ending, refusals
from bot.table.place import Kind
from bot.table.timing import Pace
from tests.harness.tables import ANNA, BRUNO, CARLA, DAY, HOUR, MINUTE, PEOPLE, refusal

FOUR = PEOPLE[:4]


@pytest.mark.parametrize(("clock", "seconds"), [("fast", 20), ("normal", 60), ("day", DAY), ("three_days", 3 * DAY)])
async def test_the_computer_plays_at_the_deadline_and_the_scene_says_so(bench, clock, seconds):
    table = await bench.game(*FOUR, clock=clock)
    late = table.progress.on_turn
    assert table.scene().deadline == bench.now() + seconds
    await bench.wait(seconds - 1)
    assert (table.progress.moves, table.reminder_is_due) == (0, True)
    await bench.wait(1)
    [card] = table.scene().view.trick.cards
    assert (table.scene(late).timed_out.card, table.scene().late_cards) == (card, {card})
    await bench.play(table, until=lambda: table.scene(late).timed_out is None)
    assert table.scene().late_cards == set()


@pytest.mark.parametrize("is_cut_short", [False, True])
async def test_the_count_stays_five_seconds_at_the_usual_pace_or_until_a_lone_player_taps_on(bench, is_cut_short):
    table = await (bench.seated(ANNA, game="due") if is_cut_short else bench.game(ANNA, BRUNO, game="due"))
    await bench.play(table, until=lambda: len(table.view(ANNA.id).tricks) == 19)
    usual = Pace.of(Settings.model_fields["pace"].default)
    with patch.object(Pace, "of", return_value=usual._replace(card=0)):  # a card's pause is in real time
        await bench.play(table)
        await bench.wait(4.9)
        assert table.scene().view.settlement
        await table.deal_on(ANNA.id, 1)
        assert table.scene().view.deal == 1 + is_cut_short
        await bench.wait(0.2)
    assert table.scene().view.deal == 2


@pytest.mark.parametrize("step", [-60, HOUR])
async def test_setting_the_system_clock_changes_no_turn(bench, step):
    table = await bench.game(*FOUR)
    await bench.wait(10)
    bench.clock_error = step
    assert table.scene().deadline == bench.now() + 50
    await bench.wait(49)
    assert table.progress.moves == 0
    await bench.wait(1)
    assert table.progress.moves == 1


async def test_a_slow_deadline_survives_a_restart_with_the_downtime_added(bench):
    table = await bench.game(*FOUR, clock="day")
    deadline = table.scene().deadline
    await bench.wait(10 * HOUR)
    await bench.restart(down_for=5 * HOUR)
    table = await bench.tables.get(table.id)
    assert table.scene().deadline == deadline + 5 * HOUR
    await bench.wait(14 * HOUR - 1)
    assert table.progress.moves == 0
    await bench.wait(1)
    assert table.progress.moves == 1


async def test_restarts_do_not_keep_an_abandoned_game_in_its_channel(bench):
    table = await bench.game(*FOUR, clock="none")
    await bench.wait(6 * DAY)
    await bench.restart()
    table = await bench.tables.get(table.id)
    await bench.wait(DAY - 1)
    assert table.progress.ending is None
    await bench.wait(1)
    assert table.progress.ending is Ending.ABANDONED


async def test_a_look_at_the_hand_counts_as_a_sign_of_life_after_a_restart(bench):
    table = await bench.game(*FOUR, clock="none")
    await bench.wait(6 * DAY)
    await table.refresh(ANNA.id)
    await bench.restart()
    table = await bench.tables.get(table.id)
    await bench.wait(6 * DAY)
    assert table.progress.ending is None


async def test_nobody_is_played_for_while_the_link_is_cut(bench):
    table, link = await bench.game(*FOUR, clock="fast"), []

    async def check_link():
        return bool(link)

    table.check_link = check_link
    await bench.wait(5 * MINUTE)
    assert table.progress.moves == 0
    link.append("up")
    await bench.wait(20)
    assert table.progress.moves == 1


async def test_an_outage_is_added_to_a_slow_clock_and_starts_a_short_one_afresh(bench):
    slow, short = await bench.game(*FOUR, clock="day"), await bench.game(*FOUR)
    await bench.wait(30)
    for is_on in (True, False):
        for table in (slow, short):
            table.report_outage("a storm", is_on=is_on)
        await bench.wait(2 * DAY * is_on)
    assert [table.scene().deadline - bench.now() for table in (slow, short)] == [DAY - 30, 60]


@pytest.mark.parametrize(("laps", "expected"), [(0, None), (1, None), (20, refusals.NOT_YOUR_TURN)])
async def test_when_the_clock_fires_as_the_player_moves_one_card_is_played(bench, laps, expected):
    table = await bench.game(*FOUR)
    player = table.progress.on_turn
    move = table.view(player).legal_moves[0]
    await bench.wait(59)
    bench.elapsed += 1
    table.wind()
    for _ in range(laps):
        await asyncio.sleep(0)
    reason = await refusal(table.play(player, move, (1, 1)))
    await bench.wait()
    assert reason is expected
    assert table.progress.moves == 1
    assert (table.scene(player).timed_out is None) == (reason is None)


async def test_a_quiet_seat_in_a_lobby_is_freed_however_busy_the_others_are(bench):
    table = await bench.lobby(ANNA)
    await bench.wait(10 * MINUTE)
    await table.join(BRUNO)
    assert table.scene(ANNA.id).deadline == bench.now() + 5 * MINUTE
    await bench.wait(5 * MINUTE)
    assert [table.is_seated(person.id) for person in (ANNA, BRUNO)] == [False, True]
    await bench.wait(10 * MINUTE)
    assert table.progress.ending is Ending.ABANDONED


async def test_a_closed_table_goes_once_its_result_is_shown_or_after_a_day(bench):
    shown, unseen = await bench.game(ANNA), await bench.game(ANNA)
    for table in (shown, unseen):
        table.report_result_shown()  # too soon to count
        await table.leave(ANNA.id)
    shown.report_result_shown()
    await bench.wait(DAY - 1)
    assert [row.id for row in bench.tables.rows] == [unseen.id]
    await bench.wait(1)
    assert await bench.database.read("SELECT * FROM tables") == []


async def test_a_forced_card_is_played_alone_and_otherwise_only_as_the_last_of_a_deal(bench):
    for person in PEOPLE:
        await bench.app.preferences.save(person.id, Preferences(forced_cards=True))
    alone = await bench.seated(ANNA, kind=Kind.SOLO, deals=2, declarations=False)
    while not alone.progress.ending:
        assert len({move.card for move in alone.view(ANNA.id).legal_moves}) > 1
        await bench.play(alone, moves=1)
    assert bench.outcomes[-1].participants[0].cards_played == 20
    shared = await bench.game(ANNA, BRUNO, CARLA, PEOPLE[3], deals=1)
    await bench.play(shared, moves=35)
    assert shared.progress.moves == 35
    await bench.play(shared, moves=1)
    assert shared.progress.ending is Ending.PLAYED
