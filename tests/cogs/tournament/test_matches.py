"""Cups and leagues."""

import pytest

from bot.tournament.standings import champions
from bot.tournament.state import Stage
from tests.harness.club import buttons, parts, said, text

DAY = 86_400


async def test_a_cup_of_chosen_and_drawn_pairs_pays_as_usual(club, event):
    await event.sign_up(6, format="cup")
    anna, bruno = club.members[:2]
    panel = (await event.press(anna, "tpartner")).response
    await anna.select(panel, [str(bruno.id)], custom_id=parts(panel, 3)[0]["custom_id"])
    assert "Anna (→ Bruno?)" in text(event.board)
    assert "Anna asks you to be their partner" in event.told(bruno)[-1]
    await club.room.press(bruno, "Choose partner")
    await club.room.press(bruno, "Accept: Anna")
    assert "🤝 Anna & Bruno" in text(event.board)
    await event.press(anna, "tstart")
    assert ("Semi-finals" in text(event.board), len(event.threads())) == (True, 1)
    resting = [each for each in event.people if each not in event.players(event.threads()[0])]
    assert ["you have a bye" in event.told(each)[-1] for each in resting] == [True, True]
    await event.play_round()
    assert "Final" in text(event.board)
    await event.play_round()
    state = await event.state()
    assert (state.stage, len(champions(state)), (0, 1) in state.teams) == (Stage.FINISHED, 2, True)
    sql = "SELECT count(*), sum(bottles > 0), count(rating) FROM results"
    assert await club.database.read(sql) == [(8, 4, 8)]


async def test_a_cup_is_seeded_by_rating_and_the_best_of_three_is_played_in_one_thread(club, event):
    await event.start(4, format="cup", best_of=3)
    [room] = event.threads()
    while room.live:
        await event.play(room)
    first = await event.state()
    assert max(map(first.match(1, 1).games_won, (0, 1))) == 2
    club.members[:] = [each for each in club.members if each.id in {won.id for won in champions(first)}] + club.members[
        4:
    ]
    await event.sign_up(4, format="cup", organiser=club.owner)
    for one, other in ((2, 3), (3, 2)):
        await club.room.forge(
            club.members[one], event.board, f"task:{(await event.state()).id}:0:{club.members[other].id}"
        )
    await event.press(club.owner, "tstart")
    assert [set(team) for team in (await event.state()).teams] == [{0, 1}, {2, 3}]


async def test_a_match_whose_other_side_never_comes_ends_after_a_deal_and_says_who_goes_through(club, event):
    await event.sign_up(4, format="cup", game="due", best_of=3)
    club.chance.packs = []
    await event.press(event.organiser, "tstart")
    room = event.threads()[0]
    table, (absent, present) = room.live, event.players(room)
    await room.press(present, "My hand")
    await event.play(room, absent=[absent])
    assert not any("no result" in text(each) for each in room.messages(present))
    assert (table.session.game.result, table.progress.deals <= 2) == (None, True)
    assert f"{present.name} goes through!" in text(room.having("tall"))
    assert f"a walkover for {present.name}" in event.told(absent)[-1]


async def test_an_organiser_who_plays_cannot_rule_their_way_to_the_title(club, event):
    await event.start(4, format="cup", game="due")
    anna, *others = event.people
    rival = next(each for each in event.players(event.room_of(anna)) if each != anna)
    assert "the other entrants decide" in text((await event.rule(anna, "Remove somebody", rival.name)).response)
    await club.room.press(anna, "Confirm")
    assert "other entrants to decide" in said(await club.room.press(anna, "Vote"))
    assert all("Anna asks for this ruling" in event.told(each)[-1] for each in others)
    assert ((await event.state()).rulings, "0 of the 2" in text(event.board)) == ((), True)
    await club.room.press(rival, "Vote")
    assert "Your vote is counted" in text((await club.room.press(rival, "Refuse")).response)
    await event.vote(club.owner)
    assert f"{rival.name} is removed. (Owner)" in text(event.board)


