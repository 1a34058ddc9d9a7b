"""Paying for a game, and what it does to the boards, figures and ratings."""

from dataclasses import replace

import pytest

from bot.cellar import Period, Ranking
from bot.computer import Level
from bot.engine import Record
from bot.table import Participant, Person
from tests.harness.games import random_states, replayed
from tests.harness.outcomes import (
    ANNA,
    BRUNO,
    CAPPOTTO,
    CARLA,
    DAVOR,
    DAY,
    DUE,
    ELENA,
    ORDINARY,
    OTHER_SERVER,
    SERVER,
    every_row,
    outcome,
    store,
    winners_first,
)

FOUR = (ANNA, BRUNO, CARLA, DAVOR)


async def paid(vault, game_id):
    return {payout.name: payout for payout in await vault.cellar.payouts(game_id)}


def cut_short(deals):
    return next(game for game in random_states(1) if len(game.deals) == deals and game.deals[-1].tricks)


async def test_each_winner_is_paid_and_the_payout_stays_as_of_that_game(vault):
    await vault.win(*FOUR)
    second = await vault.win(*FOUR, game=CAPPOTTO)
    await vault.win(*FOUR)
    payouts = await paid(vault, second)
    assert {name: (each.bottles, each.total) for name, each in payouts.items()} == {
        "Annalisa": (2, 3), "Bruno": (2, 3), "Carla": (0, 0), "Davor": (0, 0)
    }  # fmt: skip
    assert payouts["Annalisa"].rating == (await vault.stats(ANNA)).ratings["tressette"][2]
    assert payouts["Annalisa"].rating_change == -payouts["Carla"].rating_change > 0


async def test_a_game_pays_only_once(vault):
    closed = outcome("twice", ORDINARY, FOUR)
    await store(vault.database, vault.cellar, closed)
    before = await every_row(vault.database)
    await store(vault.database, vault.cellar, closed)
    assert await every_row(vault.database) == before


async def test_bottles_won_against_computers_are_shown_but_do_not_rank_or_rate(vault):
    casual = await vault.win(ANNA, None, None, None, game=CAPPOTTO)
    await vault.win(BRUNO, CARLA)
    assert await vault.standings() == [(1, "Bruno", 1, 0), (None, "Annalisa", 0, 2)]
    [payout] = await vault.cellar.payouts(casual)
    assert (payout.total, payout.casual_total, payout.rating, payout.rating_change) == (0, 2, None, None)


async def test_ties_share_a_place_even_across_pages(vault):
    for number in range(13):
        await vault.adjust(Person(number + 1, f"P{number}"), 5 if number == 0 else 1 if number == 12 else 3)
    await vault.adjust(ANNA, 2)
    places = [entry[0] for page in (0, 1) for entry in await vault.standings(page=page)]
    assert places == [1, *[2] * 11, 13, 14]
    board = await vault.cellar.board(SERVER, ANNA.id, Ranking())
    assert (board.own.place, board.own in board.entries, board.pages) == (13, False, 2)
    assert (await vault.cellar.board(SERVER, ANNA.id, Ranking(), 2**63 - 1)).page == 1


async def test_boards_by_period_kind_and_partnership(vault):
    await vault.win(*FOUR)
    vault.now += 20 * DAY
    await vault.win(CARLA, ANNA)
    await vault.close_season()
    await vault.win(ANNA, DAVOR)
    assert await vault.standings() == [(1, "Annalisa", 1, 0)]
    assert {row[1] for row in await vault.standings(period=Period.MONTH)} == {"Annalisa", "Carla"}
    assert (await vault.standings(period=Period.ALL_TIME))[0] == (1, "Annalisa", 2, 0)
    assert {row[1] for row in await vault.standings(period=Period.ALL_TIME, kind="tressette")} == {"Annalisa", "Bruno"}
    assert await vault.standings(period=Period.ALL_TIME, pairs=True) == [(1, "Annalisa", "Bruno", 1, 0)]


async def test_servers_are_kept_apart(vault):
    game_id = await vault.win(ANNA, BRUNO)
    other = await vault.win(CARLA, ANNA, server=OTHER_SERVER)
    assert await vault.standings() == [(1, "Annalisa", 1, 0)]
    assert await vault.cellar.game(OTHER_SERVER, game_id) is None
    assert await vault.cellar.game(7, game_id) is None
    assert await vault.stats(CARLA) is None
    payout = (await paid(vault, other))["Annalisa"]
    assert payout.rating - payout.rating_change == 1500


