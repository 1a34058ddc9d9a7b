"""Voids, adjustments and seasons."""

import asyncio

import pytest

from bot.cellar import Period, Season
from bot.text.refusal import Refusal
from tests.harness.outcomes import ANNA, BRUNO, CARLA, MANAGER, OTHER_SERVER, SERVER


async def test_nothing_changes_until_it_is_confirmed_and_then_only_once(vault):
    action = await vault.moderation.ask_to_adjust(SERVER, MANAGER, ANNA, 3, "tressette", "Friday")
    assert await vault.standings() == []
    assert (await vault.moderation.log(SERVER)).actions == ()
    answers = await asyncio.gather(vault.confirm(action), vault.confirm(action), return_exceptions=True)
    assert [isinstance(answer, Refusal) for answer in answers] == [False, True]
    assert await vault.standings() == [(1, "Annalisa", 3, 0)]


async def test_a_request_is_for_its_own_manager_and_server_and_lapses(vault):
    action = await vault.moderation.ask_to_adjust(SERVER, MANAGER, ANNA, 3, "tressette", "Friday")
    for server, user in ((SERVER, ANNA), (OTHER_SERVER, MANAGER)):
        with pytest.raises(Refusal, match="lapsed"):
            await vault.moderation.confirm(server, user.id, action.id)
    with pytest.raises(Refusal, match="cannot be undone"):
        await vault.moderation.undo(SERVER, MANAGER, action.id)
    vault.now += 16 * 60
    with pytest.raises(Refusal, match="lapsed"):
        await vault.confirm(action)


@pytest.mark.parametrize(
    ("bottles", "reason", "refusal"),
    [(0, "x", "Give from"), (1001, "x", "Give from"), (-2, "x", "no more"), (1, " ", "reason"), (1, "x" * 201, "most")],
)
async def test_a_bad_adjustment_is_refused(vault, bottles, reason, refusal):
    await vault.adjust(ANNA, 1)
    with pytest.raises(Refusal, match=refusal):
        await vault.adjust(ANNA, bottles, reason)


async def test_a_void_and_its_undoing_are_logged_and_restore_everything(vault):
    first = await vault.win(ANNA, BRUNO)
    await vault.win(BRUNO, CARLA)
    before = await vault.stats(BRUNO), await vault.standings(), await vault.cellar.payouts(first)
    action = await vault.void(first, "Table talk")
    await vault.moderation.recount()
    assert await vault.standings() == [(1, "Bruno", 1, 0)]
    assert (await vault.stats(ANNA)).careers == ()
    await vault.moderation.undo(SERVER, CARLA, action.id)
    await vault.moderation.recount()
    assert (await vault.stats(BRUNO), await vault.standings(), await vault.cellar.payouts(first)) == before
    [logged] = (await vault.moderation.log(SERVER)).actions
    assert (logged.game_id, logged.actor.name, logged.undone_by.name) == (first, MANAGER.name, "Carla")
    with pytest.raises(Refusal, match="cannot be undone"):
        await vault.moderation.undo(SERVER, CARLA, action.id)


async def test_two_requests_void_a_game_once_and_never_another_servers(vault):
    game_id = await vault.win(ANNA, BRUNO)
    with pytest.raises(Refusal, match="No finished game"):
        await vault.void(game_id, server=OTHER_SERVER)
    late, _ = await vault.moderation.ask_to_void(SERVER, MANAGER, game_id, "")
    await vault.void(game_id)
    with pytest.raises(Refusal, match="void already"):
        await vault.confirm(late)
    assert await vault.standings() == []


async def test_a_closed_season_crowns_everyone_level_at_the_top_and_erases_nothing(vault):
    for winner, loser in ((ANNA, CARLA), (BRUNO, CARLA), (CARLA, None), (CARLA, None)):
        await vault.win(winner, loser)
    all_time = await vault.standings(period=Period.ALL_TIME)
    late = await vault.moderation.ask_to_close_season(SERVER, MANAGER)
    await vault.close_season()
    with pytest.raises(Refusal, match="lapsed"):
        await vault.confirm(late)
    assert (await vault.standings(), await vault.standings(period=Period.ALL_TIME)) == ([], all_time)
    await vault.close_season()
    assert (await vault.cellar.hall(SERVER)).seasons == (Season(2, (), 0), Season(1, ("Annalisa", "Bruno"), 1))
