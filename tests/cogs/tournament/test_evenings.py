"""An evening, from the command to the prizes."""

import json

import discord
import pytest

from bot.engine import Record, Shuffle
from bot.servers.service import Organisers, ServerSettings
from bot.tournament.standings import champions, finishers, standings
from bot.tournament.state import Stage
from tests.harness.club import buttons, pictured, said, text


async def bottles(club):
    sql = "SELECT user_id, bottles FROM tallies JOIN members ON member = id WHERE period = 'all' AND kind = 'all'"
    return {user_id: count for user_id, count in await club.database.read(sql) if count}


async def test_one_command_runs_an_evening(club, event):
    await club.room.deny()
    await event.sign_up(5, rounds=2, deals=1)
    assert {"Join", "Leave", "Start"} <= set(buttons(event.board))
    assert "Only the organiser" in said(await club.room.press(club.members[1], "Start"))
    await club.room.press(club.members[0], "Start")
    assert all(f"<@{each.id}>" in text(club.room.find("has begun")) for each in event.people)
    full, short = event.threads()
    assert [len(event.players(room)) for room in (full, short)] == [4, 1]
    assert all(f"<@{each.id}>" in text(full.messages()[0]) for each in event.players(full))
    assert (full.lobby, bool(full.table), pictured(event.board)) == (None, True, "")
    assert all(f"<#{room.channel.id}>" in text(event.board) for room in (full, short))
    [alone] = event.players(short)
    assert f"<#{short.channel.id}>" in said(await event.press(alone, "tmine"))
    await event.play_by_the_buttons(short)
    assert (f"{alone.name}: Points" in pictured(event.board), "won: " in text(event.board)) == (True, False)
    await event.play(full)
    assert len(event.threads(archived=True)) == len(event.threads()) == 2
    assert alone in event.players(event.threads()[0])
    await event.play_round()
    state = await event.state()
    assert (state.stage, state.is_put_away, event.threads()) == (Stage.FINISHED, True, [])
    assert all(each.name in text(club.room.find("🏆")) for each in champions(state))
    assert await bottles(club) == {each.id: 1 for each in champions(state)}
    closing = text(club.room.find("Points for the season"))
    assert all(f"{each.person.name} · ⭐ +{each.points}" in closing for each in finishers(state))
    assert len(finishers(state)) == 5


async def test_an_evening_of_eight_pays_its_prizes_once_and_crowns_its_champions(club, event):
    role = club.guild.create_role("Champion", permissions=discord.Permissions.none())
    await club.app.servers.save(club.guild.id, ServerSettings(champion_role=role.id))
    await event.start(8, game="due", rounds=1, deals=1)
    await event.play_round()
    await club.restart()
    state = await event.state()
    assert await bottles(club) == {each.person.id: each.bottles for each in finishers(state) if each.bottles} != {}
    assert wearers(club, role) == {each.id for each in champions(state)}
    await club.room.slash(club.owner, "bottles")
    assert champions(state)[0].name in said(await club.room.press(club.owner, "Hall of fame"))
    assert len([each for each in club.room.messages() if "🍷 +3" in text(each)]) == 1
    club.members.reverse()
    await event.start(4, format="cup", game="due", organiser=club.owner)
    for member in event.people:
        if member != (winner := next(each for each in event.people if each.id not in wearers(club, role))):
            await event.rule(club.owner, "Remove somebody", member.name, "Confirm")
    assert wearers(club, role) == {winner.id}


def wearers(club, role):
    members = club.env.backend.guilds[club.guild.id].members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


@pytest.mark.settings(pace=1)
async def test_it_starts_at_its_time_and_computers_finish_it_when_everybody_is_away(club, event):
    await event.sign_up(4, organiser=club.owner, starts_in="45m", rounds=2, deals=1, clock="fast")
    await club.wait(20 * 60)
    await club.restart(down_for=20 * 60)
    assert event.threads() == []
    await club.wait(5 * 60 + 1)
    assert event.players(event.threads()[0]) == event.people
    while "short break" not in text(event.board):
        await club.wait(15)
    assert event.threads()[0].live is None
    await club.wait(15 * 60)
    assert "no winner" in text(event.board)


