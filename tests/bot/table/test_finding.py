"""Invitations, who has waited, the DM on a turn, and the list of tables."""

import pytest

from bot.table import Setup, refusals
from bot.table.listing import MAX_OPEN, list_tables
from bot.table.lobby import NewLobby, with_room_for
from bot.table.place import Kind, Place
from bot.table.session import Person
from bot.text.refusal import Refusal
from tests.harness.tables import ANNA, BRUNO, CARLA, DAY, DINO, ELSA, HOUR, MINUTE, SERVER, refusal


async def invited(bench, *guests, **options):
    setup = with_room_for(Setup.choose(options), len(guests) + 1)
    return await bench.tables.open(NewLobby(Place(SERVER, 99), "en", setup, ANNA, guests))


async def listed(bench, person, is_visible=lambda place: True, server=SERVER):
    return await list_tables(bench.tables, person.id, server, is_visible)


@pytest.mark.parametrize(("clock", "held_for"), [("normal", 5 * MINUTE), ("day", 12 * HOUR)])
async def test_a_seat_is_held_for_a_time_that_suits_the_clock_and_downtime_is_not_counted(bench, clock, held_for):
    table = await invited(bench, BRUNO, game="due", clock=clock)
    await bench.restart(down_for=DAY)
    table = await bench.tables.get(table.id)
    await bench.wait(held_for - 1)
    assert await refusal(table.join(CARLA)) is refusals.FULL
    await bench.wait(2)
    assert await refusal(table.join(CARLA)) is None


async def test_a_table_grows_for_its_guests_if_the_game_allows_and_is_otherwise_refused(bench):
    with pytest.raises(Refusal) as refused:
        await invited(bench, BRUNO, CARLA, DINO, ELSA)
    assert (refused.value.message, refused.value.values["limit"]) == (refusals.TOO_MANY_INVITED, 3)
    table = await invited(bench, BRUNO, CARLA, DINO, ELSA, game="perdere")
    assert [chair.person for chair in table.scene().chairs] == [ANNA, BRUNO, CARLA, DINO, ELSA]


async def test_start_gives_a_held_seat_to_a_computer_and_the_guest_may_ask_for_it(bench):
    table = await invited(bench, BRUNO, CARLA)
    await table.join(CARLA)
    await table.start(ANNA.id)
    assert {chair.person for chair in table.scene().chairs} == {ANNA, CARLA, None}
    assert len(table.way_in(BRUNO.id).seats) == 2


async def test_erasure_leaves_nothing_of_a_guest_or_of_somebody_who_waited(bench):
    table = await invited(bench, BRUNO, CARLA)
    await table.join(CARLA)
    await bench.app.erase(BRUNO.id)
    await bench.wait(MINUTE)
    await table.start(ANNA.id)
    assert table.progress.waited == (CARLA.id,)
    await bench.app.erase(CARLA.id)
    assert table.progress.waited == ()
    [(stored,)] = await bench.database.read("SELECT session FROM tables")
    assert not any(each.name in stored or f":{each.id}," in stored for each in (BRUNO, CARLA))


@pytest.mark.parametrize("has_arrived", [True, False])
async def test_a_dm_is_due_once_a_turn_and_a_mention_only_if_it_did_not_arrive(bench, has_arrived):
    await bench.app.preferences.change(ANNA.id, turn_messages=True)
    table = await bench.game(ANNA, clock="day")
    deadline = table.deadline
    await bench.wait(MINUTE)
    assert (table.turn_message_is_due, table.reminder_is_due) == (True, False)
    await table.report_turn_message(table.progress.moves, has_arrived=has_arrived)
    await bench.restart()
    table = await bench.tables.get(table.id)
    await bench.wait()
    assert (table.turn_message_is_due, table.reminder_is_due) == (False, not has_arrived)
    assert table.deadline == pytest.approx(deadline)
    await bench.play(table, moves=1)
    await bench.wait(MINUTE)
    assert table.turn_message_is_due


async def test_a_quick_game_sends_no_dm(bench):
    await bench.app.preferences.change(ANNA.id, turn_messages=True)
    table = await bench.game(ANNA, clock="none")
    await bench.wait(MINUTE)
    assert (table.turn_message_is_due, table.reminder_is_due) == (False, True)


async def test_the_list_puts_the_nearest_deadline_first_and_lobbies_before_games(bench):
    waiting = await bench.lobby(ANNA)
    later, sooner = await bench.game(ANNA, clock="three_days"), await bench.game(ANNA, clock="day")
    await bench.game(BRUNO, CARLA, game="due")
    running, hidden, lobby = await bench.game(BRUNO), await bench.lobby(CARLA), await bench.lobby(DINO)
    listing = await listed(bench, ANNA, lambda place: place != hidden.place)
    ids = [[scene.id for scene in scenes] for scenes in (listing.on_turn, listing.waiting, listing.open)]
    assert ids == [[sooner.id, later.id], [waiting.id], [lobby.id, running.id]]
    elsewhere = await listed(bench, ANNA, server=SERVER + 1)
    assert (len(elsewhere.on_turn), elsewhere.open) == (2, ())


async def test_the_list_is_short_and_loads_only_the_persons_shared_tables(bench):
    for number in range(MAX_OPEN + 2):
        await bench.lobby(Person(number + 1, "Somebody"))
    mine, solo = await bench.lobby(ANNA), await bench.seated(ANNA)
    assert len((await listed(bench, ANNA)).open) == MAX_OPEN
    await bench.restart()
    assert (await listed(bench, ANNA)).alone == ((solo.id, Kind.SOLO),)
    assert [table.id for table in bench.tables.loaded] == [mine.id]


async def test_yesterdays_daily_deal_is_not_listed(bench):
    await bench.app.daily.play((await bench.seated(ANNA)).place, "en", ANNA)
    assert {game.kind for game in (await listed(bench, ANNA)).alone} == {Kind.SOLO, Kind.DAILY}
    await bench.restart(down_for=DAY)
    assert {game.kind for game in (await listed(bench, ANNA)).alone} == {Kind.SOLO}
