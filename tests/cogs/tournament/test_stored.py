"""Databases of version 9 open with their games under way. The bot wrote them in this server: never edit them."""

import shutil
from pathlib import Path

from bot.cellar import Period, Ranking
from bot.tournament import rounds
from bot.tournament.standings import finishers, standings
from bot.tournament.state import Stage
from tests.harness.club import buttons, parts, said, text
from tests.harness.event import SWEEPS


async def open_stored(club, name):
    await club.wait(2 * 3600)
    club.path = shutil.copy(Path(__file__).parents[2] / "fixtures" / name, club.path.with_name("stored.db"))
    await club.restart()


async def test_the_evening_goes_on_from_its_second_round(club, event):
    await open_stored(club, "version-9.db")
    await club.wait(30)  # this Discord lacks its threads, so they are made again
    so_far = [line.points for line in standings(await event.state())]
    assert so_far == [3, 3, -3, -3, -3]
    assert sorted(len(room.game.deals[-1].moves) for room in event.threads()) == [3, 15]
    await event.play_round()
    assert (await event.state()).stage is Stage.FINISHED


async def test_the_solo_game_is_finished_and_its_player_keeps_the_rest(club):
    await open_stored(club, "version-9.db")
    room, fabio = club.room, club.members[5]
    assert "Streak: 1 day" in said(await room.slash(fabio, "daily"))
    hand = (await room.slash(fabio, "solo")).response
    assert not hand.attachments
    held = {button["custom_id"][-2:] for button in parts(hand, 2) if button["custom_id"].startswith("play:")}
    assert held == {"2d", "Cd", "7d", "Cc", "Rs", "Cs", "3b", "Cb", "6b", "5b"}
    await room.play(fabio)
    assert "Play again" in buttons(room.messages(fabio)[-1])


async def test_the_present_seasons_evenings_count_once_and_pay_nothing_more(club):
    """Bruno won an evening of the last season. In this one four of five finished the first, and eight the second."""
    await open_stored(club, "version-9-club.db")
    await club.restart()
    cellar, guild_id = club.app.cellar, club.guild.id
    for period in Period:
        table = await cellar.evenings.board(guild_id, 0, Ranking(period))
        assert {each.member.name: (each.points, each.played, each.won) for each in table.entries} == {
            "Bruno": (3 + 6, 2, 1),
            "Elsa": (8, 1, 1),
            "Carla": (2 + 6, 2, 0),
            "Dino": (3 + 4, 2, 1),
            "Anna": (1 + 3, 2, 0),
            "Guest 6": (4, 1, 0),
            "Fabio": (2, 1, 0),
            "Guest 7": (1, 1, 0),
        }
    shelves = (await cellar.board(guild_id, 0, Ranking())).entries
    assert [each.shelf.bottles for each in shelves] == [3, 2, 2, 2]
    paid = (await club.app.tournaments.about_server(guild_id))["tournament-standings"]
    assert [(row["tournament"], row["bottles"]) for row in paid if row["bottles"]] == [(3, 3), (3, 2), (3, 2)]


async def test_a_cup_a_league_and_a_sign_up_go_on(club, event):
    await open_stored(club, "version-9-club.db")
    await club.wait(30)  # this Discord lacks their threads, so they are made again
    league, evening, cup = await club.app.tournaments.open_in(club.guild.id)
    assert "Fabio replaces Elsa" in text(club.room.find("🍷 Cup 6"))
    club.chance.packs = [SWEEPS["due"]]
    for _ in range(2):
        await event.play_round()
    assert (await club.app.tournaments.get(cup.id)).stage is Stage.FINISHED
    await club.restart(down_for=evening.starts_at + 1 - club.now())
    await event.play_round()
    assert len(finishers(await club.app.tournaments.get(evening.id))) == 6
    first, second = rounds.advance(league, league.match(1, 1).deadline, 0).rounds[0].matches
    assert (first.winner, second.winner) == (first.seats.index(league.match(1, 1).ready[0][0]), None)