async def test_a_sign_up_with_too_few_closes_at_its_time(club, event):
    await event.sign_up(2, starts_in="1h")
    await club.wait(46 * 60)
    await club.restart()
    await club.wait(15 * 60)
    assert ("too few" in text(event.board), buttons(event.board)) == (True, {})
    reminder, closed = event.told(club.members[1])
    assert ("It begins at" in reminder, "too few" in closed) == (True, True)


async def test_a_start_that_the_bot_was_down_for_waits_for_start_and_says_so(club, event):
    await event.sign_up(4, starts_in="1h")
    await club.restart(down_for=10 * 3600)
    [told] = event.told(club.members[1])
    assert ("offline" in told, "offline" in text(event.board), event.threads()) == (True, True, [])
    await event.press(event.organiser, "tstart")
    assert event.players(event.threads()[0]) == event.people


async def test_somebody_who_never_taps_sits_out_and_has_no_medal(club, event):
    await event.start(5, game="perdere", players=5, rounds=2, deals=1)
    absent, [room] = club.members[4], event.threads()
    await event.play(room, absent=[absent])
    assert "Elsa missed most of the round" in text(room.having("tall"))
    assert "you sit out" in event.told(absent)[-1]
    assert event.players(event.threads()[0]) == club.four
    await event.play_round()
    assert ("💤 Elsa" in text(event.board), "Elsa" in text(club.room.find("Points for the season"))) == (True, False)


async def test_leaving_the_table_asks_first_and_joining_gives_the_seat_back(club, event):
    await event.start(4, rounds=1)
    [room], bruno = event.threads(), club.members[1]
    assert "Leave the evening?" in said(await room.slash(bruno, "leave"))
    assert bruno in event.players(room)
    await room.press(bruno, "Confirm")
    assert bruno not in event.players(room)
    answer = await club.room.forge(bruno, event.board, f"tjoin:{(await event.state()).id}")
    assert ("yours again" in said(answer), bruno in event.players(room)) == (True, True)


async def test_nobody_is_in_two_tournaments_at_the_same_time(club, event):
    anna, bruno, carla = club.members[:3]
    await event.sign_up(4, starts_in="1h")
    first = event.board
    await club.room.slash(bruno, "tournament", starts_in="90m")
    assert "You are in **Evening 1**" in said(await event.press(anna, "tjoin"))
    await club.room.slash(carla, "tournament", starts_in="5h")
    for member in (anna, *club.members[4:], club.owner):
        assert "have joined" in said(await event.press(member, "tjoin"))
    await anna.click(first, label="Start")
    await event.press(carla, "tstart")
    assert "begun without you" in event.told(anna)[-1]
    assert sum(anna in event.players(room) for room in event.threads()) == 1


async def test_a_latecomer_plays_from_the_next_round_and_a_leaver_no_more(club, event):
    await event.start(4, rounds=2, deals=1)
    late, leaver = club.members[4], club.members[1]
    assert "from the next round" in said(await event.press(late, "tjoin"))
    await event.press(leaver, "tleave")
    await club.room.press(leaver, "Confirm")
    assert leaver not in event.players(event.threads()[0])
    await event.play_round()
    assert {each.name for each in event.players(event.threads()[0])} == {"Anna", "Carla", "Dino", "Elsa"}
    assert "Join" not in buttons(event.board)


