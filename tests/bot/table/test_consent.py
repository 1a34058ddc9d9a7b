"""Who may end a game, hand over a seat, take a hint or ask for a rematch, and what each does to the result."""

import pytest

from bot.table import Ending, Motion, refusals
from bot.table.lobby import NewLobby
from bot.table.place import Kind
from tests.harness.tables import ANNA, BRUNO, CARLA, DAY, DINO, ELSA, MINUTE, PEOPLE, refusal


def idle_and_waiting(table):
    idle = next(person for person in (ANNA, BRUNO) if person.id == table.progress.on_turn)
    return idle, ANNA if idle is BRUNO else BRUNO


async def test_a_game_ends_only_when_all_agree_and_the_asker_hears_of_a_refusal(bench):
    table = await bench.game(ANNA, BRUNO, CARLA)
    await table.end(ANNA.id)
    await table.vote(BRUNO.id, 1, agree=True)
    assert await refusal(table.vote(ELSA.id, 1, agree=True)) is refusals.NOT_SEATED
    await table.vote(CARLA.id, 1, agree=False)
    assert [table.scene(person.id).was_refused for person in (ANNA, BRUNO)] == [Motion.END, None]
    assert await refusal(table.vote(BRUNO.id, 1, agree=True)) is refusals.QUESTION_SETTLED
    for person in (CARLA, ANNA, BRUNO):
        assert table.progress.ending is None
        await table.end(person.id)
    assert table.progress.ending is Ending.ENDED


async def test_a_moderator_may_end_only_a_game_that_they_have_not_played_in(bench):
    table = await bench.game(ANNA, BRUNO, CARLA)
    await table.leave(ANNA.id)
    assert await refusal(table.end(ANNA.id, is_moderator=True)) is refusals.CANNOT_END
    assert await refusal(table.end(ELSA.id)) is refusals.CANNOT_END
    await table.end(ELSA.id, is_moderator=True)
    assert table.progress.ending is Ending.ENDED


@pytest.mark.parametrize(("clock", "reason"), [("none", None), ("day", refusals.CANNOT_END)])
async def test_a_stranger_may_close_an_idle_game_alone_unless_it_is_slow(bench, clock, reason):
    table = await bench.game(ANNA, clock=clock)
    await bench.wait(15 * MINUTE)
    assert await refusal(table.end(BRUNO.id)) is reason


async def test_nobody_can_end_or_join_a_tournaments_game_and_computers_finish_it(bench):
    table = await bench.seated(ANNA, BRUNO, kind=Kind.TOURNAMENT, deals=1)
    assert await refusal(table.end(ANNA.id)) is refusals.MUST_FINISH
    assert await refusal(table.end(ELSA.id, is_moderator=True)) is refusals.MUST_FINISH
    assert await refusal(table.ask_for_seat(ELSA, 2)) is refusals.SEAT_NOT_OPEN
    await table.leave(ANNA.id)
    await bench.wait(3 * MINUTE)
    assert table.progress.ending is Ending.PLAYED


@pytest.mark.parametrize(("idle_for", "is_forfeit"), [(12 * MINUTE, False), (DAY, True)])
async def test_handing_over_a_seat_gives_its_player_a_loss_only_after_a_day(bench, idle_for, is_forfeit):
    table = await bench.game(ANNA, BRUNO, game="due", clock="none")
    await bench.play(table, moves=2)
    idle, waiting = idle_and_waiting(table)
    seat = table.scene(idle.id).seat
    assert await refusal(table.ask_to_hand_over(waiting.id, seat)) is refusals.NOT_IDLE_YET
    await bench.wait(idle_for)
    await table.ask_to_hand_over(waiting.id, seat)
    await bench.wait()
    await bench.play(table)
    [result] = [each for each in table.scene().results if each.user_id == idle.id]
    assert (result.forfeited, result.won) == ((True, False) if is_forfeit else (False, None))
    assert bench.outcomes[-1].ranked == is_forfeit


async def test_nobody_can_take_or_hand_over_a_slow_players_seat_before_the_deadline(bench):
    table = await bench.game(ANNA, BRUNO, game="due", clock="three_days")
    idle, waiting = idle_and_waiting(table)
    await bench.wait(2 * DAY)
    seat = table.scene(idle.id).seat
    assert await refusal(table.ask_to_hand_over(waiting.id, seat)) is refusals.CANNOT_HAND_OVER
    assert await refusal(table.ask_for_seat(ELSA, seat)) is refusals.SEAT_NOT_OPEN


async def test_somebody_who_never_plays_a_card_loses_nothing_and_the_game_is_unranked(bench):
    table = await bench.game(ANNA, BRUNO, game="due")
    while not table.progress.ending:
        await bench.play(table, until=lambda: table.progress.on_turn == BRUNO.id)
        await bench.wait(MINUTE)
    assert bench.results()["Bruno"] is None
    assert not bench.outcomes[-1].ranked


async def test_somebody_who_plays_and_then_lets_the_clock_run_out_loses(bench):
    table = await bench.game(ANNA, BRUNO, game="due")
    await bench.play(table, moves=2)
    while not table.progress.ending:
        await bench.play(table, until=lambda: table.progress.on_turn == BRUNO.id)
        await bench.wait(MINUTE)
    assert bench.results()["Bruno"] is False
    assert bench.outcomes[-1].ranked


async def test_a_ranked_game_has_no_hints_even_when_the_other_person_has_left(bench):
    table = await bench.game(ANNA, BRUNO, game="due")
    await table.leave(BRUNO.id)
    await bench.wait()
    assert table.view(ANNA.id).legal_moves
    assert not table.scene(ANNA.id).has_hints
    assert await refusal(table.hint(ANNA.id)) is refusals.NO_HINTS


@pytest.mark.parametrize(("kind", "is_allowed"), [(Kind.SOLO, True), (Kind.DAILY, False), (Kind.TOURNAMENT, False)])
async def test_hint_and_undo_follow_the_occasion(bench, kind, is_allowed):
    table = await bench.seated(ANNA, kind=kind)
    await bench.play(table, moves=1)
    scene = table.scene(ANNA.id)
    assert (scene.has_hints, scene.may_undo) == (is_allowed, is_allowed)
    reasons = [await refusal(table.hint(ANNA.id)), await refusal(table.undo(ANNA.id))]
    assert reasons == ([None, None] if is_allowed else [refusals.NO_HINTS, refusals.NO_UNDO])
    assert table.scene().assisted == is_allowed


async def test_a_rematch_is_for_the_players_and_a_second_tap_joins_the_first(bench):
    table = await bench.game(*PEOPLE[:4])
    await table.end(ELSA.id, is_moderator=True)

    def rematch(person):
        lobby = NewLobby(table.place, "en", table.scene().setup, person)
        return bench.tables.rematch(lobby, table.id, table.scene().results)

    assert await refusal(rematch(ELSA)) is refusals.NOT_YOUR_REMATCH
    again, is_new = await rematch(ANNA)
    assert is_new
    assert await rematch(DINO) == (again, False)
    assert again.scene(DINO.id).seat == table.scene(DINO.id).seat
