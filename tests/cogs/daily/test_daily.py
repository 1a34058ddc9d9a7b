"""`/tressette daily`."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.computer import Level
from bot.engine import PACK
from bot.table.place import Kind
from bot.table.timing import DAY
from tests.harness.club import buttons, moves_on, said, text

HOUR = 60 * 60


@pytest.fixture(autouse=True)
async def noon(club):
    now = datetime.fromtimestamp(club.now(), UTC)
    await club.wait((now.replace(hour=12, minute=0, second=0) + timedelta(1) - now).total_seconds())


async def table_of(club, member):
    table = await club.app.tables.latest_own(member.id)
    assert table.scene().occasion.kind is Kind.DAILY
    return table


async def begin(club, member, room=None):
    await (room or club.room).slash(member, "daily")
    return await table_of(club, member)


async def finish(club, member, table, level=None):
    """Play the first card on offer each time, or as a computer would, and return the result."""
    while not table.progress.ending:
        move = await table.suggestion(0, level) if level else table.session.game.legal_moves()[0]
        await club.room.tap(member, str(move))
    return club.room.having("dailyboard", member)


async def play(club, member):
    return await finish(club, member, await begin(club, member))


async def set_zone(club, zone):
    await club.room.slash(club.owner, "tressette-admin settings", time_zone=zone)


async def test_everyone_in_a_server_has_the_same_cards_and_gets_the_same_answers(club):
    anna, bruno, carla = club.members[:3]
    tables = [await begin(club, member) for member in (anna, bruno, carla)]
    other = club.env.create_guild("Konoba")
    abroad = await begin(club, club.member("Frane", other), await club.new_room(other))
    assert not {"Hint", "Undo"} & buttons(club.room.panel(anna)).keys()
    for action in ("hint", "takeback"):
        answer = await club.room.forge(anna, club.room.panel(anna), f"{action}:{tables[0].id}")
        assert re.search("Hints are only|no move that you can take back", said(answer))
    await finish(club, anna, tables[0])
    await finish(club, bruno, tables[1])
    result = await finish(club, carla, tables[2], Level.EXPERT)
    games = [table.session.game for table in tables]
    assert games[0] == games[1]
    assert games[2].deals[0].pack == games[0].deals[0].pack != abroad.session.game.deals[0].pack
    points = games[2].score[0]
    assert re.search(rf"You: {points} points?\*\*\n.* in that seat: {points}\n", text(result))
    places = dict(re.findall(r"(?m)^\**(?=\d+\\\. (\w+))(\d+)", text(result)))
    assert places["Anna"] == places["Bruno"] == str(1 + (points > games[0].score[0]))
    assert club.room.messages() == []


async def test_a_result_with_a_declaration_shows_the_sum(club):
    anna = club.members[0]
    club.chance.packs = [PACK]  # which deals a Napoletana to each side
    table = await begin(club, anna)
    result = await finish(club, anna, table)
    game = table.session.game
    taken, declared = game.deals[0].settlement.points[0], game.declared(game.deals[0])[0]
    assert declared
    assert f"{taken} from tricks + {declared} declared" in text(result)


async def test_there_is_one_try_which_survives_a_restart_and_an_erasure(club):
    room, anna = club.room, club.members[0]
    await begin(club, anna)
    await room.play(anna, moves=2)
    assert "waits for you" in said(await room.slash(anna, "leave"))
    await club.restart()
    table = await begin(club, anna)
    assert len(table.view(anna.id).hand) == 8
    await finish(club, anna, table)
    again = await room.slash(anna, "daily")
    assert "Streak: 1 day" in said(again)
    assert not moves_on(again.response)
    await club.app.erase(anna.id)
    assert await club.database.read("SELECT * FROM daily_tries") == []
    assert "had your try" in said(await room.slash(anna, "daily"))
    await club.wait(DAY)
    assert await club.database.read("SELECT * FROM daily_marks") == []
    assert await begin(club, anna)


async def test_a_streak_counts_days_in_a_row_that_were_finished_in_time(club):
    anna = club.members[0]
    first = await begin(club, anna)
    await finish(club, anna, first)
    await club.wait(DAY)
    second = await begin(club, anna)
    assert second.session.game.deals[0].pack != first.session.game.deals[0].pack
    assert "Streak: 2 days" in text(await finish(club, anna, second))
    await club.wait(DAY)
    await begin(club, anna)
    await club.wait(DAY)
    await club.room.press(anna, "Refresh")
    assert "not on the board" in text(await finish(club, anna, await table_of(club, anna)))
    assert "Streak: 1 day" in text(await play(club, anna))


async def test_a_day_that_the_bot_was_down_for_breaks_no_streak(club):
    anna, bruno = club.members[:2]
    for member in (anna, bruno):
        await play(club, member)
    await club.restart(down_for=DAY + 13 * HOUR)
    assert "Streak: 2 days" in text(await play(club, anna))
    await club.wait(3 * DAY)
    assert "Streak: 1 day" in text(await play(club, bruno))


async def test_sharing_is_one_public_answer_without_a_card(club):
    room, anna, bruno = club.room, club.member("@everyone"), club.members[0]
    share = buttons(await play(club, anna))["Share"]["custom_id"]
    answer = await room.press(anna, "Share")
    [shared] = room.messages()
    assert shared.id == answer.response.id
    assert not shared.attachments
    assert not re.search("🪙|🏆|⚔|🪵|@everyone", text(shared))
    assert "only once" in said(await room.press(anna, "Share"))
    assert "does not work" in said(await room.forge(bruno, shared, share))
    assert moves_on((await room.press(bruno, "Play today's deal")).response)
    assert [each.id for each in room.messages()] == [shared.id]


async def downloads(club, member):
    cellar = club.app.cellar
    exports = cellar.export_person(member.id, 10**7), cellar.export_server(club.guild.id, 10**7)
    return b"".join([file.content for export in exports async for batch in export for file in batch]).decode()


async def test_no_record_leaves_before_the_day_is_over(club):
    room, (anna, bruno) = club.room, club.members[:2]
    table = await begin(club, anna)
    secret = table.session.shuffle.secret
    paused = await downloads(club, anna)
    assert '"kind": "daily"' in paused
    result = await finish(club, anna, table)
    assert [file.filename[-4:] for file in result.attachments] == [".jpg"]  # the count, and no record
    assert "verdict" in said(await room.press(anna, "Review"))
    assert "verdict" not in said(await room.slash(bruno, "review", game=table.id))
    assert not (await room.forge(anna, result, f"record:{table.id}")).response.attachments
    assert "expert_points" in await downloads(club, anna)
    assert secret not in paused + await downloads(club, anna) + repr(room.snapshot(anna))
    await club.wait(12 * HOUR + 1)
    assert secret in await downloads(club, anna)


async def test_a_time_zone_moves_midnight_and_gives_no_new_cards(club):
    room, (anna, bruno) = club.room, club.members[:2]
    first, late = await begin(club, anna), await begin(club, bruno)
    await finish(club, anna, first)
    await set_zone(club, "Pacific/Honolulu")  # where it is 2 in the morning
    await finish(club, bruno, late)
    await club.wait(21 * HOUR)
    assert not await club.app.cellar.game(club.guild.id, first.id)
    assert not await club.app.cellar.game(club.guild.id, late.id)
    for zone in ("Pacific/Kiritimati", "Pacific/Honolulu", "Pacific/Kiritimati"):  # a day ahead
        await set_zone(club, zone)
        assert "Streak: 1 day" in said(await room.slash(anna, "daily"))
    await club.wait(HOUR + 1)
    assert await club.app.cellar.game(club.guild.id, first.id)
    await set_zone(club, "Pacific/Pago_Pago")  # where that day is not over yet
    assert "Streak: 2 days" in text(await play(club, anna))


async def test_a_deleted_place_takes_its_deals_with_it(club):
    await play(club, club.members[0])
    retention = club.app.cellar.retention
    await retention.removed(club.guild.id)
    assert await retention.delete(club.guild.id)
    assert await club.database.read("SELECT 1 FROM daily_deals UNION SELECT 1 FROM daily_tries") == []
