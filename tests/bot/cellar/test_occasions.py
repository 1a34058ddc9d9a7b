"""Which games count, and which are hidden while others have yet to play their cards."""

from dataclasses import replace
from datetime import date

import pytest

from bot.cellar import Period
from bot.cellar.seasons import Audience
from bot.servers.service import Servers, ServerSettings
from bot.table import Participant
from bot.table.place import Kind, Occasion
from bot.text.refusal import Refusal
from tests.harness.games import replayed
from tests.harness.outcomes import (
    ANNA,
    BRUNO,
    CARLA,
    DAVOR,
    DAY,
    DUE,
    MANAGER,
    OTHER_SERVER,
    PEOPLE,
    SERVER,
    winners_first,
)

DEALS = replayed("deals-past-the-target-and-a-sweep")
SHARED_WIN = replayed("family-perdere-five-shared-win")


async def ways_out(vault, game_id):
    """Whether each way out of the cellar gives a game of Anna's away."""
    cellar, exports = vault.cellar, []
    for export in (cellar.export_server(SERVER, 10**7), cellar.export_person(ANNA.id, 10**7)):
        exports.append(b"".join([file.content async for files in export for file in files]))
    try:
        voidable = bool(await vault.moderation.ask_to_void(SERVER, MANAGER, game_id, ""))
    except Refusal:
        voidable = False
    return {
        voidable,
        bool((await cellar.history(SERVER, ANNA.id)).games),
        bool(await cellar.latest_games(SERVER, 5)),
        bool(await cellar.game(SERVER, game_id)),
        bool(await cellar.game_to_review(SERVER, game_id, DAVOR.id)),
        *(game_id.encode() in export for export in exports),
    }


async def test_a_daily_deal_is_its_players_alone_until_the_day_is_over(vault):
    occasion = Occasion(Kind.DAILY, "day", sealed=True, sealed_until=vault.now + DAY)
    game_id = await vault.win(ANNA, None, None, None, game=DEALS, told={"occasion": occasion})
    assert await ways_out(vault, game_id) == {False}
    assert (await vault.cellar.game_to_review(OTHER_SERVER, game_id, ANNA.id)).sealed
    vault.now += DAY
    assert await ways_out(vault, game_id) == {True}
    assert not (await vault.cellar.game_to_review(SERVER, game_id, ANNA.id)).sealed
    assert await vault.cellar.game_to_review(OTHER_SERVER, game_id, DAVOR.id) is None


async def test_a_duplicate_round_is_nobodys_until_it_is_unsealed(vault):
    occasion = Occasion(Kind.TOURNAMENT, "round 1", sealed=True)
    game_id = await vault.win(ANNA, BRUNO, CARLA, None, game=DEALS, told={"occasion": occasion})
    vault.now += 1000 * DAY
    for key, is_open in (("round 2", False), ("round 1", True)):
        async with vault.database.writing() as run:
            await vault.cellar.unseal(run, key)
        assert await ways_out(vault, game_id) == {is_open}
        assert bool(await vault.cellar.game_to_review(SERVER, game_id, ANNA.id)) is is_open


async def test_only_a_whole_game_without_help_counts(vault):
    await vault.win(ANNA, BRUNO, CARLA, DAVOR)
    before = await vault.stats(ANNA), await vault.stats(CARLA), await vault.standings()
    await vault.win(CARLA, DAVOR, ANNA, BRUNO, game=DEALS)
    await vault.win(ANNA, None, told={"occasion": Occasion(Kind.SOLO), "assisted": True})
    await vault.win(None, ANNA, told={"occasion": Occasion(Kind.DAILY)})
    await vault.win(ANNA, None, told={"occasion": Occasion(Kind.PRACTICE)})
    assert (await vault.stats(ANNA), await vault.stats(CARLA), await vault.standings()) == before
    assert [played.game.counts for played in (await vault.cellar.history(SERVER, ANNA.id)).games] == [0, 0, 0, 1]

    await vault.win(ANNA, None, told={"occasion": Occasion(Kind.SOLO)})
    stats = await vault.stats(ANNA)
    assert (stats.season_bottles, stats.streak) == ((1, 1), 2)


async def test_somebody_who_never_played_a_card_loses_nothing(vault):
    await vault.win(ANNA, BRUNO)
    before = await vault.stats(ANNA)
    asleep = Participant(ANNA.id, ANNA.name, 0, False, False, None, cards_played=0, cards_due=10)
    for game in (DUE, replayed("classic-unfinished")):
        await vault.settle(game, [None] * game.seats, extra=[asleep])
    assert await vault.stats(ANNA) == before


async def test_a_shared_win_never_lowers_the_strongest_players_rating(vault):
    seated = winners_first(SHARED_WIN, *PEOPLE[:5])
    await vault.settle(SHARED_WIN, seated)
    await vault.database.write("UPDATE results SET mu = 2400 WHERE seat = ?", (seated.index(ANNA),))
    changes = {
        each.name: each.rating_change for each in await vault.cellar.payouts(await vault.settle(SHARED_WIN, seated))
    }
    assert changes[ANNA.name] == 0 < changes[BRUNO.name]


@pytest.mark.parametrize(("zone", "this_month"), [("UTC", ["Annalisa", "Bruno"]), ("Europe/Rome", ["Bruno"])])
async def test_months_follow_the_time_zone_from_when_it_is_set(vault, zone, this_month):
    vault.now = ServerSettings().start_of(date(2027, 2, 1)) - 600
    await vault.win(ANNA, CARLA)
    await Servers(vault.database).save(SERVER, replace(ServerSettings(), time_zone=zone))
    await vault.win(BRUNO, CARLA)
    assert [name for _, name, *_ in await vault.standings(period=Period.MONTH)] == this_month


async def test_a_game_after_the_seasons_end_counts_for_the_next(vault):
    await vault.win(ANNA, CARLA)
    await vault.cellar.seasons.set_end(SERVER, MANAGER, date(2027, 1, 15), Audience(1, "en"))
    vault.now += DAY
    await vault.win(BRUNO, CARLA)
    assert (await vault.cellar.season(SERVER, 1)).champions == (ANNA.name,)
    assert await vault.standings() == [(1, "Bruno", 1, 0)]
