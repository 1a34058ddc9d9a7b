"""Cups and leagues."""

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
    await event.press(bruno, "tpartner")
    await club.room.press(bruno, "Accept: Anna")
    assert "🤝 Anna & Bruno" in text(event.board)
    await event.press(anna, "tstart")
    assert ("Semi-finals" in text(event.board), len(event.threads())) == (True, 1)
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


async def test_a_side_that_lets_the_computer_play_does_not_go_through(club, event):
    await event.start(4, format="cup", game="due")
    for room in event.threads():
        absent, present = event.players(room)
        await event.play(room, absent=[absent])
        assert (await event.state()).match_of(absent.id) is None
    assert present in event.players(event.threads()[0])


async def test_a_walkover_stops_the_game_and_an_organiser_cannot_give_their_own(club, event):
    await event.start(4, format="cup", game="due")
    anna = event.organiser
    assert "your own match" in said(await event.rule(anna, "Award a walkover", "Anna"))
    other = next(room for room in event.threads() if anna not in event.players(room))
    winner = event.players(other)[0]
    await event.rule(anna, "Award a walkover", winner.name, "Confirm")
    assert (other.live, f"A walkover for {winner.name}" in text(other.messages()[0])) == (None, True)
    await event.play(event.room_of(anna))
    assert winner in event.players(event.threads()[0])


async def test_an_organiser_who_cancels_plays_out_their_own_game(club, event):
    await event.start(4, format="cup", game="due")
    await event.rule(event.organiser, "Cancel tournament", "Confirm")
    [room] = event.threads()
    assert event.organiser in event.players(room)
    await event.play(room)
    assert (await event.state()).is_put_away


async def test_a_league_waits_for_its_players_and_then_gives_walkovers(club, event):
    await event.start(4, format="league", game="due", organiser=club.owner)
    one, two = event.threads()
    ours, theirs = (
        [each for each in event.people if f"<@{each.id}>" in text(room.messages()[0])] for room in (one, two)
    )
    assert "not your match" in said(await one.press(theirs[0], "Ready"))
    called = await one.press(ours[0], "Ready")
    assert (f"<@{ours[1].id}>" in text(called.response), one.live) == (True, None)
    await one.press(ours[1], "Ready")
    assert "Ready" not in buttons(one.messages()[0])
    await event.play(one)
    await two.press(theirs[1], "Ready")
    await event.rule(club.owner, "Give more time", "", "+ 1 day", "Confirm")
    await club.wait(4 * DAY)
    await club.restart(down_for=2 * DAY)
    await club.wait(3.5 * DAY)
    assert "Round 1 of 3" in text(event.board)
    await club.wait(0.6 * DAY)
    assert ("Round 2 of 3" in text(event.board), f"walkover for {theirs[1].name}" in text(two.messages()[0])) == (
        True,
        True,
    )
    for _ in range(2):
        await club.wait(7 * DAY + 1)
    state = await event.state()
    assert (state.stage, event.threads()) == (Stage.FINISHED, [])
    assert "**1**/3" in said(await event.press(theirs[1], "tall"))


async def test_a_table_of_ones_own_in_a_waiting_thread_does_not_stall_the_match(club, event):
    await event.start(4, format="league")
    [room] = event.threads()
    await room.slash(club.members[5], "new")
    for member in event.people:
        await room.press(member, "Ready")
    assert event.room_of(event.organiser).channel.id != room.channel.id
