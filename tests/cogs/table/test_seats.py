"""Leaving, ending, sitting in, and whose result a seat's is."""

import re

import discord
import pytest

from tests.harness.club import buttons, moves_on, said, text
from tests.harness.games import example

CAPPOTTO = example("classic-cappottone")
MOVES = CAPPOTTO["deals"][0]["moves"]


def moderator(club, name="Mod"):
    return club.member(
        name, roles=[club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))]
    )


async def ask_for_a_seat(room, member, seat_of):
    await room.slash(member, "hand")
    return await room.press(member, f"Sit in for {seat_of}")


async def verdicts(club):
    rows = await club.database.read("SELECT name, verdict, bottles FROM results JOIN members ON members.id = member")
    return {name: (verdict, bottles) for name, verdict, bottles in rows}


async def test_ending_needs_everyones_consent(club):
    room, (anna, bruno, carla) = club.room, club.members[:3]
    await room.start(anna, bruno, carla)
    await room.slash(anna, "end")
    assert "Waiting for Bruno and Carla" in text(room.find("Agree"))
    assert "not seated" in said(await room.press(club.members[4], "Agree"))
    await room.press(bruno, "Agree")
    await room.press(carla, "Refuse")
    assert room.find("Agree") is None
    await room.slash(carla, "end")
    await room.press(anna, "Agree")
    await club.restart()
    assert room.live
    await room.press(bruno, "Agree")
    assert "ended with no result" in text(room.closing)
    assert {bottles for _, bottles in (await verdicts(club)).values()} == {0}


async def test_a_question_lapses(club):
    await club.room.open(*club.four)
    await club.room.slash(club.four[0], "end")
    await club.wait(5 * 60 + 1)
    assert club.room.find("Agree") is None
    assert club.room.live


async def test_a_moderator_ends_a_game_at_once_only_if_they_have_not_played_in_it(club):
    room, playing = club.room, moderator(club)
    await room.start(playing, club.members[0])
    await room.slash(playing, "end")
    await room.slash(playing, "leave")
    assert "Only the players" in said(await room.slash(playing, "end"))
    assert "Only the players" in said(await room.slash(club.members[1], "end"))
    await room.slash(moderator(club, "Other"), "end")
    assert room.live is None


async def test_play_goes_on_when_the_opener_leaves_and_they_win_nothing(club):
    room = club.room
    await room.start_record(CAPPOTTO, *club.four)
    for move in MOVES[:-4]:
        await room.tap(room.on_turn(club.four), move)
    winner, partner = (club.four[seat] for seat in CAPPOTTO["expect"]["winners"])
    loser = next(member for member in club.four if member not in (winner, partner))
    for member in (winner, loser):
        assert "computer has your seat" in said(await room.slash(member, "leave"))
    assert "not seated" in text(room.panel(winner))
    await room.play(*club.four)
    results = await verdicts(club)
    assert (results[winner.name], results[loser.name], results[partner.name]) == (("lost", 0), ("lost", 0), ("won", 6))


async def test_the_last_person_to_leave_frees_the_channel(club):
    await club.room.start(club.members[0])
    await club.room.slash(club.members[0], "leave")
    assert "abandoned" in text(club.room.closing)


@pytest.mark.parametrize(("joins_after", "result"), [(8, ("won", 6)), (32, (None, 0))])
async def test_a_seats_result_goes_to_whoever_played_most_of_its_cards(club, joins_after, result):
    room, elsa = club.room, club.members[4]
    await room.start_record(CAPPOTTO, *club.four)
    for move in MOVES[:joins_after]:
        await room.tap(room.on_turn(club.four), move)
    # The partner of the player on lead, so that the computer plays no card in between.
    seat = (room.game.turn + 2) % 4
    await room.slash(club.four[seat], "leave")
    await room.forge(elsa, room.table, f"sit:{room.live.session.id}:{seat}")
    await room.press(club.four[room.game.turn], "Agree")
    for move in MOVES[joins_after:]:
        await room.tap(room.on_turn([*club.four, elsa]), move)
    assert (await verdicts(club))["Elsa"] == result


async def test_a_latecomer_takes_a_computers_seat_with_one_persons_consent(club):
    room, (anna, bruno, carla) = club.room, club.members[:3]
    await room.start(anna, bruno)
    label = next(iter(buttons((await room.press(carla, "Take a seat")).response)))
    assert "asked for a seat" in said(await room.press(carla, label))
    assert "your own request" in said(await room.press(carla, "Agree"))
    await room.press(bruno, "Agree")
    assert "Carla" in text(room.table)
    await room.play(anna, bruno)
    assert moves_on(room.panel(carla))