async def test_a_duplicate_round_gives_nothing_away_until_it_is_over(club, event):
    await event.sign_up(8, duplicate=True, rounds=2, deals=1)
    await club.members[1].submit_modal(await event.press(club.members[1], "tcut"), {"word": "Vino"})
    assert "“vino”" in text(event.board)
    commitment = text(event.board).split("`")[-2]
    await event.press(event.organiser, "tstart")
    one, two = event.threads()
    backend = club.env.backend
    assert one.game.deals[0].dealt == two.game.deals[0].dealt
    for room in (one, two):
        thread = backend.channels[room.channel.id]
        assert (thread.type, set(thread.thread_members) - {backend.bot_user.id}) == (
            12,
            {m.id for m in event.players(room)},
        )
    player, game_id, secret = event.players(one)[0], one.live.id, one.live.session.shuffle.secret

    async def all_that_can_be_had():
        await club.room.deny()
        await club.room.slash(player, "history")
        await club.room.slash(club.owner, "tressette-admin export")
        messages = [*club.room.messages(player), *club.room.messages(club.owner), *one.messages(player)]
        files = [backend.cdn.get(each.url).decode(errors="replace") for m in messages for each in m.attachments]
        return "\n".join([*map(text, messages), *files])

    await event.play(one)
    closing = one.having("tall")
    assert ("win" in text(closing), set(buttons(closing)), closing.attachments) == (False, {"Standings"}, [])
    await club.restart()
    had = await all_that_can_be_had()
    assert (secret in had, "rounds_begun" in had) == (False, True)
    assert await club.app.cellar.game_to_review(club.guild.id, game_id, player.id) is None
    assert ("won: " in text(event.board), pictured(event.board)) == (False, "")
    assert "does not work" in said(await club.room.forge(player, event.board, f"tdeals:{(await event.state()).id}:0:1"))
    await event.play(two)
    state, shown = await event.state(), one.having("tall")
    assert (shown.id, set(buttons(shown))) == (closing.id, {"Review", "Standings", "Compare deals"})
    assert ("yet to play" in text(shown), Record.loads(one.download(shown).decode()).shuffle.secret) == (False, secret)
    winners = {state.entrants[line.members[0]].person.name for line in standings(state) if line.wins}
    headline = text(shown).splitlines()[0]
    assert all(
        (each.name in headline) == (each.name in winners)
        for each in event.people
        if each.id in state.people_at(state.match(1, 1))
    )
    compared = said(await one.press(player, "Compare deals"))
    assert (secret in compared, compared.count("👈"), Shuffle(secret).commitment) == (True, 1, commitment)
    record = (await club.app.cellar.game(club.guild.id, game_id)).record
    assert Record.read(json.loads(record.dumps())).shuffle == Shuffle(secret, ("vino",))
    assert event.threads()[0].live.session.shuffle.secret not in compared


async def test_a_duplicate_evening_of_one_table_is_compared_with_computers(club, event):
    await event.start(3, duplicate=True, rounds=1, deals=2, game="marafone")
    [room] = event.threads()
    await event.play(room)
    state = await event.state()
    assert (state.stage, state.is_put_away, [len(each.games) for each in state.matches]) == (
        Stage.FINISHED,
        True,
        [1, 1],
    )
    ours, theirs = (each.games[0] for each in state.matches)
    assert (len(theirs.deals), bool(theirs.winners)) == (2, True)
    assert {2 * abs(line.points) for line in standings(state)} <= {
        abs(ours.points(s) - theirs.points(s)) for s in (0, 1)
    }
    assert said(await event.press(event.organiser, "tdeals")).count("🤖") == 5


async def test_cancelling_closes_the_tables_and_lifts_the_seal(club, event):
    await event.start(5, duplicate=True, organiser=club.owner)
    ids = [room.live.id for room in event.threads()]
    assert "Only the organiser" in said(await event.press(club.members[1], "tmanage"))
    await event.rule(event.organiser, "Cancel tournament")
    assert len(event.threads()) == 2
    await club.room.press(event.organiser, "Confirm")
    assert ("cancelled. (Owner)" in text(event.board), event.threads(), club.app.tables.rows) == (True, [], [])
    assert "cancelled" in event.told(club.members[1])[-1]
    assert all([await club.app.cellar.game(club.guild.id, each) for each in ids])
    assert "Tournament cancelled" in said(await club.room.slash(club.owner, "tressette-admin log"))