async def test_a_walkover_stops_the_game_and_the_log_keeps_the_names_of_its_day(club, event):
    await event.start(4, format="cup", game="due", organiser=club.owner)
    room = event.threads()[0]
    winner = event.players(room)[0]
    await event.rule(club.owner, "Award a walkover", winner.name, "Confirm")
    assert (room.live, f"A walkover for {winner.name}" in text(room.messages()[0])) == (None, True)
    await event.rule(club.owner, "Replace somebody", winner.name, club.members[5], "Confirm")
    assert f"a walkover for {winner.name}" in said(await event.press(winner, "tlog"))


async def test_cancelling_closes_every_table_and_costs_nobody_anything(club, event):
    await event.start(4, format="cup", game="due")
    for room in event.threads():
        await event.move(room, 4)
    await event.rule(event.organiser, "Cancel tournament", "Confirm")
    assert len(event.threads()) == 2
    await event.vote(*event.people[1:3])
    assert ("cancelled. (by vote)" in text(event.board), event.threads(), club.app.tables.rows) == (True, [], [])
    assert await club.database.read("SELECT DISTINCT verdict, rating_change FROM results") == [(None, None)]


async def test_a_league_waits_for_its_players_and_then_gives_walkovers(club, event):
    await event.start(4, format="league", game="due", organiser=club.owner)
    one, two = event.threads()
    ours, theirs = (
        [each for each in event.people if f"<@{each.id}>" in text(room.messages()[0])] for room in (one, two)
    )
    assert "not your match" in said(await one.press(theirs[0], "Ready"))
    for _ in range(2):
        await one.press(ours[0], "Ready")
    assert (sum("can play until" in each for each in event.told(ours[1], one)), one.live) == (1, None)
    await one.press(ours[1], "Ready")
    assert "Ready" not in buttons(one.messages()[0])
    await event.play(one)
    await two.press(theirs[1], "Ready")
    await event.rule(club.owner, "Give more time", "", "+ 1 day", "Confirm")
    await club.wait(4 * DAY)
    await club.restart(down_for=2 * DAY)
    await club.wait(3.5 * DAY)
    assert "Round 1 of 3" in text(event.board)
    assert [sum("A day is left" in each for each in event.told(member, two)) for member in theirs] == [1, 1]
    await club.wait(0.6 * DAY)
    assert ("Round 2 of 3" in text(event.board), f"walkover for {theirs[1].name}" in text(two.messages()[0])) == (
        True,
        True,
    )
    fixtures = said(await event.press(theirs[1], "tfixtures"))
    assert (fixtures.count("👈"), f"walkover for {theirs[1].name}" in fixtures, " : " in fixtures) == (3, True, True)
    for _ in range(2):
        await club.wait(7 * DAY + 1)
    state = await event.state()
    assert (state.stage, event.threads()) == (Stage.FINISHED, [])
    assert "**1**/3" in said(await event.press(theirs[1], "tall"))


@pytest.mark.parametrize("kind", ["cup", "league"])
async def test_marafone_is_played_in_pairs_to_its_target(club, event, kind):
    await event.start(4, format=kind, game="marafone", target=21)
    [room] = event.threads()
    for member in event.people if kind == "league" else ():
        await room.press(member, "Ready")
    table = room.live
    await event.play(room)
    game, state = table.session.game, await event.state()
    assert (game.variant.name, max(game.score) >= 21, state.stage) == ("marafone", True, Stage.FINISHED)
    assert {each.id for each in champions(state)} == {table.session.holder(seat).id for seat in game.result.winners}


async def test_a_league_names_who_rests_and_tells_them(club, event):
    await event.start(5, format="league", game="due")
    [resting] = [each for each in event.people if "you rest" in event.told(each)[-1]]
    assert f"Resting: {resting.name}" in text(event.board)
    assert said(await event.press(resting, "tfixtures")).count("Resting") == 5


async def test_a_table_of_ones_own_in_a_waiting_thread_does_not_stall_the_match(club, event):
    await event.start(4, format="league")
    [room] = event.threads()
    await room.slash(club.members[5], "new")
    for member in event.people:
        await room.press(member, "Ready")
    assert event.room_of(event.organiser).channel.id != room.channel.id