async def test_nobody_sees_two_hands_of_one_game(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.start(anna, bruno)
    own = room.live.session.player(bruno.id).seat
    await room.slash(bruno, "leave")
    await club.restart()
    offers = buttons((await room.slash(bruno, "hand")).response)
    seats = [offer["custom_id"] for offer in offers.values() if offer["custom_id"].startswith("sit:")]
    assert seats == [f"sit:{room.live.session.id}:{own}"]
    for seat in set(range(4)) - {own}:
        assert "not open to you" in said(await room.forge(bruno, room.table, f"sit:{room.live.session.id}:{seat}"))


async def test_erasing_oneself_is_no_way_to_a_second_hand(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.start(anna, bruno)
    with club.env._bot_scope():
        await club.app.tables.forget(bruno.id)
    await club.env.settle()
    assert "Bruno" not in repr(await club.database.read("SELECT * FROM tables"))
    assert "no seat for you" in said(await room.slash(bruno, "hand"))


async def test_an_away_players_seat_needs_the_consent_of_all_the_others(club):
    room, elsa = club.room, club.members[4]
    await room.start(*club.four, clock="none")
    idle = room.on_turn(club.four)
    others = [member for member in club.four if member is not idle]
    await club.wait(61)
    assert "not been idle for long" in said(await room.press(others[0], "Let the computer play"))
    await club.wait(9 * 60)
    assert "Only the others" in said(await room.press(idle, "Let the computer play"))
    await room.press(others[0], "Let the computer play")
    for member in others[1:]:
        assert room.game.deals[0].moves == ()
        await room.press(member, "Agree")
    assert f"{idle.name} 🤖" in text(room.table)
    await ask_for_a_seat(room, elsa, idle.name)
    for member in others:
        assert "Elsa" not in text(room.table)
        await room.press(member, "Agree")
    assert "Elsa" in text(room.table)
    assert "not seated" in text(room.panel(idle))


async def test_a_stranger_who_was_refused_cannot_ask_again(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.start(anna, game="due")
    offer = (await room.slash(bruno, "hand")).response
    await bruno.click(offer, label=next(iter(buttons(offer))))
    await room.press(anna, "Refuse")
    assert "no seat for you" in said(await room.slash(bruno, "hand"))


async def test_handing_over_an_opponents_seat_is_no_way_to_end_the_game_alone(club):
    room, people = club.room, club.members[:2]
    await room.start(*people, game="due", clock="none")
    [waiting] = [member for member in people if member is not room.on_turn(people)]
    await club.wait(601)
    await room.press(waiting, "Let the computer play")
    assert "asked the others" in said(await room.slash(waiting, "end"))
    assert room.live


async def test_two_people_who_have_vanished_do_not_block_each_others_hand_over(club):
    room = club.room
    await room.start(*club.four, clock="none")
    asker = next(member for member in club.four if member is not room.on_turn(club.four))
    await club.wait(601)
    await room.press(asker, "Let the computer play")
    assert "Unless somebody refuses" in text(room.find("Agree"))
    await club.wait(301)
    assert len(room.game.deals[0].moves) == 1


async def test_walking_out_is_a_loss_even_if_the_other_player_does_not_finish(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.start(anna, bruno, game="due", clock="none")
    await room.play(anna, bruno, moves=2)
    await room.slash(bruno, "leave")
    await club.wait(16 * 60)
    assert "Only the players" in said(await room.slash(bruno, "end"))
    await room.slash(anna, "leave")
    assert await verdicts(club) == {"Anna": (None, 0), "Bruno": ("lost", 0)}
    assert re.search(r"Bruno: rating \d+ \(-\d+\)", text(room.closing))
    assert "Loss by leaving" in said(await room.slash(bruno, "history"))


async def test_consent_to_end_does_not_outlast_the_lobby_or_the_deal(club):
    room, (anna, bruno) = club.room, club.members[:2]
    await room.open(anna, bruno, target=51, special_wins=False)
    await room.slash(anna, "end")
    await room.press(bruno, "Start")
    assert room.find("Agree") is None
    await room.slash(anna, "end")
    await room.play(anna, bruno, moves=19)
    assert room.find("Agree")
    await room.play(anna, bruno, moves=1)
    assert room.find("Agree") is None