async def test_a_stored_game_replays_with_names_by_seat(vault):
    game_id = await vault.settle(ORDINARY, [ANNA, None, BRUNO, CARLA], level=Level.EASY)
    stored = await vault.cellar.game(SERVER, game_id)
    assert stored.record == Record(ORDINARY, names=("Annalisa", "Chianti (bot)", "Bruno", "Carla"))
    assert stored.participants == outcome(game_id, ORDINARY, [ANNA, None, BRUNO, CARLA]).participants
    assert (stored.setup.level, stored.ranked) == (Level.EASY, True)


async def test_a_game_whose_people_have_all_been_erased_is_still_stored(vault):
    game_id = await vault.settle(cut_short(1), [None] * 4)
    assert await vault.cellar.payouts(game_id) == ()
    assert (await vault.cellar.game(SERVER, game_id)).participants == ()


async def test_leaving_is_a_loss_even_when_the_side_wins(vault):
    seated = winners_first(ORDINARY, *FOUR)
    payouts = await paid(vault, await vault.settle(ORDINARY, seated, left=[seated.index(ANNA)]))
    assert payouts["Annalisa"].rating_change < 0 < payouts["Bruno"].rating_change
    assert (payouts["Annalisa"].bottles, payouts["Bruno"].bottles) == (0, 1)
    assert await vault.standings(pairs=True) == []


async def test_a_latecomer_without_a_result_keeps_their_streak_and_rating(vault):
    await vault.win(ELENA, ANNA)
    latecomer = Participant(ELENA.id, ELENA.name, 0, credited=False, forfeited=False, won=None)
    game_id = await vault.win(BRUNO, CARLA, extra=[latecomer])
    stats = await vault.stats(ELENA)
    assert (stats.streak, len(stats.ratings["due"]), stats.careers[0].won, stats.careers[0].lost) == (1, 2, 1, 0)
    assert (await paid(vault, game_id))["Elena"].rating is None


async def test_a_win_beside_a_weaker_computer_is_worth_more(vault):
    easy = await vault.win(ANNA, None, BRUNO, CARLA, level=Level.EASY)
    expert = await vault.win(ANNA, None, BRUNO, CARLA, level=Level.EXPERT, server=OTHER_SERVER)
    gains = [(await paid(vault, game_id))["Annalisa"].rating_change for game_id in (easy, expert)]
    assert gains[0] > gains[1] > 0


@pytest.mark.parametrize(("deals", "unfinished", "streak"), [(1, 0, 1), (2, 1, 0)])
async def test_a_game_called_off_after_the_first_deal_shows_and_breaks_a_streak(vault, deals, unfinished, streak):
    await vault.win(*FOUR)
    await vault.settle(cut_short(deals), FOUR)
    stats = await vault.stats(ANNA)
    assert (stats.careers[0].unfinished, stats.streak, stats.best_streak) == (unfinished, streak, 1)
    assert len(stats.ratings["tressette"]) == 2


async def test_partners_rivals_and_head_to_head(vault):
    await vault.win(*FOUR, game=CAPPOTTO)
    await vault.win(*FOUR)
    await vault.win(ANNA, CARLA, BRUNO, DAVOR)
    for _ in range(3):
        await vault.win(DAVOR, ANNA)
    await vault.win(CARLA, ANNA)
    stats = await vault.stats(ANNA, viewer=CARLA)
    assert (stats.best_partner.name, stats.best_partner.won_together) == ("Bruno", 2)
    assert (stats.toughest_rival.name, stats.toughest_rival.lost_to, stats.toughest_rival.beat) == ("Davor", 3, 3)
    assert (stats.head_to_head.beat, stats.head_to_head.lost_to, stats.head_to_head.together) == (1, 2, 1)
    assert (stats.streak, stats.best_streak, stats.season_bottles) == (0, 3, (4, 0))
    assert [(career.kind, career.cappotto) for career in stats.careers] == [("due", 0), ("tressette", 1)]


async def test_a_shared_win_pays_each_winner_and_makes_no_partnership(vault):
    game = replayed("family-perdere-five-shared-win")
    await vault.win(*FOUR, ELENA, game=game)
    assert [row[0] for row in await vault.standings()] == [1] * len(game.result.winners)
    assert await vault.standings(pairs=True) == []


async def test_the_newest_name_is_shown(vault):
    await vault.win(ANNA, BRUNO)
    await vault.win(BRUNO, replace(ANNA, name="Nina"), game=DUE)
    assert {row[1] for row in await vault.standings()} == {"Nina", "Bruno"}
