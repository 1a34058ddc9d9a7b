"""A database of version 9 opens with its games under way. The bot wrote it in this simulated server: never edit it."""

import shutil
from pathlib import Path

import pytest

from bot.tournament.standings import standings
from bot.tournament.state import Stage
from tests.harness.club import buttons, parts, said


@pytest.fixture(autouse=True)
async def stored(club, tmp_path):
    await club.wait(2 * 3600)
    club.path = shutil.copy(Path(__file__).parents[2] / "fixtures" / "version-9.db", tmp_path / "stored.db")
    await club.restart()


async def test_the_evening_goes_on_from_its_second_round(club, event):
    await club.wait(30)  # this Discord lacks its threads, so they are made again
    so_far = [line.points for line in standings(await event.state())]
    assert so_far == [3, 3, -3, -3, -3]
    assert sorted(len(room.game.deals[-1].moves) for room in event.threads()) == [3, 15]
    await event.play_round()
    assert (await event.state()).stage is Stage.FINISHED


async def test_the_solo_game_is_finished_and_its_player_keeps_the_rest(club):
    room, fabio = club.room, club.members[5]
    assert "Streak: 1 day" in said(await room.slash(fabio, "daily"))
    hand = (await room.slash(fabio, "solo")).response
    assert not hand.attachments
    held = {button["custom_id"][-2:] for button in parts(hand, 2) if button["custom_id"].startswith("play:")}
    assert held == {"2d", "Cd", "7d", "Cc", "Rs", "Cs", "3b", "Cb", "6b", "5b"}
    await room.play(fabio)
    assert "Play again" in buttons(room.messages(fabio)[-1])
