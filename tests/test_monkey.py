"""A few runs of the monkey, and proof that each of its checks can fail. `tools.monkey` runs any number."""

import asyncio

import pytest

from bot.table import Table
from tests.harness.club import open_club
from tests.harness.monkey import Monkey, checks, let_loose
from tests.harness.monkey.monkey import StillClock
from tests.harness.regulars import win


@pytest.mark.parametrize("seed", range(1, 4))
async def test_whatever_members_do_all_is_well(tmp_path, seed):
    monkey = await let_loose(tmp_path / "tressette.db", seed, steps=90)
    assert not monkey.complaints, monkey.report
    assert monkey.done["play"]


async def a_hang(*_, **__):
    await asyncio.sleep(3600)


async def a_bug(*_, **__):
    raise KeyError


@pytest.fixture
async def monkey(tmp_path):
    """At a table where two people hold cards."""
    async with open_club(tmp_path / "tressette.db", env_class=StillClock) as club:
        monkey = Monkey(club, 1)
        monkey.hands.follow(club.app.tables)
        await club.room.start(*club.four[:2], game="due", clock="none")
        assert not await monkey.check()
        yield monkey


@pytest.mark.parametrize(("fault", "complaint"), [(a_bug, "in the log"), (a_hang, "unanswered")])
async def test_an_error_and_a_silence_are_noticed(monkey, monkeypatch, fault, complaint):
    monkeypatch.setattr(Table, "play", fault)
    await monkey.run(30)
    assert complaint in monkey.complaints[0], monkey.report


async def test_a_second_hand_is_noticed(monkey):
    club, [anna, bruno, *_] = monkey.club, monkey.members
    stored = club.env.backend.messages[club.room.channel.id]
    hand = stored[club.room.panel(anna).id]
    stored[club.room.table.id].components = stored[club.room.panel(bruno).id].components = hand.components
    seers = [complaint.split()[0] for complaint in await monkey.check() if "never theirs" in complaint]
    assert sorted(seers) == [str(bruno.id), "everybody"]
    lobby_hand = next(each for each in stored.values() if each is not hand and monkey.view.only_viewer(each) == anna.id)
    lobby_hand.components = hand.components
    assert f"{anna.id} has a second hand" in (await monkey.check())[-1]


async def test_a_held_channel_is_noticed(monkey, monkeypatch):
    monkeypatch.setattr("bot.table.timing.IDLE_UNHURRIED", 1e9)
    monkeypatch.setattr("tests.harness.monkey.monkey.LONGEST_HOLD", 12 * 86_400)
    await monkey.restart()
    await monkey.go_away()
    assert "held for ever" in monkey.complaints[0]


async def test_a_wrong_total_is_noticed(monkey):
    await win(monkey.club, *monkey.club.four)
    assert not await monkey.check()
    await monkey.club.database.write("UPDATE careers SET won = 7")
    await monkey.club.database.write("UPDATE tallies SET bottles = 7")
    assert [complaint.split()[0] for complaint in await monkey.check()] == ["bottles", "careers"]
    assert len(await checks.changed_by_a_rebuild(monkey.club.app)) == 2


async def test_a_tournaments_stray_table_is_noticed(monkey, monkeypatch):
    monkeypatch.setattr("tests.harness.monkey.monkey.TOURNAMENTS", [{"format": "cup"}])
    await monkey.hold_a_tournament()
    assert not await monkey.check()
    await monkey.club.database.write("UPDATE tournaments SET state = replace(state, 'playing', 'finished')")
    assert "no match is waiting" in (await monkey.check())[0]
