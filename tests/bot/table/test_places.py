"""Where tables stand, who may sit at them, and what their scenes hold."""

import asyncio

import pytest

from bot.table import ChannelTaken, Ending, refusals
from bot.table.place import Kind
from tests.harness.tables import ANNA, BRUNO, CARLA, DAY, ELSA, MINUTE, PEOPLE, refusal


async def test_the_limit_of_five_tables_counts_those_that_a_restart_has_not_loaded(bench):
    for _ in range(5):
        await bench.game(ANNA, clock="none")
    other = await bench.lobby(BRUNO)
    await bench.restart()
    assert bench.tables.loaded == []
    assert await refusal(bench.lobby(ANNA)) is refusals.TOO_MANY_TABLES
    assert await refusal((await bench.tables.get(other.id)).join(ANNA)) is refusals.TOO_MANY_TABLES
    assert (await bench.seated(ANNA)).is_seated(ANNA.id)


async def test_start_leaves_out_whoever_has_left_the_server(bench):
    table = await bench.lobby(ANNA, BRUNO, game="due")
    await table.start(ANNA.id, absent=[BRUNO.id])
    assert (table.scene().people, table.scene().ranked) == (1, False)


async def test_a_persons_own_table_holds_no_channel_and_rests_on_disk_for_thirty_days(bench):
    table = await bench.seated(ANNA)
    await bench.play(table, moves=3)
    assert (bench.tables.rows, await bench.tables.at(table.place.channel_id)) == ([], None)
    with pytest.raises(ChannelTaken):
        await bench.seated(ANNA)
    await bench.wait(15 * MINUTE)
    assert bench.tables.loaded == []
    await bench.wait(29 * DAY)
    await bench.restart()
    resumed = await bench.tables.own(ANNA.id, Kind.SOLO)
    assert resumed.scene(ANNA.id) == table.scene(ANNA.id)
    await bench.wait(30 * DAY)
    assert await bench.tables.own(ANNA.id, Kind.SOLO) is None
    assert await bench.database.read("SELECT * FROM moves") == []


async def test_forgotten_own_tables_are_deleted_unasked(bench):
    await bench.seated(ANNA)
    await bench.wait(20 * DAY)
    kept = await bench.seated(BRUNO)
    await bench.wait(10 * DAY)
    await bench.restart()
    bench.app.schedule.start()
    async with asyncio.timeout(30):
        while len(rows := await bench.database.read("SELECT id FROM tables")) > 1:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert rows == [(kept.id,)]


@pytest.mark.parametrize("game", ["tressette", "due", "perdere", "calabresella"])
async def test_undo_goes_back_to_the_last_choice_and_survives_a_restart(bench, game):
    table, choices = await bench.seated(ANNA, game=game, deals=3), []
    while table.progress.deals < 2 or len(choices) < 3:
        view = table.view(ANNA.id)
        if len({getattr(move, "card", move) for move in view.legal_moves}) > 1:
            choices.append(view)
        await bench.play(table, moves=1)
    for view in reversed(choices[-3:]):
        await table.undo(ANNA.id)
        assert table.view(ANNA.id) == view
    await bench.play(table, moves=2)
    await bench.restart()
    assert (await bench.tables.get(table.id)).scene(ANNA.id) == table.scene(ANNA.id)


async def test_a_seated_table_with_an_id_is_opened_once(bench):
    first = await bench.seated(ANNA, BRUNO, kind=Kind.TOURNAMENT, table_id="round1")
    await bench.restart()
    again = await bench.seated(ANNA, BRUNO, kind=Kind.TOURNAMENT, table_id="round1")
    assert (again.place, len(bench.tables.rows)) == (first.place, 1)


async def test_a_tournaments_table_waits_for_a_new_channel_and_any_other_closes(bench):
    friendly, match = await bench.game(ANNA), await bench.seated(*PEOPLE[:4], kind=Kind.TOURNAMENT)
    await bench.tables.close_where(lambda row: True)
    await bench.wait(DAY)
    assert (friendly.progress.ending, match.is_homeless, match.progress.moves) == (Ending.LOST_CHANNEL, True, 0)
    await bench.tables.move(match, 77)
    await bench.wait(MINUTE)
    assert (await bench.tables.at(77), match.progress.moves) == (match, 1)


@pytest.mark.parametrize("erasure_first", [True, False])
async def test_an_erasure_as_a_closed_table_is_cleared_away_leaves_nothing(bench, erasure_first):
    table = await bench.game(ANNA, BRUNO)
    await table.end(ELSA.id, is_moderator=True)
    work = [bench.tables.forget(ANNA.id), table.clear_away()]
    await asyncio.gather(*(work if erasure_first else reversed(work)))
    assert await refusal(table.leave(BRUNO.id)) is refusals.CLOSED
    assert await bench.database.read("SELECT * FROM tables") == []


async def test_an_erasure_deletes_a_persons_own_tables(bench):
    await bench.seated(ANNA)
    kept = await bench.seated(BRUNO)
    await bench.tables.forget(ANNA.id)
    assert await bench.database.read("SELECT id FROM tables") == [(kept.id,)]


async def test_every_listener_hears_of_a_change(bench):
    heard = []
    bench.tables.subscribe(lambda table: heard.append("first"))
    bench.tables.subscribe(lambda table: heard.append("second"))
    await bench.lobby(ANNA)
    assert heard == ["first", "second"]


async def test_a_purists_scene_lacks_the_older_tricks_and_the_points_so_far(bench):
    plain, purist = [await bench.game(ANNA, BRUNO, game="due", purist=each, deals=2) for each in (False, True)]
    for table in (plain, purist):
        await bench.play(table, moves=7)
    seen, veiled = plain.scene(ANNA.id), purist.scene(ANNA.id)
    assert [(len(each.view.tricks), len(each.view.drawn), each.view.trick_number) for each in (seen, veiled)] == [
        (3, 6, 4),
        (1, 2, 4),
    ]
    assert sum(seen.taken) == sum(card.thirds for trick in seen.view.tricks for card in trick.cards)
    assert veiled.taken is None
    await bench.play(purist, moves=33)
    assert len(purist.scene(deal=1).view.tricks) == 20


@pytest.mark.parametrize("sealed", [False, True])
async def test_a_finished_deal_stays_in_view_and_its_hands_open_unless_it_is_sealed(bench, sealed):
    table = await bench.seated(ANNA, BRUNO, CARLA, PEOPLE[3], kind=Kind.TOURNAMENT, sealed=sealed, deals=2)
    await bench.play(table, moves=39)
    assert table.scene().open_hands == ()
    await bench.play(table, moves=1)
    assert len(table.scene(deal=1).open_hands) == (0 if sealed else 4)
    first = table.progress.on_turn
    await bench.play(table, moves=1)
    assert [person.id for person in PEOPLE[:4] if table.scene(person.id).previous is None] == [first]
    await bench.play(table)
    assert (table.record() is None) == sealed