async def test_a_ruling_reaches_a_game_that_is_being_played(club, event):
    await event.start(5, organiser=club.owner)
    room, substitute = event.threads()[0], club.members[5]
    out, removed, *stay = event.players(room)
    await room.press(removed, "My hand")
    await event.rule(club.owner, "Replace somebody", out.name, substitute, "Confirm")
    await event.rule(club.owner, "Remove somebody", removed.name, "Confirm")
    assert event.players(room) == [*stay, substitute]
    assert "a ruling has taken you out" in text(room.panel(removed))
    assert all("Fabio replaces" in event.told(each)[-1] for each in (out, substitute))
    assert f"{removed.name} is removed" in event.told(removed)[-1]
    assert f"Fabio replaces {out.name}." in said(await event.press(stay[0], "tlog"))


async def test_a_deleted_thread_or_board_is_made_again(club, event):
    await event.start(4, rounds=1, deals=1)
    [room], board = event.threads(), event.board
    table = room.live
    await club.outside(club.env.backend.delete_channel, room.channel.id)
    await club.outside(club.env.backend.delete_message, club.room.channel.id, board.id)
    [again] = event.threads()
    assert (again.live, bool(again.table), event.board.id != board.id) == (table, True, True)
    assert f"<#{again.channel.id}>" in text(event.board)
    await event.play(again)
    assert (await event.state()).stage is Stage.FINISHED


async def test_a_deleted_channel_stops_it_quietly(club, event):
    await event.start(4)
    await club.outside(club.env.backend.delete_channel, club.room.channel.id)
    await club.wait(60)
    state = await event.state()
    assert (state.stage, state.is_put_away, club.app.tables.rows) == (Stage.LOST_CHANNEL, True, [])


async def test_a_permission_that_is_lost_is_named_and_play_goes_on_when_it_is_back(club, event):
    await event.sign_up(4)
    await club.room.deny("create_public_threads")
    await event.press(event.organiser, "tstart")
    assert ("Create Public Threads" in text(event.board), event.threads()) == (True, [])
    await club.room.deny()
    assert ("Create Public Threads" in text(event.board), bool(event.threads()[0].live)) == (False, True)


async def test_what_cannot_work_is_refused_before_a_sign_up_is_posted(club):
    anna, room = club.members[0], club.room
    assert "text channel" in said(await (await club.new_thread()).slash(anna, "tournament"))
    assert "like `21:00`" in said(await room.slash(anna, "tournament", starts_in="soon"))
    assert "with a time" in said(await room.slash(anna, "tournament", repeat=True))
    assert "two sides" in said(await room.slash(anna, "tournament", format="cup", game="perdere"))
    await room.deny("create_private_threads")
    assert "Create Private Threads" in said(await room.slash(anna, "tournament", duplicate=True))
    await club.app.servers.save(club.guild.id, ServerSettings(tournaments=Organisers.MANAGERS))
    assert "only managers" in said(await room.slash(anna, "tournament"))
    assert room.having("tjoin") is None
    await club.app.servers.save(club.guild.id, ServerSettings())
    for member in club.members[:3]:
        await room.slash(member, "tournament")
    assert "organising a tournament already" in said(await room.slash(anna, "tournament"))
    assert "3 tournaments on" in said(await room.slash(club.owner, "tournament"))
    assert sum("Start" in buttons(each) for each in room.messages()) == 3


async def test_an_erased_entrant_leaves_no_trace_and_the_evening_goes_on(club, event):
    await event.start(4, rounds=2, deals=1)
    await event.play_round()
    anna = club.members[0]
    [own] = (await club.app.tournaments.about_person(anna.id))["your-tournaments"]
    assert (own["you_organised_it"], own["played"], "Bruno" in json.dumps(own)) == (True, 1, False)
    await event.as_the_bot(club.app.erase(anna.id))
    await event.play_round()
    [(stored,)] = await club.database.read("SELECT state || organiser_id FROM tournaments")
    assert ("Anna" in stored + text(event.board), str(anna.id) in stored) == (False, False)
    exported = await club.app.tournaments.about_server(club.guild.id)
    assert sorted(row["name"] or "" for row in exported["tournament-standings"]) == ["", "Bruno", "Carla", "Dino"]
    assert exported["tournaments"][0]["stage"] == "finished"
    await club.app.tournaments.delete_server(club.guild.id)
    assert await club.database.read("SELECT * FROM tournaments") == []
