"""Erasing a person, and deleting a server."""

from dataclasses import replace
from datetime import date

import pytest

from bot.cellar.seasons import Audience
from bot.servers.service import Servers, ServerSettings
from bot.table import Person
from tests.harness.outcomes import (
    ANNA,
    BRUNO,
    CARLA,
    DAVOR,
    MANAGER,
    OTHER_SERVER,
    SERVER,
    every_row,
    traces_of,
)


async def fill(vault, server):
    game_id = await vault.win(ANNA, BRUNO, CARLA, DAVOR, server=server)
    await vault.win(ANNA, CARLA, server=server)
    await vault.adjust(ANNA, 2, "She won at her own birthday", server=server)
    await vault.adjust(BRUNO, 1, f"With <@{ANNA.id}> (ANNALISA, @anna_92) against hanna_92", server=server)
    await vault.close_season(server)
    await vault.award([ANNA], [(ANNA, 3)], server=server)
    await vault.cellar.seasons.set_end(server, MANAGER, date(2027, 3, 31), Audience(1, "en"))
    await Servers(vault.database).save(server, ServerSettings(language="it"))
    return game_id


async def test_erasure_leaves_no_trace_in_any_server_and_other_results_whole(vault):
    game_id = await fill(vault, SERVER)
    await fill(vault, OTHER_SERVER)
    given = await vault.moderation.ask_to_adjust(SERVER, ANNA, CARLA, 1, "due", "Signed, Annalisa")
    await vault.moderation.confirm(SERVER, ANNA.id, given.id)
    await vault.moderation.undo(SERVER, ANNA, given.id)
    await vault.moderation.ask_to_adjust(3, MANAGER, CARLA, 1, "due", f"Never confirmed, {ANNA.id}")
    before = await vault.stats(CARLA)
    assert traces_of(ANNA, vault.path) == ["name", "id as text", "id"]

    await vault.cellar.erase(ANNA.id, ["anna_92"])

    logs = [await vault.moderation.log(SERVER, page) for page in range(2)]
    reasons = [action.request.reason for log in logs for action in log.actions]
    assert list(filter(None, reasons)) == ["Signed, …", "With … (…, @…) against hanna_92"]
    assert traces_of(ANNA, vault.path) == []
    assert await vault.stats(ANNA) is None
    after = await vault.stats(CARLA)
    assert (after.toughest_rival.name, replace(after, toughest_rival=before.toughest_rival)) == ("Bruno", before)
    stored = await vault.cellar.game(SERVER, game_id)
    assert {each.name for each in stored.participants} == {"Bruno", "Carla", "Davor"}
    assert sum(name.startswith("#") for name in stored.record.names) == 1
    assert (await vault.cellar.season(SERVER, 1)).champions == (None,)


async def test_someone_who_comes_back_starts_afresh(vault):
    old = await vault.win(ANNA, BRUNO)
    await vault.cellar.erase(ANNA.id)
    [payout] = [each for each in await vault.cellar.payouts(await vault.win(ANNA, CARLA)) if each.bottles]
    assert (payout.total, payout.rating - payout.rating_change) == (1, 1500)
    await vault.void(old)
    assert await vault.standings() == [(1, "Annalisa", 1, 0)]


async def test_deleting_a_server_takes_all_its_rows_and_no_others(vault):
    await fill(vault, OTHER_SERVER)
    others = await every_row(vault.database)
    await fill(vault, SERVER)
    await vault.database.write(
        "INSERT INTO tables (id, guild_id, channel_id, is_open, session) VALUES ('t', ?, 1, 0, '')", (SERVER,)
    )
    await vault.cellar.retention.removed(SERVER)
    assert await vault.cellar.retention.delete(SERVER)
    await vault.restart()
    await vault.cellar.retention.sweep()
    assert await every_row(vault.database) == others


async def test_a_server_that_returns_in_time_loses_nothing(vault):
    await fill(vault, SERVER)
    before = await every_row(vault.database)
    await vault.cellar.retention.removed(SERVER)
    await vault.cellar.retention.returned(SERVER)
    assert not await vault.cellar.retention.delete(SERVER)
    await vault.cellar.retention.sweep()
    assert await every_row(vault.database) == before


async def test_a_server_that_returns_during_the_sweep_starts_empty_and_keeps_its_new_games(vault):
    await vault.win(ANNA, BRUNO)
    await vault.cellar.retention.removed(SERVER)
    await vault.cellar.retention.delete(SERVER)
    await vault.win(BRUNO, ANNA)
    await vault.cellar.retention.sweep()
    assert await vault.standings() == [(1, "Bruno", 1, 0)]


@pytest.mark.parametrize(
    ("name", "reason", "left"),
    [
        ("Zefirina", "With _Zefirina_, **ZEFIRINA** and Zefirinas", "With _…_, **…** and Zefirinas"),
        ("A", "Won a game at a real table", "Won a game at a real table"),
        ("A", "A game with A. A fine one, said @a", "A game with …. A fine one, said @…"),
        ("Al", "Al ha vinto al bar", "… ha vinto al bar"),
        ("at", "Won at the bar with @at", "Won at the bar with @…"),
        ("jo", "Jo won with jo's joker", "… won with …'s joker"),
        ("Z", "Z won, and z paid", "… won, and … paid"),
        ("小李", "输给了小李两次", "输给了…两次"),
    ],
)
async def test_erasure_blanks_a_name_and_no_other_word(vault, name, reason, left):
    await vault.win(Person(7, name), BRUNO)
    await vault.adjust(BRUNO, 1, reason)
    await vault.cellar.erase(7)
    assert (await vault.moderation.log(SERVER)).actions[0].request.reason == left


async def test_the_search_for_traces_finds_a_short_name_and_an_id_that_is_a_rows_key(vault):
    jo = Person(ANNA.id, "jo")
    assert traces_of(jo, vault.path) == []
    await vault.database.write("INSERT INTO preferences VALUES (?, '{}')", (jo.id,))
    assert traces_of(jo, vault.path) == ["id"]
    await vault.win(jo, BRUNO)
    await vault.adjust(BRUNO, 1, "Partnered Jo")
    await vault.cellar.erase(jo.id)
    assert traces_of(jo, vault.path) == ["id"]
    await vault.database.write("DELETE FROM preferences")
    assert traces_of(jo, vault.path) == ["id"]  # in the journal
    await vault.database.empty_the_journal()
    assert traces_of(jo, vault.path) == []
    await vault.adjust(BRUNO, 1, "Partnered Jo")
    assert traces_of(jo, vault.path) == ["name"]
